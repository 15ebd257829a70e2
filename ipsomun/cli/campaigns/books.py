"""`ipsomun campaign`: changes to a frozen list, and what has gone out."""

from typing import Annotated

import typer

from ipsomun.cli.campaigns.options import (
    Blogger,
    Bloggers,
    LanguageOption,
    Name,
    UndoOption,
    worded,
)
from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows

app = typer.Typer()

DayOption = Annotated[str, typer.Option("--on", metavar="DATE", help="Else now.")]


@app.command()
def drop(
    name: Name,
    blogger: Blogger,
    replacement: Annotated[
        str | None, typer.Option("--with", metavar="BLOGGER", help="Who takes over.")
    ] = None,
) -> None:
    """Replace one drop-out with the first reserve whom the budget allows. Nobody else moves."""
    from ipsomun.campaigns.books.members import drop_out

    if hired := drop_out(open_workspace(), name, blogger, replacement):
        print(hired)
        note("campaigns.command.replaced", blogger=hired)
    else:
        note("campaigns.command.not_replaced")


@app.command()
def hire(name: Name, blogger: Blogger) -> None:
    """Add an applicant to a frozen list that has a place and the money."""
    from ipsomun.campaigns.books.members import hire

    note("campaigns.command.hired", blogger=hire(open_workspace(), name, blogger))


@app.command()
def coupon(
    name: Name,
    blogger: Blogger,
    code: Annotated[str, typer.Argument(metavar="CODE")],
    move: Annotated[
        bool, typer.Option("--move", help="Take it from another blogger, with its orders.")
    ] = False,
) -> None:
    """Record the coupon code that your shop issued for a blogger. Their earlier codes still count."""
    from ipsomun.campaigns.books.coupons import set_coupon

    set_coupon(open_workspace(), name, blogger, code, move=move)
    note("campaigns.command.coupon_set", blogger=blogger)


@app.command()
def shipped(name: Name, bloggers: Bloggers, day: DayOption = "", undo: UndoOption = False) -> None:
    """Record that the product went out. It then counts as spent even if they drop out."""
    from ipsomun.campaigns.books.deliveries import mark_shipped

    mark_shipped(open_workspace(), name, bloggers, day, undo=undo)
    note("campaigns.command.recorded")


@app.command()
def paid(
    name: Name,
    bloggers: Bloggers,
    total: Annotated[str, typer.Option(metavar="WON", help="What each has had in all; else the fee.")] = "",
    day: DayOption = "",
) -> None:
    """Record that fees were paid. A lower --total corrects an earlier record."""
    from ipsomun.campaigns.books.deliveries import mark_paid

    for blog_id, won in mark_paid(open_workspace(), name, bloggers, total, day).items():
        note("campaigns.command.paid", blogger=blog_id, won=won)


@app.command()
def events(
    name: Name,
    blogger: Annotated[str | None, typer.Argument(metavar="[BLOGGER]", help="Only this one's.")] = None,
    language: LanguageOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show everything that has happened in a campaign, in the order in which it was recorded."""
    from ipsomun.campaigns.progress import event_rows

    brief = ("at", "blog_id", "event", "event_text")
    print_rows(worded(event_rows(open_workspace(), name, blogger)), output, (*brief, "detail"), brief=brief)
