"""A Scrapy item pipeline that sends items, and optionally raw pages, to scrapesink.

Copy this file next to scrapy.cfg. It needs only Scrapy 2.8 or later. In settings.py:

    ITEM_PIPELINES = {"scrapesink.ScrapesinkPipeline": 900}
    SCRAPESINK_URL = "http://127.0.0.1:8080"
    SCRAPESINK_DATASET = "products"

The other settings are in docs/scrapy.md.
"""

from __future__ import annotations

import base64
import gzip
import hashlib
import json
import logging
import math
import os
import random
import re
import shlex
import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import date, datetime, timezone
from decimal import Decimal
from email.utils import mktime_tz, parsedate_tz
from enum import Enum
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode, urlsplit
from weakref import WeakKeyDictionary

from itemadapter import ItemAdapter, is_item
from scrapy import Request, Spider, signals
from scrapy.crawler import Crawler
from scrapy.http import Response, TextResponse
from scrapy.settings import BaseSettings
from scrapy.utils.defer import maybe_deferred_to_future
from twisted.internet.defer import Deferred

logger = logging.getLogger("scrapesink")

MIB = 1024 * 1024
MAX_PAGE_BYTES = 10 * MIB
MAX_WAITING_BATCHES = 4
OUTCOMES = ("received", "inserted", "updated", "unchanged", "duplicate", "late", "quarantined", "held")
# The service reads these names whatever their case, spaces, hyphens and underscores.
OWN_TIME = re.compile(r"fetched[ _-]?at|scraped[ _-]?(at|on)|captured[ _-]?at|crawled[ _-]?at", re.IGNORECASE)


def to_json(value: Any) -> str:
    """Like json.dumps, for all that an item may hold."""
    if isinstance(value, Enum):
        return to_json(value.value)
    if value is None or isinstance(value, (str, int)):
        return json.dumps(value)
    if isinstance(value, float):
        return json.dumps(value) if math.isfinite(value) else "null"
    if isinstance(value, Decimal):
        # It must be a number. As text it would be read by the dataset's locale, in which 1.299 may be 1299.
        return str(value) if value.is_finite() else "null"
    if isinstance(value, date):
        return json.dumps(value.isoformat())
    if isinstance(value, bytes):
        return json.dumps(value.decode(errors="backslashreplace"))
    if isinstance(value, Mapping) or is_item(value):
        pairs = (value if isinstance(value, Mapping) else ItemAdapter(value)).items()
        return "{" + ",".join(f"{json.dumps(str(name))}:{to_json(inner)}" for name, inner in pairs) + "}"
    if isinstance(value, (set, frozenset)):
        # A set's order differs between processes, which would make every crawl look like a change.
        return "[" + ",".join(sorted(map(to_json, value))) + "]"
    if isinstance(value, (list, tuple)):
        return "[" + ",".join(map(to_json, value)) + "]"
    return json.dumps(str(value))


def own_time(record: dict[str, Any]) -> Any:
    """The time that the spider gave the record, if any. Zyte's items keep it in their metadata."""
    times = [value for name, value in record.items() if OWN_TIME.fullmatch(str(name))]
    if is_item(record.get("metadata")):
        times.append(ItemAdapter(record["metadata"]).get("dateDownloaded"))
    return next(filter(None, times), None)


def http_date(text: str) -> float | None:
    parts = parsedate_tz(text)
    return mktime_tz(parts) if parts else None


def fetch_time(response: Response | None) -> datetime:
    """A page from Scrapy's HTTP cache keeps its own date, so that its prices do not pass for today's."""
    if response is not None and "cached" in response.flags:
        seconds = http_date((response.headers.get("Date") or b"").decode("latin-1"))
        if seconds is not None:
            return datetime.fromtimestamp(seconds, timezone.utc)
    return datetime.now(timezone.utc)


class Undelivered(Exception):
    def __init__(self, message: str, status: int | None = None, retry_after: str = "") -> None:
        super().__init__(message)
        self.status = status
        self.retriable = status is None or status == 429 or status >= 500
        self.wait = int(retry_after) if retry_after.isdecimal() else (http_date(retry_after) or 0) - time.time()


