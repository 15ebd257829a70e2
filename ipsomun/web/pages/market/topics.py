"""What people praise and complain of."""

from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Form
from markupsafe import Markup
from pydantic import BeforeValidator
from starlette.responses import Response

from ipsomun.market.brands.ours import mark_ours
from ipsomun.market.topics import figures
from ipsomun.market.topics.changes import topics_are_behind
from ipsomun.market.topics.evidence import opinionated, row_keys, sample_quotes
from ipsomun.market.topics.listings import as_product, choose_listings, listing_lines
from ipsomun.market.topics.markets import TopicMarket, ask_for_all_posts, load_market, market_names
from ipsomun.market.topics.rows import QuoteRow, quote_rows, worded
from ipsomun.market.topics.scopes import Among, Scope, Stars, check_period, text_counts, usual_writers
from ipsomun.market.topics.strengths import weigh_praise
from ipsomun.market.topics.workbook import topics_workbook
from ipsomun.products.choices import product_if_known
from ipsomun.web import charts
from ipsomun.web.forms import Posted, Text
from ipsomun.web.host import CONSUMERS
from ipsomun.web.listing import page_of
from ipsomun.web.pages.market.frame import show_tab
from ipsomun.web.rendering import CurrentPage, Page, download
from ipsomun.web.selection import Selection, selection
from scoring.market.topic_differences import Difference
from scoring.market.topic_tally import POLARITIES, Writers

router = APIRouter()
PATH = "/market/topics"
KINDS_OFFERED = 50
BRANDS_A_PAGE = 15
TEXTS_A_PAGE = 25
LISTINGS_A_PAGE = 200
MOST_TEXTS_IN_A_FILE = 20_000
FIRST_STANDOUTS, MOST_STANDOUTS = 6, 30
FIRST_RIVALS = 5

Day = Annotated[date | None, BeforeValidator(lambda typed: typed or None)]
Polarity = Literal["", "positive", "negative"]


@dataclass(frozen=True)
class Asked:
    """The product and the scope in an address."""

    current: Page
    selected: Selection
    market: TopicMarket | None
    scope: Scope

    def link(self, path: str, scope: Scope, **more: Any) -> str:
        return self.current.url(PATH + path, product=self.selected.product, **scope._asdict(), **more)

    def show(self, template: str, **values: Any) -> Response:
        workspace, market = self.current.workspace, self.market
        shared: dict[str, Any] = {
            "market": market,
            "scope": self.scope,
            "link": self.link,
            "is_behind": topics_are_behind(workspace),
            "tab_product": self.selected.product if market and market.is_product else "",
        }
        if market:
            shared |= {
                "text_counts": text_counts(market),
                "quotes": partial(sample_quotes, workspace, market),
            }
        return show_tab(self.current, self.selected, PATH, f"market/topics/{template}", **shared, **values)


def _asked(
    current: CurrentPage,
    product: Text = "",
    writers: Writers | None = None,
    stars: Stars = "",
    brand: Text = "",
    among: Among = "",
    skin: Text = "",
    since: Day = None,
    until: Day = None,
) -> Asked:
    """Beside the watch list's products stand the kinds of shop product that none of them takes."""
    check_period(since, until)
    workspace, names = current.workspace, market_names(current.workspace)
    is_kind = bool(product) and not product_if_known(workspace, product)
    selected = selection(current, "" if is_kind else product)
    is_unchosen = not product and "product" not in current.memory.selection and selected.product not in names
    name = product if is_kind else names[0] if is_unchosen and names else selected.product
    market = load_market(workspace, name) if name else None
    kinds = [each for each in names if each not in selected.products][:KINDS_OFFERED]
    if market:
        offered = list(dict.fromkeys([*selected.products, *kinds, market.name]))
        selected = replace(selected, product=market.name, products=offered)
    writers = writers or (usual_writers(market) if market else Writers.BOUGHT)
    stars = stars if writers in (Writers.BOUGHT, Writers.TRIAL) else ""
    return Asked(current, selected, market, Scope(writers, stars, brand, among, skin, since, until))


Asking = Annotated[Asked, Depends(_asked)]


@router.get(PATH)
def topics(asked: Asking, polarity: Polarity = "", all_rivals: bool = False, page: int = 1) -> Response:
    if not (market := asked.market) or not len(market.tally):
        return asked.show("overview", found=None)
    found = figures.overview(market, asked.scope)
    brands = page_of(found.brands, page, BRANDS_A_PAGE)
    strengths, withheld = weigh_praise(market, found)
    return asked.show(
        "overview",
        found=found,
        polarity=polarity or "negative",
        brands=replace(brands, rows=list(map(found.line, brands.rows))),
        marks={(each.brand, each.topic, each.polarity): each for each in found.standouts},
        standouts={side: found.leading(side)[:MOST_STANDOUTS] for side in reversed(POLARITIES)},
        first_standouts=FIRST_STANDOUTS,
        rivals=_by_rival(found),
        first_rivals=FIRST_RIVALS,
        all_rivals=all_rivals,
        strengths=strengths,
        withheld=withheld,
    )


