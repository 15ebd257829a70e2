"""Who buys posts: share of voice, waves, the posts behind them, and a person's word on brands."""

from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter, Form
from starlette.responses import Response

from ipsomun.market.brands import names, rulings
from ipsomun.market.brands.ours import mark_ours
from ipsomun.market.brands.posts import BrandPost, Market, Payment, read_market
from ipsomun.market.brands.voice import Tally, grouped, last_months, month_of, monthly_rows, voices
from ipsomun.market.brands.waves import waves_in
from ipsomun.messages.wording import Wording
from ipsomun.reports.tabular import Table
from ipsomun.web.forms import Posted, Text, Ticked
from ipsomun.web.listing import page_of
from ipsomun.web.pages.market.frame import show_tab
from ipsomun.web.rendering import CurrentPage
from ipsomun.web.selection import Selected
from scoring.subjects.brands.names import name_key

router = APIRouter(prefix="/market")

Period = Literal["3", "12", "all"]
Suffix = Literal["xlsx", "csv"]
BRANDS_A_PAGE, CHARTED_BRANDS, CHARTED_MONTHS, WAVES_A_PAGE = 15, 10, 12, 30
COUNTS = ("post_count", "paid_count", "organic_count", "unknown_count", "blogger_count", "agencies")


@router.get("/brands")
def brands(
    current: CurrentPage, selected: Selected, period: Period = "12", search: Text = "", page: int = 1
) -> Response:
    market = _market(current, selected)
    since, posts = _in_period(market, period)
    every = voices(market, posts)
    charted = [voice for place, voice in enumerate(every) if place < CHARTED_BRANDS or voice.is_ours]
    known_as = names.brand_if_known(current.workspace, search)
    found = [voice for voice in every if name_key(search) in name_key(voice.brand) or voice.brand == known_as]
    branded = Tally([post for post in posts if post.brand])
    months = last_months(market, CHARTED_MONTHS if period == "all" else int(period))
    return show_tab(
        current,
        selected,
        "/market/brands",
        "market/brands",
        market=market,
        period=period,
        since=since,
        search=search,
        total=Tally(posts),
        branded=branded,
        every=every,
        voices=page_of(found, page, BRANDS_A_PAGE),
        months=[month.isoformat()[:7] for month in months],
        by_month={voice.brand: grouped(voice.posts, month_of) for voice in charted},
        month_totals=grouped(branded.posts, month_of),
        agencies=[(agency, voices(market, own.posts), own) for agency, own in _by_agency(posts)],
        waves=waves_in(market, since),
        rulings=rulings.all_rulings(current.workspace),
    )


@router.get("/brands.{suffix}")
def brands_file(current: CurrentPage, selected: Selected, suffix: Suffix, period: Period = "12") -> Response:
    market, t = _market(current, selected), current.wording
    _, posts = _in_period(market, period)
    rows = [{"month": t("brands.period.whole"), **voice.row()} for voice in voices(market, posts)]
    headings = _headings("month", "brand", "is_ours", "share", "paid_share", *COUNTS, "last_post_on")
    name = f"{market.product} {t('brands.tab')}"
    return current.table(name, suffix, rows + monthly_rows(market, posts), headings, _sheet_of(posts, t))


@router.get("/waves")
def waves(current: CurrentPage, selected: Selected, page: int = 1) -> Response:
    market = _market(current, selected)
    found = page_of(waves_in(market), page, WAVES_A_PAGE)
    return show_tab(current, selected, "/market/waves", "market/waves", market=market, waves=found)


@router.get("/waves.{suffix}")
def waves_file(current: CurrentPage, selected: Selected, suffix: Suffix) -> Response:
    market, t = _market(current, selected), current.wording
    found = waves_in(market)
    rows = [wave.row() | {"note": t(wave.note)} for wave in found]
    headings = _headings("brand", "is_ours", "start", "end", *COUNTS, "note")
    behind = _sheet_of([post for wave in found for post in wave.posts], t)
    return current.table(f"{market.product} {t('brands.waves.tab')}", suffix, rows, headings, behind)


