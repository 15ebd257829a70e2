"""Posts, with their bloggers, the searches that found them, and comments kept in a cell."""

import re
from datetime import datetime, timedelta
from typing import Any

from crawlers.errors import InputError
from crawlers.files.kinds.declaration import Kind, Source, other_kind
from crawlers.files.kinds.post_columns import COUNT_FIELDS, PLURALS, SCHEMA, SEARCH_API
from crawlers.files.kinds.products import checked_name
from crawlers.files.markup import line_text
from crawlers.files.tables.rows import Row, literal_list
from crawlers.files.tables.sheets import Sheet
from crawlers.naver_blog.addresses import parse_address
from crawlers.records.blog import Blogger, Comment, Post, SearchHit

_PLAIN_ID = re.compile(r"[a-z0-9_-]{1,50}")
_ABOUT_THE_FILE = re.compile(
    "포스[트팅]|블로[그거]|게시|목록|결과|데이터|자료|수집|크롤|캠페인|보고서|문서|시트|내보내기|백업|샘플|테스트|파일|최종"
    "|post|blog|data|export|result|crawl|sheet|book|backup|sample|test|file",
    re.IGNORECASE,
)


def read_address(row: Row) -> tuple[str, str]:
    """The post's blog id and number. The address decides, as spreadsheets round long numbers."""
    url, blog_id, log_no = row.text("url"), row.name("blog_id"), row.name("log_no")
    is_plain = blog_id and log_no and _PLAIN_ID.fullmatch(blog_id) and log_no.isascii() and log_no.isdigit()
    if is_plain and (
        not url or url.endswith((f"/{blog_id}/{log_no}", f"/{blog_id}?Redirect=Log&logNo={log_no}"))
    ):
        return str(blog_id), str(log_no)
    if not (given := url or blog_id):
        raise InputError("files.posts.no_address")
    address = parse_address(given)
    if address.log_no:
        return address.blog_id, address.log_no
    if not log_no:
        raise InputError("files.posts.blog_only", given=given)
    if not (found := re.fullmatch(r"'?([0-9]{1,20})(?:\.0+)?", log_no.replace(",", ""))):
        raise InputError("files.posts.bad_number", text=log_no[:30])
    return address.blog_id, found[1]


def read_post(row: Row, source: Source) -> list[Any]:
    blog_id, log_no = read_address(row)
    seen = source.observed_at(row)
    title = row.text("title")
    if title and source.sheet.layout == SEARCH_API:
        title = line_text(title)
    post = Post(
        blog_id=blog_id,
        log_no=log_no,
        title=title or None,
        text=row.text("text"),
        posted_at=row.moment("posted_at", midday(seen)),
        ad_mark=row.name("ad_mark"),
        tags=[tag.lstrip("#") for tag in tags] if (tags := row.items("tags", ",;|\n#")) else None,
        observed_at=seen,
    )
    for field in COUNT_FIELDS:
        setattr(post, field.name, _count(row, field.name))
    records: list[Any] = [post, *_comments_in_cell(row, post)]
    if blogger := _blogger(row, post):
        records.append(blogger)
    if product := source.product or row.name("product") or _product_in_name(source):
        records.append(
            SearchHit(product=checked_name(product), blog_id=blog_id, log_no=log_no, observed_at=seen)
        )
    return records


def _count(row: Row, field: str) -> int | None:
    if (count := row.count(field)) is not None or field not in PLURALS:
        return count
    cell = row.name(PLURALS[field].name) or ""
    if (listed := literal_list(cell)) is not None:
        return len(listed)
    number = re.fullmatch(r"([0-9]{1,4})(?:\.0|개|장)?", cell)
    return int(number[1]) if number else None


def midday(seen: datetime | None) -> datetime | None:
    """Where only the day of a crawl is known, `5시간 전` is least wrong when counted from noon."""
    return seen + timedelta(hours=12) if seen and not (seen.hour or seen.minute) else seen


def _blogger(row: Row, post: Post) -> Blogger | None:
    known: dict[str, Any] = {
        "nickname": row.name("nickname"),
        "category": row.name("blog_category"),
        "neighbor_count": row.count("neighbor_count"),
        "total_visitors": row.count("total_visitors"),
        "mean_daily_visitors": row.amount("daily_visitors"),
    }
    if (known["mean_daily_visitors"] or 0) < 0:
        raise InputError("files.posts.negative_visitors")
    if all(value is None for value in known.values()):
        return None
    return Blogger(blog_id=post.blog_id, observed_at=post.observed_at, **known)


def _comments_in_cell(row: Row, post: Post) -> list[Comment]:
    """The cell holds a list, a comment a line, or only their number."""
    if (
        not row.name("comments")
        or (cell := row.required("comments")).replace(",", "").replace(".", "").isdigit()
    ):
        if "comment_count" not in row.columns.positions:
            post.comment_count = row.count("comments")
        return []
    items = literal_list(cell)
    if items is None and cell.startswith(("['", '["', "[{")):
        raise InputError("files.posts.comments_cut")
    items = cell.split("\n") if items is None else items
    texts = [str((item.get("text") if isinstance(item, dict) else item) or "").strip() for item in items]
    return [
        Comment(
            blog_id=post.blog_id, log_no=post.log_no, text=text, position=place, observed_at=post.observed_at
        )
        for place, text in enumerate(texts)
        if text
    ]


def _product_in_name(source: Source) -> str | None:
    """A search's export is named after what was searched for, and often the day."""
    if source.sheet.has("product"):
        return None
    name = source.subject_in_name
    if "is_named" not in source.seen:
        is_search = source.sheet.has("title") and bool(source.date_in_name or not name.isascii())
        is_named = name and (
            source.is_known_product(name) or (is_search and not _ABOUT_THE_FILE.search(name))
        )
        source.seen["is_named"] = bool(is_named)
        source.note("files.product_in_name" if is_named else "files.posts.no_product", name=name)
    return name if source.seen["is_named"] else None


def _check_not_comments(sheet: Sheet) -> None:
    """Comments have the same columns, and would replace the texts of their posts."""
    if sheet.has("title") or sheet.has("product") or sheet.has("observed_at"):
        return
    texts = {(row.raw("url"), row.raw("blog_id"), row.raw("log_no"), row.raw("text")) for row in sheet.sample}
    if (posts := len({text[:3] for text in texts})) * 1.5 < len(texts) and posts + 1 < len(texts):
        raise InputError("files.posts.are_comments", remedy=other_kind("comments"))


POSTS = Kind(SCHEMA, read_post, check=_check_not_comments)
