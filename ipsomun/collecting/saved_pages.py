"""Showing what saved pages hold."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from crawlers.engine.replies import SavedPage, Unread
from crawlers.errors import InputError
from crawlers.naver_blog.addresses import BlogAddress
from crawlers.records.blog import Blogger, Post, SearchHit
from crawlers.saved_pages import read_saved_page

Row = dict[str, Any]

_NOT_SHOWN = (
    "observed_at",
    "page_read_at",
    "comments_read_at",
    "comment_count_when_read",
    "post_list_read_at",
    "ad_mark",
)
_IDS = ("blog_id", "log_no", "product")


def parse_files(paths: Iterable[Path], encoding: str | None = None) -> Iterator[Row]:
    """A row for each record. A file with none gets one row whose `kind` says why."""
    for path in paths:
        try:
            page = read_saved_page(path, encoding)
        except Unread as unread:
            rows = [{"kind": str(unread.outcome), "detail": unread.detail}]
        except InputError as error:
            rows = [{"kind": "unreadable", "detail": str(error)}]
        else:
            rows = _rows(page) or [{"kind": "none", "detail": "The page itself says that it has nothing."}]
            rows = [row | {"site": page.site, "layout": page.layout} for row in rows]
        yield from ({"file": str(path)} | row for row in rows)


def _rows(page: SavedPage) -> list[Row]:
    """A search's hit, post and blog are one row, and so are a post and its blog."""
    rows: list[Row] = []
    for record in page.records:
        fields = {name: value for name, value in asdict(record).items() if name not in _NOT_SHOWN}
        fields |= {name: None for name in _IDS if fields.get(name) == ""}
        if isinstance(record, Post | SearchHit):
            fields["url"] = (
                BlogAddress(record.blog_id, record.log_no).url if record.blog_id and record.log_no else None
            )
        last = rows[-1] if rows else {}
        is_part_of_hit = last.get("kind") == "search_hit" and not isinstance(record, SearchHit)
        if is_part_of_hit or (page.layout == "post" and isinstance(record, Blogger)):
            last |= {name: value for name, value in fields.items() if value is not None}
        else:
            kind = re.sub("(?<=.)([A-Z])", r"_\1", type(record).__name__).lower()
            is_listed = kind == "post" and page.layout != "post"
            rows.append({"kind": "listed_post" if is_listed else kind} | fields)
    return rows
