"""Working out which kind of file a table is."""

from collections.abc import Mapping
from typing import Any

from crawlers.errors import InputError
from crawlers.files.glances import Glance, fits
from crawlers.files.kinds import cues, post_columns, review_columns
from crawlers.files.kinds.posts import are_comments
from crawlers.files.tables.columns import MissingColumnError
from crawlers.files.tables.guessing import filled_cells, says
from crawlers.files.tables.matching import Matcher, is_met
from crawlers.files.tables.sheets import Sheet
from crawlers.notes import Note

_ORDER_MARKS = (
    "주문 ?번호, order ?(?:id|no|num)",
    "수취인, 수령인, 수령자, 받는 ?(?:분|사람), recipient, ship to",
    "배송지, 배송 ?(?:주소|메|요청), 송장, 택배, shipping, tracking n",
    "결제, 주문 ?금액, payment, paid",
    "주문 ?(?:일|상태), order ?(?:date|status)",
)
_PERSON_MARKS = (
    "연락처, 전화, 휴대폰, 핸드폰, phone, mobile",
    "구매자 ?명, 주문자, 고객명, 성명, 성함, ^이름, buyer",
)
_QUANTITY = "수량, quantity, qty"
_APPLYING = "신청, 지원, 고료, 타임스탬프, applic, fee\\b"
_REVIEWING = "review, 리뷰, 후기, 상품평, 구매평"
_COMMENTING = "comment, 댓글, 덧글"
_FIGURES = ("clicks", "orders", "revenue", "refunds", "would_buy_votes", "order_id", "line_id")
# What each sort of table may be imported as. Blog posts and reviews are also what people wrote.
_READ_AS = {
    "orders": ("outcomes",),
    "applicants": ("outcomes",),
    "posts": ("posts", "outcomes", "opinions"),
    "links": ("posts", "comments", "outcomes", "opinions", "reviews"),
    "reviews": ("reviews", "opinions"),
}
_POSTS, _REVIEWS = Matcher(post_columns.SCHEMA, {}), Matcher(review_columns.SCHEMA, {})


