"""`ipsomun crawl`."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Annotated

import typer

from crawlers.records.crawl import CrawlReport, Outcome
from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows
from ipsomun.errors import UserError
from ipsomun.messages.language import terminal_wording

app = typer.Typer()
group = typer.Typer(no_args_is_help=True, help="Crawl now, by the rules of robots.txt and at a polite pace.")
app.add_typer(group, name="crawl")

BRIEF = ("source", "target", "outcome", "request_count", "record_count", "detail")


@group.command()
def blogs(
    products: Annotated[
        list[str] | None, typer.Argument(metavar="[PRODUCT]...", help="By default, every watched product.")
    ] = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Search Naver Blog for a product, and fetch the posts and bloggers that are new."""
    from ipsomun.collecting.crawl_blogs import crawl_products

    if not (reports := crawl_products(open_workspace(), products or None)):
        raise UserError("collecting.crawl.no_product")
    show_reports(reports, output)


@group.command()
def blogger(
    addresses: Annotated[
        list[str], typer.Argument(metavar="ID...", help="A blog's id, or any address of the blog or a post.")
    ],
    max_posts: Annotated[int | None, typer.Option(min=0, help="Read only the latest posts.")] = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Fetch every post of these bloggers, with their visitors and neighbours."""
    from ipsomun.collecting.crawl_blogs import crawl_bloggers

    if not (reports := crawl_bloggers(open_workspace(), addresses, max_posts=max_posts)):
        raise UserError("collecting.crawl.forgotten")
    show_reports(reports, output)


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
    from ipsomun.collecting.crawl_reviews import crawl_reviews, watched_pages

    workspace = open_workspace()
    if not (reports := crawl_reviews(workspace, urls or watched_pages(workspace), stars or ())):
        raise UserError("collecting.crawl.no_address")
    show_reports(reports, output)


def show_reports(reports: Sequence[CrawlReport], output: Format) -> None:
    """Print how each source ended, say what was not read, and fail if that is everything."""
    from ipsomun.collecting.source_health import what_was_not_read

    say = terminal_wording()
    rows = [asdict(replace(report, detail=None)) | {"detail": say(report.detail)} for report in reports]
    print_rows(rows, output, brief=BRIEF)
    unread = what_was_not_read(reports)
    if unread and not any(report.record_count or report.outcome == Outcome.FINISHED for report in reports):
        raise UserError("collecting.crawl.nothing_read", causes=unread)
    for statement in unread:
        note("collecting.crawl.partly_read", cause=statement)
