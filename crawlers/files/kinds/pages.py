"""Importing a page or reply that a person saved from their browser."""

from dataclasses import fields, replace
from typing import Any, NamedTuple

from crawlers.engine.replies import Unread
from crawlers.errors import InputError
from crawlers.files.kinds.declaration import other_kind
from crawlers.files.kinds.file_names import date_in_name, dates_in_name
from crawlers.files.kinds.reading import Entry, Reject
from crawlers.files.tables import limits
from crawlers.files.tables.archives import PlainFile, first_bytes
from crawlers.naver_blog.addresses import BlogAddress
from crawlers.naver_blog.site import BROWSER_SEARCH
from crawlers.notes import Note
from crawlers.records.blog import Blogger, Comment, Post, SearchHit
from crawlers.records.crawl import Outcome
from crawlers.records.search import order_records
from crawlers.records.shop import Listing, Review
from crawlers.saved_pages import read_saved_page

# What counts as a row of a page: the first of these that it has.
ROW_RECORDS = {"posts": (Post, Blogger), "comments": (Comment,), "reviews": (Review, Listing)}
_STARTS = (b"<", b"{", b"[", b")]}", b"From:", b"MIME-Version:")


class Said(NamedTuple):
    """What the user says of every row."""

    product: str | None
    post: BlogAddress | None


class NotAPageError(InputError):
    """No site's parser knows it. It may still be a table."""


def may_be_page(file: PlainFile) -> bool:
    start = first_bytes(file.path, 1_024).lstrip(b"\xef\xbb\xbf \t\r\n")
    return start.startswith(_STARTS) and file.path.stat().st_size <= limits.PAGE_BYTES


def page_kind(file: PlainFile, encoding: str | None) -> str | None:
    """What a saved page is imported as; None for a file that no site's parser knows."""
    try:
        page = read_saved_page(file.path, encoding)
    except Unread as unread:
        return None if unread.outcome == Outcome.NOT_UNDERSTOOD else "posts"
    present = {type(record) for record in page.records}
    return next((kind for kind, types in ROW_RECORDS.items() if present.intersection(types)), "posts")


def page_entries(
    file: PlainFile, kind: str, said: Said, encoding: str | None, reject: Reject, notes: list[Note]
) -> list[Entry]:
    product = said.product
    try:
        page = read_saved_page(file.path, encoding)
    except Unread as unread:
        if unread.outcome == Outcome.NOT_UNDERSTOOD:
            raise NotAPageError("files.page.not_understood", detail=unread.note) from None
        raise InputError(
            "files.page.no_records", outcome=Note(f"files.page_is.{unread.outcome}"), detail=unread.note
        ) from None
    records = page.records
    notes += filter(None, [page.left_out])
    present = {type(record) for record in records}
    row_type = next((each for each in ROW_RECORDS[kind] if each in present), None)
    if records and row_type is None:
        fitting = [other for other, types in ROW_RECORDS.items() if present.intersection(types)]
        remedy = other_kind(fitting[0]) if fitting else None
        raise InputError("files.page.other_kind", kind=Note(f"files.import_kind.{kind}"), remedy=remedy)
    records = [_completed(record, said, file.name) for record in records]
    rows = [[record] for record in records if type(record) is row_type]
    by_post = {_post_of(row[0]): row for row in rows}
    for record in records:
        if type(record) is not row_type and _is_whole(record):
            by_post.get(_post_of(record), rows[0]).append(record)
    entries = []
    for number, row in enumerate(rows, 1):
        if not _is_whole(row[0]):
            reject(number, Note("files.page.partial"))
            continue
        if product and isinstance(post := row[0], Post):
            row.append(SearchHit(product=product, blog_id=post.blog_id, log_no=post.log_no))
        entries.append(Entry(number, row, 0))
    if entries and page.layout == BROWSER_SEARCH:
        entries[0] = entries[0]._replace(beside=_search_order(page.records, file.name, notes))
    return entries


def _search_order(records: list[Any], file_name: str, notes: list[Note]) -> list[Any]:
    """A saved search page shows what a reader saw. That is a day's positions only if the day is known."""
    hits = [record for record in records if isinstance(record, SearchHit)]
    if not hits or not (phrase := hits[0].product):
        return []
    if hits[0].position is None:
        notes.append(Note("positions.import.by_date"))
        return []
    if not (day := date_in_name(file_name)):
        if dates := dates_in_name(file_name):
            notes.append(Note("files.date_in_name", day=max(dates)[0].date().isoformat()))
        notes.append(Note("positions.import.undated"))
        return []
    posts = list(dict.fromkeys((hit.blog_id, hit.log_no) for hit in hits))
    notes.append(Note("positions.import.kept", phrase=phrase, day=day.date().isoformat(), count=len(posts)))
    return order_records(phrase, BROWSER_SEARCH, posts, day, is_whole=False)


def _completed(record: Any, said: Said, file_name: str) -> Any:
    """A saved page is dated as any other file is, by its name: copying a file changes its time."""
    changes: dict[str, Any] = {
        field.name: None for field in fields(record) if field.name.endswith("_read_at")
    }
    if said.product and isinstance(record, SearchHit | Review):
        changes["product"] = said.product
    if said.post and isinstance(record, Comment) and record.log_no in ("", said.post.log_no):
        changes |= {"blog_id": record.blog_id or said.post.blog_id, "log_no": said.post.log_no}
    return replace(record, observed_at=date_in_name(file_name), **changes)


def _is_whole(record: Any) -> bool:
    return all(getattr(record, name, None) != "" for name in ("blog_id", "log_no", "product"))


def _post_of(record: Any) -> tuple[str | None, str | None]:
    return getattr(record, "blog_id", None), getattr(record, "log_no", None)
