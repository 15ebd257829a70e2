"""What the Market's pages share: the product picker and the tabs."""

from typing import Any, NamedTuple

from fastapi import APIRouter
from starlette.responses import Response

from ipsomun.collecting.progress import reading_notes
from ipsomun.products.choices import product_date
from ipsomun.web.rendering import CurrentPage, Page
from ipsomun.web.selection import Selected, Selection


class Tab(NamedTuple):
    path: str
    label: str
    """A code of the catalogue."""
    counts_posts: bool = True
    """Its figures are of the product's posts that have been read."""
    is_dated: bool = True
    """It shows nothing but those posts, so their date is its own."""


TABS = (
    # In the order shown. The section opens on the first.
    Tab("/market/brands", "brands.tab"),
    Tab("/market/waves", "brands.waves.tab"),
    Tab("/market/topics", "topics.tab", is_dated=False),
    Tab("/market/positions", "positions.tab", counts_posts=False, is_dated=False),
    Tab("/market/digest", "digest.tab", is_dated=False),
    Tab("/words", "market.tab.words"),
)

router = APIRouter()


@router.get("/market")
def market(current: CurrentPage, selected: Selected) -> Response:
    return current.go(TABS[0].path, product=selected.product)


def show_tab(current: Page, selected: Selection, path: str, template: str, /, **values: Any) -> Response:
    """A template that extends `market/frame.html`, under the tab at `path`."""
    tab = next(tab for tab in TABS if tab.path == path)
    with current.workspace.warehouse.read() as connection:
        unread = reading_notes(connection, selected.product) if tab.counts_posts else []
        run = selected.run
        if run:
            as_of = product_date(connection, run["run_id"], selected.product) if tab.is_dated else None
            run = {**run, "as_of": as_of}
    return current.show(
        template, selected=selected, shown_run=run, tabs=TABS, tab=tab, partly_read=unread, **values
    )