class KindMatcher(Matcher):
    """Refuses a table that is plainly of another kind, before it asks about any column."""

    def __init__(self, kind: str, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._kind = kind

    def positions(self, header: list[str], sample: list[list[str]]) -> dict[str, int]:
        found = self.proposal(header, sample)[0]
        # Whoever names the column of the text has looked at the table.
        is_text_chosen = "text" in found and bool(self.chosen.get("text") or self.choice(header))
        sort = None if is_text_chosen else plain_sort(header, sample)
        if sort and self._kind not in _READ_AS[sort]:
            raise _other_sort(sort, self._kind)
        if (
            self._kind == "comments"
            and "text" in found
            and not all(is_met(need, found) for need in self.schema.needs)
        ):
            raise MissingColumnError("files.comments.which_post")
        return super().positions(header, sample)


def plain_sort(header: list[str], sample: list[list[str]]) -> str | None:
    """What the table plainly is, whichever kind it was read as: a key of `_READ_AS`."""

    def marks(*groups: str) -> int:
        return sum(any(says(name, words) for name in header) for words in groups)

    review = _REVIEWS.proposal(header, sample)[0]
    is_review_text = "text" in review and says(header[review["text"]], _REVIEWING)
    columns = [filled_cells(sample, place) for place in range(len(header))]
    if addresses := next(filter(cues.POST_ADDRESSES, columns), None):
        # Comments may stand beside their post's title, but then a post has several rows.
        is_one_row_each = len(set(addresses)) > 0.8 * len(addresses)
        return (
            "posts"
            if is_one_row_each and "rating" not in review and _has_articles(header, sample)
            else "links"
        )
    if marks(*_PERSON_MARKS, _APPLYING) >= 2 and any(map(cues.BLOG_ADDRESSES, columns)):
        return "applicants"
    if "rating" in review and cues.RATINGS(columns[review["rating"]]):
        return "reviews" if "text" in review and not marks("설명, desc") else None
    is_named_text = "text" in review and "text" not in _REVIEWS.guessed(header, review)
    if marks(*_ORDER_MARKS) and marks(*_ORDER_MARKS[:2], *_PERSON_MARKS) and not is_review_text:
        return "orders" if marks(*_ORDER_MARKS, *_PERSON_MARKS, _QUANTITY) >= 2 + is_named_text else None
    return None


def _has_articles(header: list[str], sample: list[list[str]]) -> bool:
    found = _POSTS.proposal(header, sample)[0]
    has_comments = "comments" in found and cues.WORDS(filled_cells(sample, found["comments"]))
    return "text" in found and "title" in found and not has_comments


def _other_sort(sort: str, kind: str) -> MissingColumnError:
    code = "files.other_sort.applicants" if sort == "applicants" else "files.other_sort.table"
    found, wanted = Note(f"files.sort.{sort}"), Note(f"files.sort.{kind}")
    return MissingColumnError(code, found=found, kind=wanted, name=_READ_AS[sort][0])


def kind_of(glance: Glance, matchers: Mapping[str, Matcher]) -> str | None:
    """`matchers` has every kind's, by its name. None where the columns do not say."""
    nearest = {name: sheets[0] for name, matcher in matchers.items() if (sheets := glance.sheets(matcher))}
    if not nearest:
        raise InputError("files.file.empty")
    for name, sheet in nearest.items():
        if matchers[name].choice(sheet.header):
            return name
    for name, sheet in nearest.items():
        if sheet.layout is not None:
            return name
    fitting = {name: sheet for name, sheet in nearest.items() if fits(sheet, matchers[name])}
    richest = max((fitting or nearest).values(), key=lambda sheet: len(sheet.columns.positions))
    sort = plain_sort(richest.header, [row.cells for row in richest.sample])
    if sort == "applicants":
        raise _other_sort(sort, "posts")
    if sort in ("orders", "posts", "reviews"):
        return _READ_AS[sort][0]
    return _by_columns(fitting, nearest["comments"], sort == "links")


def _by_columns(fitting: Mapping[str, Sheet], comments: Sheet, has_links: bool) -> str | None:
    def has(kind: str, *fields: str) -> bool:
        return kind in fitting and any(map(fitting[kind].has, fields))

    def found(kind: str) -> int:
        return len(fitting[kind].columns.positions) if kind in fitting else 0

    is_comment = (
        comments.has("text")
        and cues.WORDS(_cells(comments, "text"))
        and (
            says(comments.header[comments.columns.positions["text"]], _COMMENTING)
            or any(map(comments.has, ("is_owner", "is_reply", "position")))
        )
    )
    is_addressed = "posts" in fitting and (has_links or has("posts", "log_no", "title") or found("posts") > 4)
    is_report = has("outcomes", *_FIGURES) or (has("outcomes", "views") and not has("posts", "title"))
    if is_report and not has("posts", "text") and not has("reviews", "rating"):
        return "outcomes"
    if is_addressed:
        is_of_posts = (
            has("posts", "title", "comment_count", "image_count") or found("posts") > found("comments") + 1
        )
        return "comments" if (is_comment and not is_of_posts) or are_comments(fitting["posts"]) else "posts"
    if "lexicon" in fitting:
        return "lexicon"
    if has("reviews", "rating", "review_id") or (
        has("reviews", "text") and has("reviews", "product", "listing_id")
    ):
        return "reviews"
    if is_comment or (comments.has("author_id") and cues.BLOG_ADDRESSES(_cells(comments, "author_id"))):
        return "comments"
    # A table of shop listings, with their brands, is read with the reviews.
    if has("reviews", "product") and has("reviews", "brand", "listing_id") and found("products") < 3:
        return "reviews"
    if has("opinions", "brand") or found("opinions") > max(found("reviews"), found("brands")):
        return "opinions"
    if "brands" in fitting and found("brands") >= found("products") and _has_brand_header(fitting["brands"]):
        return "brands"
    return (
        max(("products", "reviews", "opinions"), key=found)
        if {"products", "reviews"} & fitting.keys()
        else None
    )


def _has_brand_header(sheet: Sheet) -> bool:
    return says(sheet.header[sheet.columns.positions["brand"]], "brand, company, 브랜드, 회사, 品牌")


def _cells(sheet: Sheet, field: str) -> list[str]:
    return filled_cells([row.cells for row in sheet.sample], sheet.columns.positions[field])
