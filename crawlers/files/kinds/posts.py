"""Posts, with their bloggers, the searches that found them, and comments kept in a cell."""

import re
from datetime import datetime, timedelta
from typing import Any, Final

from crawlers.errors import InputError
from crawlers.files.kinds.comment_readings import whole_readings
from crawlers.files.kinds.declaration import Kind, Source, other_kind
from crawlers.files.kinds.file_names import part_borne_out, without_general_words
from crawlers.files.kinds.post_columns import COUNT_FIELDS, EXPORT, PLURALS, SCHEMA
from crawlers.files.kinds.products import checked_name
from crawlers.files.markup import without_highlights
from crawlers.files.tables.rows import Row, literal_list
from crawlers.files.tables.sheets import Sheet
from crawlers.naver_blog.addresses import parse_address, post_address
from crawlers.naver_blog.post_contents import listed_images
from crawlers.notes import Note
from crawlers.records.blog import Blogger, Comment, ExportedVerdict, Post, SearchHit
from crawlers.values import parse_amount

_PLAIN_ID = re.compile(r"[a-z0-9_-]{1,50}")
_PICTURE_ADDRESS = re.compile(
    r"""https?://[^\s"'|;]+?(?=,? ?https?://(?<!=http://)(?<!=https://)|,?[\s"'|;]|$)"""
)
_STATES: Final = ("live", "private", "gone")
# Far above any real post or blog, and below a date or a post's number in the wrong column.
MOST_IN_A_POST = 10_000
MOST_REACTIONS = 1_000_000
MOST_READERS = 10_000_000
FEWEST_TELLING_CHARACTERS = 300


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
    title = row.prose("title")
    if title and not row.columns.is_verbatim:
        title = without_highlights(title, is_escaped=True)
    post = Post(
        blog_id=blog_id,
        log_no=log_no,
        title=title or None,
        text=row.prose("text"),
        posted_at=row.moment("posted_at", midday(seen)),
        ad_mark=row.name("ad_mark"),
        tags=[tag.lstrip("#") for tag in tags] if (tags := row.items("tags", ",;|\n#")) else None,
        observed_at=seen,
    )
    if source.sheet.layout == EXPORT:
        _read_exported(row, post)
    for field in COUNT_FIELDS:
        setattr(post, field.name, _count(row, field.name))
    if source.sheet.has("images") and (addresses := _PICTURE_ADDRESS.findall(row.raw("images"))):
        post.images = listed_images(addresses, len(post.text or ""))
        # A lone address may be only the thumbnail.
        if post.image_count is None and len(addresses) > 1:
            post.image_count = len(addresses)
    records: list[Any] = [post, *_comments_in_cell(row, post)]
    if blogger := _blogger(row, post):
        records.append(blogger)
    if product := source.product or row.name("product") or _product_in_name(source):
        records.append(
            SearchHit(product=checked_name(product), blog_id=blog_id, log_no=log_no, observed_at=seen)
        )
    return records


def _read_exported(row: Row, post: Post) -> None:
    """An export has no images, so the verdicts that rest on them could not be reached again."""
    post.state = next((state for state in _STATES if state == row.name("state")), None)
    if sponsorship := row.name("sponsorship"):
        evidence, reason = row.prose("sponsorship_evidence"), row.text("disclosure_reason")
        post.exported_verdict = ExportedVerdict(sponsorship=sponsorship, evidence=evidence, reason=reason)


def _count(row: Row, field: str) -> int | None:
    most = MOST_REACTIONS if field in ("like_count", "comment_count") else MOST_IN_A_POST
    if (count := row.count(field, most)) is not None or field not in PLURALS:
        return count
    if not (cell := row.name(PLURALS[field].name)):
        return None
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
        "neighbor_count": row.count("neighbor_count", MOST_READERS),
        "total_visitors": row.count("total_visitors"),
        "mean_daily_visitors": row.parsed("daily_visitors", parse_amount, MOST_READERS),
    }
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
            post.comment_count = row.count("comments", MOST_REACTIONS)
        return []
    items = literal_list(cell)
    if items is None and cell.startswith(("['", '["', "[{")):
        row.lose(row.columns.positions["comments"], Note("files.posts.comments_cut"))
        return []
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
    held: Any = source.seen
    if "product" not in held:
        held["product"] = name = _product_borne_out(source)
        source.note("files.product_in_name" if name else "files.posts.no_product", name=name)
    return held["product"]


def _product_borne_out(source: Source) -> str | None:
    subject, sheet = source.subject_in_name, source.sheet
    if not subject or source.is_known_product(subject):
        return subject or None
    posts = [(row.raw("title"), row.raw("text")) for row in sheet.sample]
    blogs = {row.raw("blog_id") or (post_address(row.raw("url")) or "?")[0] for row in sheet.sample}
    # One blogger's history is named after the blogger, who may greet readers by that name in every post.
    if (sheet.has("title") or len(blogs) > 1) and (part := part_borne_out(subject, posts)):
        return part
    name = without_general_words(subject)
    if source.is_known_product(name):
        return name
    is_search = sheet.has("title") and bool(source.date_in_name or not name.isascii())
    is_too_little = sum(len(title) + len(text) for title, text in posts) < FEWEST_TELLING_CHARACTERS
    return name if name and is_search and is_too_little else None


def fields_as_stored(sheet: Sheet) -> dict[str, int]:
    """The columns' fields. One that may hold a list or a count is the count, where it has only numbers."""
    positions = dict(sheet.columns.positions)
    lists = {"comment_count": "comments"} | {count: field.name for count, field in PLURALS.items()}
    for count, listed in lists.items():
        if listed in positions and count not in positions:
            cells = [cell for row in sheet.sample if (cell := row.raw(listed).strip())]
            if cells and all(cell.replace(",", "").replace(".", "").isdigit() for cell in cells):
                positions[count] = positions.pop(listed)
    return positions


def are_comments(sheet: Sheet) -> bool:
    if sheet.has("product") or sheet.has("observed_at"):
        return False
    texts = {(row.raw("url"), row.raw("blog_id"), row.raw("log_no"), row.raw("text")) for row in sheet.sample}
    return (posts := len({text[:3] for text in texts})) * 1.5 < len(texts) and posts + 1 < len(texts)


def _check_not_comments(sheet: Sheet) -> None:
    """Comments have the same columns, and would replace the texts of their posts."""
    if are_comments(sheet):
        raise InputError("files.posts.are_comments", remedy=other_kind("comments"))


POSTS = Kind(SCHEMA, read_post, read_group=whole_readings, check=_check_not_comments)
