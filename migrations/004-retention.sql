-- Indexes by which clean-up finds what has expired, and finds at once that nothing has.
-- Each has the time alone, so that it starts like no other and a batch only appends to its last page.
-- The feed needs none: its oldest rows are the first by position.

create index idempotency_by_age on scrapesink.idempotency (created_at);

create index quarantine_sends_by_age on scrapesink.quarantine_sends (received_at);
