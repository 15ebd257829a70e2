"""`ipsomun campaign`: from the shortlist to a frozen list."""

from typing import Annotated, Literal

import typer

from ipsomun.cli.campaigns.options import (
    Blogger,
    Bloggers,
    LanguageOption,
    Name,
    OutOption,
    UndoOption,
    check_target,
    save_campaign,
    worded,
)
from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows
from ipsomun.errors import UserError

app = typer.Typer()

SHORTLIST = ("decision", "place", "blog_id", "score", "daily_visitors", "cost", "why_text")
LINKS = ("place", "blog_id", "role", "score", "cost", "coupon", "link")


@app.command()
def pin(name: Name, bloggers: Bloggers, undo: UndoOption = False) -> None:
    """Put applicants on the shortlist whatever their score."""
    _choose(name, bloggers, None if undo else "pin")


@app.command()
def ban(name: Name, bloggers: Bloggers, undo: UndoOption = False) -> None:
    """Keep applicants off this campaign's shortlist."""
    _choose(name, bloggers, None if undo else "ban")


@app.command()
def fee(
    name: Name, blogger: Blogger, won: Annotated[str, typer.Argument(metavar="WON", help="Such as 5만원.")]
) -> None:
    """Set the fee that was agreed with one applicant."""
    from ipsomun.campaigns.books.fees import set_fees

    for remark in set_fees(open_workspace(), name, {blogger: won}):
        note(remark)


@app.command()
def shortlist(
    name: Name,
    extra: Annotated[str, typer.Option(metavar="WON", help="Say what this much more would buy.")] = "300000",
    out: OutOption = None,
    language: LanguageOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show the best set under the budget, the reserves in order, and why each other was left out."""
    from crawlers.money import parse_money
    from ipsomun.campaigns.choosing.shortlists import shortlist

    workspace = open_workspace()
    drawn = shortlist(workspace, name, money.won if (money := parse_money(extra)) else 0)
    if drawn.problem:
        raise UserError("common.sentences", notes=[drawn.problem])
    if not drawn.rows:
        raise UserError("campaigns.applicants.absent", name=name)
    print_rows(worded(drawn.rows), output, brief=SHORTLIST)
    note(
        "campaigns.command.chosen",
        count=drawn.chosen_count,
        cost=drawn.cost,
        budget=drawn.budget,
        score=drawn.total_score,
    )
    if drawn.more:
        note(drawn.more)
    save_campaign(workspace, name, out, language)


@app.command()
def freeze(
    name: Name, out: OutOption = None, language: LanguageOption = None, output: FormatOption = Format.TABLE
) -> None:
    """Approve the shortlist, keep its scores, and issue each blogger a tracking link."""
    from ipsomun.campaigns.books.members import freeze

    check_target(out)
    freeze(open_workspace(), name)
    links(name, out, language, output)


@app.command()
def unfreeze(name: Name) -> None:
    """Go back to the shortlist, as long as no post is up."""
    from ipsomun.campaigns.books.members import unfreeze

    unfreeze(open_workspace(), name)
    note("campaigns.command.unfrozen", name=name)


@app.command()
def links(
    name: Name, out: OutOption = None, language: LanguageOption = None, output: FormatOption = Format.TABLE
) -> None:
    """Show the frozen list with its links and coupon codes. Other formats add a message for each blogger."""
    from ipsomun.campaigns.briefs import get_campaign
    from ipsomun.campaigns.progress import member_rows

    workspace = open_workspace()
    get_campaign(workspace, name).require_frozen()
    rows = [row for row in member_rows(workspace, name) if row["role"] != "released"]
    print_rows(
        worded(rows),
        output,
        (*LINKS, "nickname", "daily_visitors", "invitation", "fee", "paid", "shipped_at"),
        brief=LINKS,
    )
    if not any(row["link"] for row in rows):
        note("campaigns.command.no_links")
    save_campaign(workspace, name, out, language)


def _choose(name: str, bloggers: list[str], choice: Literal["pin", "ban"] | None) -> None:
    from ipsomun.campaigns.choosing.applicants import choose

    workspace = open_workspace()
    for blogger in bloggers:
        choose(workspace, name, blogger, choice)
        note(f"campaigns.command.choice.{choice or 'undo'}", blogger=blogger)
