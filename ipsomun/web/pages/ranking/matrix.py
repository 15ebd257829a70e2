"""The influencer x product heat map."""

from fastapi import APIRouter
from starlette.responses import Response

from ipsomun.products.choices import neighbouring_products
from ipsomun.ranking.matrix import heat_map
from ipsomun.ranking.product_list import ranking_rows
from ipsomun.web.rendering import CurrentPage
from ipsomun.web.selection import Selected

router = APIRouter()
BLOGGERS = 25
PRODUCTS = 12


@router.get("/matrix")
def matrix(current: CurrentPage, selected: Selected) -> Response:
    if not (selected.run and selected.product):
        return current.show("matrix", selected=selected)
    workspace = current.workspace
    bloggers = ranking_rows(workspace, selected.product, top=BLOGGERS, method=selected.method)
    blog_ids = [row["blog_id"] for row in bloggers]
    written_about = neighbouring_products(workspace, selected.run["run_id"], blog_ids)
    products = list(dict.fromkeys([selected.product, *written_about, *selected.products]))[:PRODUCTS]
    cells = heat_map(workspace, blog_ids, products, selected.method) if blog_ids else []
    scores = [cell["pcr_score"] for cell in cells]
    return current.show(
        "matrix",
        selected=selected,
        shown_run=selected.run,
        bloggers=bloggers,
        products=products,
        cells={(cell["blog_id"], cell["product"]): cell for cell in cells},
        least=min(scores, default=0),
        most=max(scores, default=1),
    )
