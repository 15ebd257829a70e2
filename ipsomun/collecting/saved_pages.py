"""Showing what saved pages hold."""

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from crawlers.engine.replies import SavedPage, Unread
from crawlers.errors import InputError
from crawlers.naver_blog.addresses import BlogAddress
from crawlers.notes import Note
from crawlers.records.blog import Blogger, Post, SearchHit
from crawlers.saved_pages import read_saved_page
from ipsomun.warehouse.records import cleaned

_NOT_SHOWN = (
    "observed_at",
    "page_read_at",
    "comments_read_at",
    "comment_count_when_read",
    "post_list_read_at",
    "ad_mark",
    "exported_verdict",
)
_IDS = ("blog_id", "log_no", "product")

log = logging.getLogger(__name__)


class ParsedRow(NamedTuple):
    """A record, whose kind decides its fields; or, with a `detail`, the reason that a file has none."""

    file: Path
    kind: str
    fields: dict[str, Any]
    detail: Note | None = None


def parse_files(paths: Iterable[Path], encoding: str | None = None) -> Iterator[ParsedRow]:
    for path in paths:
        try:
            page = read_saved_page(path, encoding)
        except Unread as unread:
            yield ParsedRow(path, str(unread.outcome), {}, unread.note)
        except InputError as error:
            yield ParsedRow(path, "unreadable", {}, error.note)
        else:
            origin = {"site": page.site, "layout": page.layout}
            nothing = ParsedRow(path, "none", {}, page.left_out or Note("collecting.saved.nothing"))
            if page.records and page.left_out:
                log.info(Note("collecting.about", subject=path.name, cause=page.left_out))
            for row in _rows(path, page) or [nothing]:
                yield row._replace(fields=row.fields | origin)


def _rows(path: Path, page: SavedPage) -> list[ParsedRow]:
    """A search's hit, post and blog are one row, and so are a post and its blog."""
    rows: list[ParsedRow] = []
    for record in page.records:
        fields = {name: cleaned(value) for name, value in asdict(record).items() if name not in _NOT_SHOWN}
        fields |= {name: None for name in _IDS if fields.get(name) == ""}
        if isinstance(record, Post | SearchHit):
            fields["url"] = (
                BlogAddress(record.blog_id, record.log_no).url if record.blog_id and record.log_no else None
            )
        is_part_of_hit = rows and rows[-1].kind == "search_hit" and not isinstance(record, SearchHit)
        if is_part_of_hit or (page.layout == "post" and isinstance(record, Blogger)):
            rows[-1].fields.update({name: value for name, value in fields.items() if value is not None})
        else:
            kind = re.sub("(?<=.)([A-Z])", r"_\1", type(record).__name__).lower()
            is_listed = kind == "post" and page.layout != "post"
            rows.append(ParsedRow(path, "listed_post" if is_listed else kind, fields))
    return rows