@router.get("/brands/posts")
def posts(
    current: CurrentPage,
    selected: Selected,
    brand: Text = "",
    has_brand: bool | None = None,
    payment: Payment | None = None,
    agency: Text = "",
    month: Text = "",
    since: date | None = None,
    until: date | None = None,
    page: int = 1,
) -> Response:
    """The posts behind any figure."""
    market = _market(current, selected)
    brand = names.brand_if_known(current.workspace, brand) or brand
    found = [
        post
        for post in market.posts
        if post.is_within(since, until)
        and brand in ("", post.brand)
        and has_brand in (None, bool(post.brand))
        and payment in (None, post.payment)
        and agency in ("", post.agency)
        and month in ("", month_of(post))
    ]
    others = sorted({post.brand for post in market.posts if post.brand})
    with current.workspace.warehouse.read() as connection:
        spellings = names.spellings_of(connection, brand)
    return show_tab(
        current,
        selected,
        "/market/brands",
        "market/brand_posts",
        market=market,
        brand=brand,
        chosen={
            "has_brand": has_brand,
            "payment": payment,
            "agency": agency,
            "month": month,
            "since": since,
            "until": until,
        },
        tally=Tally(found),
        posts=page_of(found, page),
        spellings=spellings,
        others=others,
        look_alikes=names.look_alikes(brand, others) if spellings else [],
    )


@router.post("/brands/rule")
def rule(
    current: CurrentPage,
    name: Posted,
    action: Annotated[Literal["become", "reject", "undo"], Form()],
    into: Posted = "",
    product: Posted = "",
    is_sure: Ticked = False,
) -> Response:
    if action == "undo":
        rulings.take_back_ruling(current.workspace, name)
        return current.go("/market/brands", product=product, done="brand_undone")
    workspace, wanted = current.workspace, into if action == "become" else None
    is_merger = names.brand_if_known(workspace, into) not in (None, names.brand_if_known(workspace, name))
    if not (brand := rulings.rule_on_brand(workspace, name, wanted, current.user, is_sure=is_sure)):
        return current.go("/market/brands", product=product, done="brand_ruled")
    done = "brand_merged" if is_merger else "brand_renamed"
    return current.go("/market/brands/posts", product=product, brand=brand, done=done)


@router.post("/brands/ours")
def ours(
    current: CurrentPage, product: Posted, name: Posted = "", undo: Ticked = False, is_sure: Ticked = False
) -> Response:
    mark_ours(current.workspace, product, name, not undo, current.user, is_sure=is_sure)
    return current.go("/market/brands", product=product, done="brand_saved")


@router.post("/brands/post")
def correct_post(
    current: CurrentPage,
    id: Posted,
    log_no: Posted,
    name: Posted = "",
    undo: Ticked = False,
    product: Posted = "",
    brand: Posted = "",
    is_sure: Ticked = False,
) -> Response:
    """`brand` is that of the list which the visitor came from."""
    if undo:
        rulings.take_back_post_brand(current.workspace, id, log_no)
    else:
        rulings.correct_post_brand(
            current.workspace, id, log_no, name.strip() or None, current.user, is_sure=is_sure
        )
    return current.go(
        "/market/brands/posts",
        product=product,
        brand=brand,
        has_brand=None if brand else False,
        done="brand_saved",
    )


def _market(current: CurrentPage, selected: Selected) -> Market:
    return read_market(current.workspace, selected.product) if selected.product else Market("", [], set(), {})


def _in_period(market: Market, period: Period) -> tuple[date | None, list[BrandPost]]:
    since = None if period == "all" else next(iter(last_months(market, int(period))), None)
    return since, [post for post in market.posts if post.is_within(since, None)]


def _by_agency(posts: list[BrandPost]) -> list[tuple[str, Tally]]:
    return sorted(grouped(posts, lambda post: post.agency).items(), key=lambda pair: -len(pair[1].posts))


def _sheet_of(posts: list[BrandPost], t: Wording) -> dict[str, Table]:
    """The posts behind a download's figures."""
    rows = (
        post._asdict()
        | {"day": post.day, "url": post.url, "note": t.term("analysis.verdict", post.sponsorship)}
        for post in posts
    )
    headings = _headings("brand", "day", "title", "blog_id", "note", "agency", "url")
    return {t("brands.column.posts"): Table(rows, headings)}


def _headings(*fields: str) -> dict[str, str]:
    return {field: f"brands.column.{field}" for field in fields}