class Sender:
    """Delivers or spools one run's requests. Its methods block, so they run on a thread of their own."""

    def __init__(self, settings: BaseSettings, spider_name: str) -> None:
        def setting(name: str, default: str = "") -> str:
            return str(settings.get(name) or os.environ.get(name) or default).strip()

        self.url = urlsplit(setting("SCRAPESINK_URL", "http://127.0.0.1:8080"))
        if self.url.scheme not in ("http", "https") or not self.url.hostname or self.url.username:
            raise ValueError("Set SCRAPESINK_URL to the service's address, such as http://127.0.0.1:8080.")
        self.token = setting("SCRAPESINK_TOKEN")
        if not re.fullmatch("[!-~]*", self.token):
            raise ValueError("SCRAPESINK_TOKEN cannot be sent in a header. Copy it again, without spaces.")
        self.dataset = settings.get("SCRAPESINK_DATASET") or "products"
        self.source = settings.get("SCRAPESINK_SOURCE") or spider_name
        unique = f"{datetime.now(timezone.utc):%Y%m%dT%H%M%SZ}-{uuid.uuid4().hex[:6]}"
        self.run = settings.get("SCRAPESINK_RUN") or unique
        address = {"source": str(self.source), "run": str(self.run)}
        options = {
            "mode": settings.get("SCRAPESINK_MODE"),
            "clear": ",".join(settings.getlist("SCRAPESINK_CLEAR")),
            "parser_version": settings.get("SCRAPESINK_PARSER_VERSION"),
        }
        self.queries = {"pages": address, "records": {**address, **{k: str(v) for k, v in options.items() if v}}}
        self.timeout = settings.getfloat("SCRAPESINK_TIMEOUT_SECONDS", 60)
        self.patience = settings.getfloat("SCRAPESINK_RETRY_SECONDS", 120)
        self.spool = Path(settings.get("SCRAPESINK_SPOOL_DIR") or ".").resolve() / f"scrapesink-{unique}.spool.jsonl"
        self.spool.parent.mkdir(parents=True, exist_ok=True)
        if not os.access(self.spool.parent, os.W_OK):
            raise ValueError(f"Cannot keep a spool in {self.spool.parent}. Set SCRAPESINK_SPOOL_DIR to a writable one.")
        self.counts = Counter(dict.fromkeys((*OUTCOMES, "retries", "spooled_records"), 0))
        self.aborted = threading.Event()
        self.is_away = False
        self.delivered_all = True
        self.told: set[tuple[str, str | None]] = set()

    def deliver(self, kind: str, lines: list[str], key: str) -> None:
        body = "".join(lines)
        path = "records" if kind == "records" else "pages.jsonl"
        headers = {"Content-Type": "application/x-ndjson", "Idempotency-Key": key}
        try:
            reply = self.post(path, self.queries[kind], body, headers)
        except Undelivered as error:
            if error.status == 413 and len(lines) > 1:
                middle = len(lines) // 2
                self.deliver(kind, lines[:middle], f"{key}.0")
                self.deliver(kind, lines[middle:], f"{key}.1")
            else:
                logger.error("%d %s could not be delivered, and go to %s: %s", len(lines), kind, self.spool, error)
                self.keep(kind, body, key, len(lines))
            return
        if kind == "pages":
            self.counts.update(pages=reply["received"] - reply["rejected"], rejected_pages=reply["rejected"])
            for problem in reply["errors"]:
                self.tell("page", problem["field"], f"A raw page was rejected: {problem['message']}")
            return
        self.counts.update({name: reply[name] for name in OUTCOMES})
        for problem in reply["errors"]:
            self.tell(problem["code"], problem["field"], f"Quarantined, {problem['field']}: {problem['message']}")
        self.tell_findings(reply)

    def finish(self, complete: bool) -> dict[str, Any]:
        path = f"runs/{quote(str(self.run), safe='')}/finish"
        body = json.dumps({"complete": True} if complete else {})
        run = self.post(path, {"source": str(self.source)}, body, {"Content-Type": "application/json"})
        self.tell_findings(run)
        return run

    def post(self, path: str, query: dict[str, str], body: str, headers: dict[str, str]) -> dict[str, Any]:
        # Once the service has been away for too long, each request gets one try, so that the crawl can go on.
        deadline = time.monotonic() + (0 if self.is_away else self.patience)
        target = f"{self.url.path.rstrip('/')}/v1/datasets/{quote(self.dataset, safe='')}/{path}?{urlencode(query)}"
        packed = gzip.compress(body.encode(), compresslevel=3)
        backoff = 0.25
        while not self.aborted.is_set():
            try:
                reply = self.request(target, packed, headers)
            except Undelivered as error:
                pause = max(error.wait, backoff * random.uniform(0.5, 1))
                if not error.retriable or time.monotonic() + pause > deadline:
                    self.is_away = error.retriable
                    raise
                logger.warning("Trying again in %.1f s: %s", pause, error)
                self.counts["retries"] += 1
                self.aborted.wait(pause)
                backoff = min(backoff * 2, 15)
            else:
                self.is_away = False
                return reply
        raise Undelivered("Scrapy was forced to stop")

    def request(self, target: str, body: bytes, headers: dict[str, str]) -> dict[str, Any]:
        # urllib would follow redirects, and hand the token to the http_proxy that is set for the crawl.
        connect = HTTPSConnection if self.url.scheme == "https" else HTTPConnection
        connection = connect(self.url.netloc, timeout=self.timeout)
        authorization = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        try:
            connection.request("POST", target, body, {**headers, **authorization, "Content-Encoding": "gzip"})
            response = connection.getresponse()
            text = response.read()
        except (OSError, HTTPException) as error:
            raise Undelivered(f"{self.url.netloc} did not answer: {error!r}") from error
        finally:
            connection.close()
        try:
            reply = json.loads(text)
        except ValueError:
            reply = None
        if isinstance(reply, dict) and response.status in (200, 201, 202):
            return reply
        detail = reply.get("detail") if isinstance(reply, dict) else "It is not the service's. Check SCRAPESINK_URL."
        retry_after = response.getheader("Retry-After", "")
        raise Undelivered(f"the answer was {response.status}. {detail}", response.status, retry_after)

    def keep(self, kind: str, body: str, key: str, count: int) -> None:
        self.delivered_all = False
        request = {"dataset": self.dataset, "kind": kind, "query": self.queries[kind], "idempotency_key": key}
        line = json.dumps({"scrapesink_spool": 1, **request, "body": body}) + "\n"
        try:
            with open(self.spool, "a+b", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                # A full disk leaves part of a line, which must not take the next one with it.
                file.seek(max(file.tell() - 1, 0))
                is_torn = file.read(1) not in (b"", b"\n")
                file.write((b"\n" if is_torn else b"") + line.encode("ascii"))
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            self.counts[f"lost_{kind}"] += count
            logger.critical("%d %s are lost, because the spool cannot be written: %s", count, kind, error)
        else:
            self.counts[f"spooled_{kind}"] += count

    def tell_findings(self, reply: dict[str, Any]) -> None:
        for finding in reply["drift"]:
            self.tell(finding["check"], finding["field"], f"Drift, {finding['check']}: {finding['message']}")

    def tell(self, code: str, name: str | None, message: str) -> None:
        """Logs the first problem of each kind. A broken selector would otherwise fill the log."""
        if (code, name) not in self.told:
            self.told.add((code, name))
            logger.warning("%s", message)


class CrawlWatch(logging.Handler):
    """Looks for signs that a crawl missed part of its site, which `finished` alone does not rule out."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(logging.ERROR)
        self.crawler = crawler
        self.trouble: str | None = None
        # This has to be looked at before the scheduler opens, since that creates these files.
        job = crawler.settings.get("JOBDIR")
        if job and any(Path(job, name).exists() for name in ("requests.seen", "requests.queue")):
            self.trouble = "it resumed a JOBDIR, and so skipped the pages that were seen before"

    def emit(self, record: logging.LogRecord) -> None:
        """Scrapy has no signal for some failures, such as an exception among the start requests. It logs them all."""
        if self.trouble is None and getattr(record, "spider", None) in (None, self.crawler.spider):
            self.trouble = "Scrapy logged an error: " + record.getMessage().partition("\n")[0]

    def see(self, response: Response) -> None:
        # 404 and 410 are the site's own word that a page is gone.
        if self.trouble is None and response.status >= 400 and response.status not in (404, 410):
            self.trouble = f"{response.url} answered {response.status}"

    def doubt(self, close_reason: str, stats: Mapping[str, Any]) -> str | None:
        if close_reason != "finished":
            return f"it was closed with the reason {close_reason}"
        if "downloader/request_count" not in stats:
            return "failed downloads cannot be ruled out without Scrapy's downloader stats"
        # A failed download that an errback handles is not logged. It shows as an exception that no retry followed.
        for name, count in stats.items():
            prefix, _, exception = name.rpartition("/")
            is_failure = prefix == "downloader/exception_type_count" and not exception.endswith(".IgnoreRequest")
            if is_failure and count > stats.get(f"retry/reason_count/{exception}", 0):
                return f"a download failed with {exception}"
        return self.trouble


@dataclass
class Batch:
    lines: list[str] = field(default_factory=list)
    size: int = 0


class ScrapesinkPipeline:
    """Gathers batches on the reactor's thread, and hands them to one sending thread, in order."""

    def __init__(self, crawler: Crawler) -> None:
        # Importing the reactor at the top of the file would install one before Scrapy has chosen its own.
        from twisted.internet import reactor

        settings = crawler.settings
        self.reactor: Any = reactor
        self.crawler: Any = crawler
        self.batch_size = settings.getint("SCRAPESINK_BATCH_SIZE", 500)
        self.batch_bytes = settings.getint("SCRAPESINK_BATCH_BYTES", 4 * MIB)
        self.batch_seconds = settings.getfloat("SCRAPESINK_BATCH_SECONDS", 5)
        self.sends_pages = settings.getbool("SCRAPESINK_PAGES")
        self.wants_complete = settings.getbool("SCRAPESINK_COMPLETE")
        self.sender = Sender(settings, self.crawler.spider.name)
        self.thread = ThreadPoolExecutor(1, "scrapesink")
        self.watch = CrawlWatch(crawler)
        self.batches = {"pages": Batch(), "records": Batch()}
        self.fetches: WeakKeyDictionary[Response, tuple[datetime, str | None]] = WeakKeyDictionary()
        self.timer: Any = None
        self.waiting_batches = 0
        self.waiting_items: list[Deferred[None]] = []
        self.has_paused = False
        self.has_warned_of_zone = False
        self.abort_trigger = self.reactor.addSystemEventTrigger("during", "shutdown", self.abort)
        logging.getLogger("scrapy").addHandler(self.watch)
        crawler.signals.connect(self.response_received, signals.response_received)
        crawler.signals.connect(self.item_scraped, signals.item_scraped)
        crawler.signals.connect(self.spider_closed, signals.spider_closed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> ScrapesinkPipeline:
        return cls(crawler)

    def process_item(self, item: Any, spider: Spider | None = None) -> Any:
        """The item is taken in `item_scraped`, which knows its response and comes after every pipeline."""
        return item

    def response_received(self, response: Response, request: Request) -> None:
        if urlsplit(response.url).path == "/robots.txt":
            return
        self.watch.see(response)
        at = fetch_time(response)
        is_wanted = self.sends_pages and isinstance(response, TextResponse) and response.body
        self.fetches[response] = (at, self.add_page(response, request, at) if is_wanted else None)

    def add_page(self, response: Response, request: Request, at: datetime) -> str | None:
        if len(response.body) > MAX_PAGE_BYTES:
            logger.warning("%s is not kept as a raw page, because it is larger than 10 MiB.", response.url)
            self.crawler.stats.inc_value("scrapesink/oversized_pages")
            return None
        page = {
            "url": response.url,
            "fetched_at": at,
            "type": request.meta.get("scrapesink_page_type") or getattr(request.callback, "__name__", "parse"),
            "status": response.status,
            "content_type": response.headers.get("Content-Type") or "application/octet-stream",
            "body_base64": base64.b64encode(response.body),
        }
        self.add("pages", page)
        return hashlib.sha256(response.body).hexdigest()

    async def item_scraped(self, item: Any, response: Any) -> None:
        # An item from an errback or from the spider's start has no response.
        fetch = self.fetches.get(response) if isinstance(response, Response) else None
        at, page = fetch or (fetch_time(None), None)
        record = dict(ItemAdapter(item))
        given = own_time(record)
        if given is None:
            record["fetched_at"] = at
        elif isinstance(given, datetime) and given.utcoffset() is None and not self.has_warned_of_zone:
            self.has_warned_of_zone = True
            logger.warning("An item's time has no zone, so the dataset's applies. Use datetime.now(timezone.utc).")
        if page and not record.get("_page"):
            record["_page"] = page
        self.add("records", record)
        # A paused engine starts no download, but one callback may yield any number of items.
        if self.waiting_batches >= MAX_WAITING_BATCHES:
            room: Deferred[None] = Deferred()
            self.waiting_items.append(room)
            await maybe_deferred_to_future(room)

    def add(self, kind: str, entry: dict[str, Any]) -> None:
        line = to_json(entry) + "\n"
        if self.batches[kind].size + len(line) > self.batch_bytes:
            self.flush([kind])
        batch = self.batches[kind]
        batch.lines.append(line)
        batch.size += len(line)
        if len(batch.lines) >= self.batch_size or batch.size >= self.batch_bytes:
            self.flush([kind])
        elif not (self.timer and self.timer.active()):
            self.timer = self.reactor.callLater(self.batch_seconds, self.flush)

    def flush(self, kinds: Iterable[str] = ("pages", "records")) -> None:
        for kind in kinds:
            lines, self.batches[kind] = self.batches[kind].lines, Batch()
            if lines:
                self.waiting_batches += 1
                self.on_thread(self.deliver, kind, lines).addCallback(self.batch_done)
        if self.waiting_batches >= MAX_WAITING_BATCHES and not self.crawler.engine.paused:
            self.has_paused = True
            self.crawler.engine.pause()
            self.crawler.stats.inc_value("scrapesink/pauses")

    def deliver(self, kind: str, lines: list[str]) -> dict[str, int]:
        """Runs on the sending thread. Whatever goes wrong there, the batch is kept."""
        key = uuid.uuid4().hex
        try:
            self.sender.deliver(kind, lines, key)
        except Exception:
            logger.exception("%d %s go to %s after an unexpected error.", len(lines), kind, self.sender.spool)
            self.sender.keep(kind, "".join(lines), key, len(lines))
        return dict(self.sender.counts)

    def batch_done(self, counts: dict[str, int]) -> None:
        self.set_stats(counts)
        self.waiting_batches -= 1
        if self.waiting_batches >= MAX_WAITING_BATCHES:
            return
        if self.has_paused:
            self.has_paused = False
            self.crawler.engine.unpause()
        waiting, self.waiting_items = self.waiting_items, []
        for room in waiting:
            room.callback(None)

    def on_thread(self, work: Callable[..., Any], *arguments: Any) -> Deferred[Any]:
        done: Deferred[Any] = Deferred()

        def report(future: Future[Any]) -> None:
            if not self.sender.aborted.is_set():
                error = future.exception()
                self.reactor.callFromThread(*((done.errback, error) if error else (done.callback, future.result())))

        self.thread.submit(work, *arguments).add_done_callback(report)
        return done

    def abort(self) -> None:
        """After a second Ctrl-C the spider never closes. Python still waits for the thread, which spools the rest."""
        self.sender.aborted.set()
        self.flush()

    async def spider_closed(self, reason: str) -> None:
        logging.getLogger("scrapy").removeHandler(self.watch)
        if self.timer and self.timer.active():
            self.timer.cancel()
        self.flush()
        doubt = self.watch.doubt(reason, self.crawler.stats.get_stats())
        self.set_stats(await maybe_deferred_to_future(self.on_thread(self.finish, doubt)))
        self.reactor.removeSystemEventTrigger(self.abort_trigger)
        self.thread.shutdown(wait=False)

    def finish(self, doubt: str | None) -> dict[str, Any]:
        """Runs on the sending thread, after the last batch."""
        sender = self.sender
        stats: dict[str, Any] = {"run": sender.run}
        if not sender.delivered_all:
            doubt = "not everything was delivered"
        if sender.counts["received"] == 0:
            logger.warning("No record reached the service, so there is no run to finish.")
        else:
            if self.wants_complete and doubt:
                logger.warning("The run is not sent as complete, so no record is marked gone: %s.", doubt)
                stats["incomplete_because"] = doubt
            try:
                run = sender.finish(self.wants_complete and not doubt)
                stats.update(status=run["status"], gone=run["gone"])
            except Undelivered as error:
                logger.error("The run %s of the source %s could not be finished: %s", sender.run, sender.source, error)
        if sender.spool.exists():
            stats["spool"] = str(sender.spool)
            command = shlex.join(["scrapesink", "push", sender.dataset, str(sender.spool)])
            logger.error("Not everything was delivered. Send the rest with: %s", command)
        return {**sender.counts, **stats}

    def set_stats(self, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            self.crawler.stats.set_value(f"scrapesink/{name}", value)
