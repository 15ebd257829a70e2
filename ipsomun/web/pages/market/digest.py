"""What changed for a product in a week."""

from datetime import date, timedelta

from fastapi import APIRouter
from starlette.responses import Response

from ipsomun.market.digest.digests import product_digest, week_ending
from ipsomun.warehouse.schema import now
from ipsomun.web.pages.market.frame import show_tab
from ipsomun.web.rendering import CurrentPage
from ipsomun.web.selection import Selected

router = APIRouter()
PATH = "/market/digest"
WEEK = timedelta(days=7)


@router.get(PATH)
def digest(current: CurrentPage, selected: Selected, until: date | None = None) -> Response:
    week, today, channels = week_ending(until), now().date(), current.workspace.settings.notices
    return show_tab(
        current,
        selected,
        PATH,
        "market/digest",
        digest=product_digest(current.workspace, selected.product, week) if selected.product else None,
        today=today,
        earlier=week.until - WEEK,
        later=min(week.until + WEEK, today) if week.until < today else None,
        is_sent=bool(channels.webhook_url or channels.email_to),
    )
