"""The product and the method that a page is about."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends

from ipsomun.errors import UserError
from ipsomun.operations.freshness import CONSUMERS, published_runs
from ipsomun.products.choices import product_choices, product_named
from ipsomun.ranking.records import Line
from ipsomun.warehouse.tables.runs import Run
from ipsomun.web.forms import Text
from ipsomun.web.rendering import CurrentPage


@dataclass(frozen=True)
class Selection:
    product: str
    """Empty where there is no product."""
    products: list[str]
    method: str
    methods: list[str]
    run: Run | None

    @property
    def is_ranked(self) -> bool:
        return bool(self.run and self.product)

    def dated(self, lines: Sequence[Line]) -> Run | None:
        """The run, with the date of the product's own data."""
        return self.run and {**self.run, "as_of": lines[0]["as_of"] if lines else None}


def selection(page: CurrentPage, product: Text = "", method: Text = "") -> Selection:
    """What the address leaves unsaid is what the visitor chose last."""
    workspace, last = page.workspace, page.memory.selection
    runs = {name: run for name, run in published_runs(workspace).items() if name != CONSUMERS}
    wanted = (method, last.get("method", ""), workspace.settings.ranking.method, *runs)
    method = next((name for name in wanted if name in runs), "")
    run = runs.get(method)
    choices = product_choices(workspace, run["run_id"] if run else None)
    names = [row["name"] for row in sorted(choices, key=lambda row: (not row["is_watched"], row["name"]))]
    if product and product not in names:
        product = product_named(workspace, product)["name"]
    if not product and "product" in last:
        with suppress(UserError):  # It was removed since.
            product = product_named(workspace, last["product"])["name"]
    if product or "method" in page.request.query_params:
        page.memory.keep_selection(product, method)
    return Selection(product or (choices[0]["name"] if choices else ""), names, method, list(runs), run)


Selected = Annotated[Selection, Depends(selection)]
