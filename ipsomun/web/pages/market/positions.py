"""Where a product stands in search."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Depends
from markupsafe import Markup
from starlette.responses import Response

from crawlers.records.search import TOP
from ipsomun.market.positions.holders import Side
from ipsomun.market.positions.overview import Period, Positions, product_positions
from ipsomun.market.positions.shares import count_of
from ipsomun.messages.wording import Wording
from ipsomun.warehouse.schema import now
from ipsomun.web import charts
from ipsomun.web.forms import Text
from ipsomun.web.listing import page_of
from ipsomun.web.pages.market.frame import show_tab
from ipsomun.web.refusal import Refusal
from ipsomun.web.rendering import CurrentPage, download
from ipsomun.web.selection import Selected

router = APIRouter()
PATH = "/market/positions"
DAYS_IN_CELLS = 10


def _positions(
    current: CurrentPage, selected: Selected, phrase: Text = "", route: Text = "", day: date | None = None
) -> Positions | None:
    if not selected.product:
        return None
    workspace = current.workspace
    return product_positions(
        workspace, selected.product, phrase=phrase, route=route, day=day, only_first=True
    )


Found = Annotated[Positions | None, Depends(_positions)]


@router.get(PATH)
def positions(
    current: CurrentPage, selected: Selected, found: Found, holder: Text = "", page: int = 1
) -> Response:
    """`holder` opens the posts behind one share."""
    period = found.periods[0] if found and found.periods else None
    return show_tab(
        current,
        selected,
        PATH,
        "market/positions",
        found=found,
        period=period,
        today=now().date(),
        top=TOP,
        holder=holder,
        tracks=page_of(period.tracks if period else [], page),
        cell_days=period.days[-DAYS_IN_CELLS:] if period else [],
        share_chart=found and period and _share_chart(period, found.holders.sides, current.wording),
    )


@router.get(PATH + ".xlsx")
def workbook(current: CurrentPage, found: Found) -> Response:
    from ipsomun.market.positions.workbook import positions_workbook

    if not (found and found.periods):
        raise Refusal(404, "positions.none")
    t, period = current.wording, found.periods[0]
    return download(
        positions_workbook(period, t), f"{period.search.phrase} {t('positions.tab')} {period.day}.xlsx"
    )


def _share_chart(period: Period, sides: tuple[Side, ...], t: Wording) -> Markup:
    stacks = []
    for day in period.days:
        counts: dict[str, int] = {
            side: count_of(period.top[day], side) for side in sides if day in period.top
        }
        said = [f"{t.term('positions.side', side)} {count}" for side, count in counts.items()]
        hint = f"{day}: {', '.join(said)}" if said else t("positions.chart.unread", day=str(day))
        stacks.append(charts.Stack(str(day), hint, counts))
    return charts.stacked(stacks, TOP, t("positions.part.share"))
