"""`crawl reviews`."""

from typing import Annotated

import typer

from ipsomun.cli.commands.crawl import group, show_reports
from ipsomun.cli.common import Format, FormatOption, open_workspace
from ipsomun.errors import UserError

app = typer.Typer()


@group.command()
def reviews(
    urls: Annotated[
        list[str] | None, typer.Argument(metavar="[URL]...", help="By default, the watched products' pages.")
    ] = None,
    stars: Annotated[
        list[int] | None, typer.Option(min=1, max=5, help="Only reviews with this many. Can be repeated.")
    ] = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Fetch a product and its reviews from Coupang, Smart Store, Brand Store, Olive Young or Amazon."""
    from ipsomun.steps.crawl_reviews import crawl_reviews, watched_pages

    workspace = open_workspace()
    if not (reports := crawl_reviews(workspace, urls or watched_pages(workspace), stars or ())):
        raise UserError("Give a product's address, or watch one: `ipsomun product add NAME --shop-url URL`.")
    show_reports(reports, output)
