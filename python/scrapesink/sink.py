"""One run of a crawl: takes its records and pages, and finishes it."""

from __future__ import annotations

import logging
import os
import uuid
from collections.abc import Callable, Sequence
from datetime import datetime, timezone
from typing import Any

from . import exit
from .batch import Batch, Kind
from .batcher import Batcher, Limits
from .fields import fields_of
from .lines import own_time, page_line, to_json
from .outbox import Outbox
from .report import Report, Summary, log
from .service import Service, ServiceError
from .spool import spool_path

MAX_WAITING_BATCHES = 4


class Sink:
    """Batches, retries, and keeps in a spool file what it cannot deliver. Threads may share one.

    with Sink("my-shop") as sink:
        sink.add({"sku": "T-1", "name": "Green tea", "price": "4,50 €"})

    `complete` says that the crawl sees the whole source, so that the records which it lacks are gone. It is withheld
    after an exception, a signal or `mark_incomplete`, and if there was no record or anything was not delivered.
    """

    def __init__(
        self,
        source: str,
        dataset: str = "products",
        *,
        complete: bool = False,
        url: str | None = None,
        token: str | None = None,
        run: str | None = None,
        mode: str | None = None,
        clear: Sequence[str] = (),
        parser_version: str | None = None,
        batch_size: int = 500,
        batch_bytes: int = 4 * 1024 * 1024,
        batch_seconds: float = 5,
        retry_seconds: float = 120,
        timeout_seconds: float = 60,
        spool_dir: str | os.PathLike[str] = ".",
        on_progress: Callable[[], object] | None = None,
    ) -> None:
        """`on_progress` is for a framework with an event loop, and is called on the sending thread after each batch.

        With it, the framework keeps its signal handlers, and `add` never waits: hold the crawl back while `is_behind`.
        """
        if not source:
            raise ValueError("A sink needs a source: the name of the site or spider.")
        unique = f"{datetime.now(timezone.utc):%Y%m%dT%H%M%SZ}-{uuid.uuid4().hex[:6]}"
        self.source, self.dataset, self.run = str(source), dataset, str(run or unique)
        address = {"source": self.source, "run": self.run}
        cleared = clear if isinstance(clear, str) else ",".join(clear)
        options = {"mode": mode, "clear": cleared, "parser_version": parser_version}
        query = {**address, **{name: str(value) for name, value in options.items() if value}}

        self._report = Report()
        self._service = Service(url, token, timeout_seconds, retry_seconds, self._report.add_retry)
        spool_file = spool_path(spool_dir, f"scrapesink-{unique}")
        self._outbox = Outbox(self._service, self._report, spool_file, on_progress or (lambda: None))
        limits = Limits(batch_size, batch_bytes, batch_seconds)
        self._batcher = Batcher(self._outbox, dataset, {"pages": address, "records": query}, limits)
        self._wants_complete = complete
        self._is_merge = mode == "merge"
        self._blocks = on_progress is None
        self._process = os.getpid()
        self._doubt: str | None = None
        self._status: str | None = None
        self._has_records = False
        self._is_closed = False
        exit.watch(self.save, signals=self._blocks)

    def __enter__(self) -> Sink:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        if error_type:
            self.mark_incomplete(f"it ended with {error_type.__name__}")
        self.close()

    def add(self, record: object, *, fetched_at: datetime | None = None, page: str | None = None) -> None:
        """Copies the record, and dates it unless it has a time of its own. It waits only if the service is behind."""
        fields = fields_of(record, omit_unset=self._is_merge)
        if fields is None:
            raise TypeError(f"A record is a dict or a data class, not a {type(record).__name__}. Add them one by one.")
        time = own_time(fields)
        if time is None:
            time = fields["fetched_at"] = fetched_at or datetime.now(timezone.utc)
        if isinstance(time, datetime) and time.utcoffset() is None:
            advice = "An item's time has no zone, so the dataset's applies. Use datetime.now(timezone.utc)."
            self._report.tell("zone", None, advice)
        if page and not fields.get("_page"):
            fields["_page"] = page
        self._append("records", to_json(fields, omit_unset=self._is_merge))

    def add_page(
        self,
        url: str,
        body: str | bytes,
        *,
        content_type: str = "text/html",
        status: int | None = None,
        type: str | None = None,
        fetched_at: datetime | None = None,
    ) -> str | None:
        """Returns the hash to pass to `add` as `page`, or None if the page is too large to be kept."""
        made = page_line(url, body, content_type, status, type, fetched_at or datetime.now(timezone.utc))
        if made is None:
            log(logging.WARNING, f"{url} is not kept as a raw page, because it is larger than 10 MiB.")
            with self._outbox.lock:
                self._report.counts["oversized_pages"] += 1
            return None
        line, page_hash = made
        self._append("pages", line)
        return page_hash

    def mark_incomplete(self, reason: str) -> None:
        """Says that the crawl missed a part of the source, so that no record is marked gone."""
        self._doubt = self._doubt or reason or "it was marked incomplete"

    def flush(self) -> None:
        """Returns once all that was added is delivered or spooled."""
        self._batcher.seal()
        self._wait_until(0)

    def save(self) -> None:
        """Copies all that is not delivered to the spool file, at once. It is called when the process is ending."""
        self.mark_incomplete("it was interrupted")
        self._batcher.seal()
        self._outbox.spool_all("the process is ending before the sink was closed.")

    def close(self) -> Summary:
        """Flushes, and finishes the run."""
        if self._is_closed:
            return self.summary
        self._is_closed = True
        self._batcher.seal()
        self._outbox.wait_until(0)
        self._report.tell_warnings()
        self._finish()
        exit.unwatch(self.save)
        if self.summary.spool:
            command = self._outbox.push_command(self.dataset)
            log(logging.ERROR, f"Not everything was delivered. Send the rest with: {command}")
        else:
            # What a signal had copied there has all been delivered since.
            self._outbox.spool_file.unlink(missing_ok=True)
        self._wait_until(0)
        return self.summary

    @property
    def is_behind(self) -> bool:
        return len(self._outbox.waiting) >= MAX_WAITING_BATCHES

    @property
    def summary(self) -> Summary:
        """What has happened so far."""
        with self._outbox.lock:
            counts: dict[str, Any] = dict(self._report.counts)
            has_spool = counts.get("spooled_records") or counts.get("spooled_pages")
            return Summary(
                self.source,
                self.run,
                warnings=dict(self._report.warnings),
                status=self._status,
                incomplete_because=self._doubt if self._wants_complete else None,
                spool=str(self._outbox.spool_file) if has_spool else None,
                **counts,
            )

    def _append(self, kind: Kind, line: str) -> None:
        if os.getpid() != self._process:
            raise RuntimeError("The sink belongs to another process. Return the records to it, and add them there.")
        with self._outbox.lock:
            if self._is_closed:
                raise RuntimeError("The sink is closed. Create another for another run.")
            self._has_records |= kind == "records"
            self._batcher.add(kind, line)
        if self._blocks:
            self._wait_until(MAX_WAITING_BATCHES)

    def _wait_until(self, most_waiting: int) -> None:
        self._outbox.wait_until(most_waiting)
        if self._outbox.spool_error:
            raise self._outbox.spool_error

    def _finish(self) -> None:
        if self.summary.spool or self._outbox.spool_error:
            self.mark_incomplete("not everything was delivered")
        if not self._has_records:
            log(logging.WARNING, f"The run {self.run} of the source {self.source} has no records.")
            self.mark_incomplete("it found no records")
        if self._wants_complete and self._doubt:
            log(logging.WARNING, f"The run is not sent as complete, so no record is marked gone: {self._doubt}.")
        try:
            if not self._has_records:
                # An empty batch creates the run, so that the service hears of a scraper that finds nothing.
                self._service.send(Batch(self.dataset, "records", self._batcher.queries["records"], []))
            elif self.summary.received == 0:
                return
            run = self._service.finish(self.dataset, self.source, self.run, self._wants_complete and not self._doubt)
        except ServiceError as error:
            log(logging.ERROR, f"The run {self.run} of the source {self.source} could not be finished: {error}")
            return
        self._report.tell_findings(run)
        self._status, self._report.counts["gone"] = run["status"], run["gone"]
