-- Bearer tokens. A revoked token keeps its row, so that revoking the last one does not open the service again.

create table scrapesink.tokens (
  id integer generated always as identity primary key,
  name text collate "C" not null,
  -- The SHA-256 of the token, in hex. A token is 256 random bits, so a slow hash would add nothing.
  hash text collate "C" not null unique,
  scopes text[] not null,
  -- Null for every dataset. Names, not ids, so that a token can be made before its dataset.
  datasets text[],
  created_at timestamptz not null default now(),
  revoked_at timestamptz
);

create unique index tokens_by_name on scrapesink.tokens (name) where revoked_at is null;
