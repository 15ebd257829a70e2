"""What parsers are given and what they raise. Light to import, so that parsers need no Scrapy."""

import json
import re
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, TypeVar

from crawlers.notes import Note
from crawlers.records.crawl import Outcome

T = TypeVar("T")
Steps = Generator[Any, Any, T]
"""Part of a spider. It yields items and requests, and gets each request's response or `Unread` back."""

DEEPEST_NESTING = 10_000
# Any tag but those that need no end.
_NESTING_TAG = re.compile(
    r"<(/?)(?!(?:p|br|hr|img|input|meta|link|li|td|tr|option|path)\b)([a-z][^\s/<>]{0,40})", re.IGNORECASE
)


class Unread(Exception):
    """Something was not read. `outcome` says which kind of reason it was, and `note` the cause."""

    def __init__(self, outcome: Outcome, note: Note, *, is_by_robots: bool = False) -> None:
        super().__init__(note["code"])
        self.outcome, self.note, self.is_by_robots = outcome, note, is_by_robots

    def again(self) -> "Unread":
        """A copy to raise, so that tracebacks do not pile up on one that is kept."""
        return Unread(self.outcome, self.note, is_by_robots=self.is_by_robots)


def not_understood(note: Note) -> Unread:
    return Unread(Outcome.NOT_UNDERSTOOD, note)


@contextmanager
def understanding() -> Iterator[None]:
    """Around a parser: a reply of another shape than it expects is not understood, and is no crash."""
    try:
        yield
    except RecursionError as error:
        raise not_understood(Note("collecting.reply.too_deep")) from error
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise not_understood(Note("collecting.reply.unknown_shape")) from error


@dataclass
class Reply:
    url: str
    """The real address, also when a stand-in server answered."""
    body: bytes
    received_at: datetime
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    """Names are in lower case."""
    is_saved_file: bool = False

    @property
    def shown_at(self) -> datetime | None:
        """What a date such as 2일 전 counts back from. A file may have been copied since it was saved."""
        return None if self.is_saved_file else self.received_at

    @cached_property
    def text(self) -> str:
        from w3lib.encoding import html_to_unicode

        text = html_to_unicode(self.headers.get("content-type"), self.body)[1]
        refuse_deep_nesting(text)
        return text

    def json(self) -> Any:
        return json.loads(self.text, strict=False)


def refuse_deep_nesting(text: str) -> None:
    """Building a page's tree takes time in the square of its depth."""
    if text.count("<") <= DEEPEST_NESTING or not text.lstrip().startswith("<"):
        return
    depth = 0
    open_tags: Counter[str] = Counter()
    for tag in _NESTING_TAG.finditer(text):
        # An end tag with no start of its own name closes nothing.
        step = -bool(open_tags[tag[2].lower()]) if tag[1] else 1
        open_tags[tag[2].lower()] += step
        if (depth := depth + step) > DEEPEST_NESTING:
            raise not_understood(Note("collecting.reply.nested", depth=DEEPEST_NESTING))


def is_server_fault(status: int) -> bool:
    return status >= 500 or status == 408


def is_under(host: str, domains: Iterable[str]) -> bool:
    return any(host == domain or host.endswith(f".{domain}") for domain in domains)


@dataclass(frozen=True, kw_only=True)
class Site:
    name: str
    """Its key in `crawl.base_urls`."""
    hosts: tuple[str, ...]
    """The only hosts that are ever asked, redirects included."""
    refusal: Callable[[Reply], Unread | None]
    """Recognises block, captcha and sign-in pages, whatever their status; and a denial of one `subject`."""
    separate_hosts: tuple[str, ...] = ()
    """Those of `hosts` whose block stops only themselves. Any other block stops the whole crawl."""
    keyed_hosts: tuple[str, ...] = ()
    """Official APIs: the key is the permission, so robots.txt is not asked."""
    may_refuse_robots: bool = False
    """A 4xx in place of robots.txt means no rules, as in RFC 9309. Otherwise a refusal bars the host."""
    sign_in_hosts: tuple[str, ...] = ()
    """A redirect to one of these means that a sign-in is wanted."""
    least_delay_seconds: float = 0
    """The pause that its real hosts are known to want, whatever the settings allow."""
    browser_hosts: tuple[str, ...] = ()
    """Further hosts that a page in the browser may load scripts and data from."""


@dataclass(frozen=True)
class BrowserStep:
    """Open the page and wait for `selector`; or move on in the open page until what it selects changes."""

    selector: str
    is_opening: bool
    click: str | None = None


@dataclass(frozen=True)
class SavedPage:
    """What a page or reply holds that came with no request: a person saved it, or a crawl kept it."""

    site: str
    layout: str
    records: list[Any]
    left_out: Note | None = None
    """What it holds that is not read, such as other platforms' posts."""