def _by_rival(found: figures.Overview) -> dict[str, list[Difference]]:
    rivals: dict[str, list[Difference]] = {
        brand: [] for brand in found.brands if brand and brand not in found.ours
    }
    for each in found.rivals:
        rivals[each.brand].append(each)
    return rivals


@router.get(f"{PATH}/topic")
def one_topic(asked: Asking, topic: Text, polarity: Polarity = "", page: int = 1) -> Response:
    if not (market := asked.market):
        return asked.show("overview", found=None)
    scope, side = asked.scope, polarity or "negative"
    lines = figures.by_brand(market, scope, topic, side)
    periods = figures.by_period(market, scope, topic)
    return asked.show(
        "topic",
        topic=topic,
        polarity=side,
        whole=figures.verdicts(market, scope, topic),
        brands=page_of(lines, page, BRANDS_A_PAGE),
        brand_names=sorted(filter(None, (line.scope.brand for line in lines))),
        periods=periods,
        trend=_trend(periods, side, asked.current.wording("topics.trend.title")),
        **{
            name: getattr(figures, f"by_{name}")(market, scope, topic)
            for name in ("skin", "stars", "writers")
        },
    )


def _trend(periods: list[figures.Verdicts], polarity: str, title: str) -> Markup:
    style = "minus" if polarity == "negative" else ""
    points = [
        charts.Point(
            first.toordinal(), 100 * rate.hits / rate.total, f"{first:%Y-%m}: {rate.hits}/{rate.total}", style
        )
        for first, rate in ((line.scope.since or date.min, line.rate(polarity)) for line in periods)
    ]
    if len(points) < 2:
        return Markup()
    return charts.plot(points, title, lambda day: f"{date.fromordinal(int(day)):%Y-%m}", is_joined=True)


@router.get(f"{PATH}/texts")
def texts(asked: Asking, topic: Text = "", polarity: Polarity = "", page: int = 1) -> Response:
    if not (market := asked.market):
        return asked.show("overview", found=None)
    keys = page_of(row_keys(market, asked.scope, topic, polarity), page, TEXTS_A_PAGE)
    shown = replace(keys, rows=opinionated(asked.current.workspace, market, keys.rows))
    total = len(asked.scope.of(market))
    return asked.show(
        "texts", topic=topic, polarity=polarity, texts=shown, total=total, most=MOST_TEXTS_IN_A_FILE
    )


@router.get(f"{PATH}/texts.xlsx")
def texts_file(asked: Asking, topic: Text = "", polarity: Polarity = "") -> Response:
    current, say = asked.current, asked.current.wording
    market = load_market(current.workspace, asked.selected.product)
    keys = row_keys(market, asked.scope, topic, polarity)[:MOST_TEXTS_IN_A_FILE]
    rows = worded(quote_rows(opinionated(current.workspace, market, keys), topic, polarity), say)
    headings = {field: f"topics.column.{field}" for field in QuoteRow.__annotations__}
    return current.table(f"{market.name} {say('topics.column.quote')}", "xlsx", rows, headings)


@router.get(f"{PATH}.xlsx")
def topics_file(asked: Asking) -> Response:
    market, say = load_market(asked.current.workspace, asked.selected.product), asked.current.wording
    return download(topics_workbook(market, asked.scope, say), f"{market.name} {say('topics.tab')}.xlsx")


@router.get(f"{PATH}/listings")
def listings(asked: Asking, search: Text = "", page: int = 1) -> Response:
    product = asked.selected.product
    lines = listing_lines(asked.current.workspace, product, search) if product else []
    counted = [line for line in lines if line.basis]
    return asked.show("listings", lines=page_of(lines, page, LISTINGS_A_PAGE), search=search, counted=counted)


@router.post(f"{PATH}/listings")
def choose(
    current: CurrentPage,
    product: Posted,
    was: Annotated[list[Text], Form(default_factory=list)],
    counted: Annotated[list[Text], Form(default_factory=list)],
) -> Response:
    """Only the boxes that were changed are a person's word."""
    changed = {name: name in counted for name in sorted(set(was) ^ set(counted))}
    return _recount(current, choose_listings(current.workspace, product, changed, current.user))


@router.post(f"{PATH}/listings/all")
def choose_all(current: CurrentPage, product: Posted, search: Posted = "") -> Response:
    added = {line.name: True for line in listing_lines(current.workspace, product, search) if not line.basis}
    return _recount(current, choose_listings(current.workspace, product, added, current.user))


@router.post(f"{PATH}/ours")
def ours(
    current: CurrentPage, product: Posted, brand: Posted, is_ours: Annotated[bool, Form()] = True
) -> Response:
    with current.workspace.warehouse.write() as connection:
        name = as_product(connection, product)["name"]
    mark_ours(current.workspace, name, brand, is_ours, current.user, is_sure=True)  # Chosen from a list.
    return current.go(PATH, product=name, done="saved")


@router.post(f"{PATH}/read")
def read(current: CurrentPage, product: Posted = "", all_posts: Annotated[bool, Form()] = False) -> Response:
    if all_posts:
        ask_for_all_posts(current.workspace, product)
    return _recount(current, product)


def _recount(current: Page, product: str) -> Response:
    current.start_run(CONSUMERS, {})
    return current.go(PATH, product=product, done="topics")
