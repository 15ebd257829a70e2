"""`ipsomun campaign`: from the applicants to a frozen list."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ipsomun.cli.campaigns.options import (
    Blogger,
    ColumnOption,
    CrawlOption,
    EncodingOption,
    LanguageOption,
    Name,
    OutOption,
    check_target,
    save_campaign,
    save_workbook,
    worded,
    workbook_wording,
)
from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows
from ipsomun.errors import UserError
from ipsomun.messages.language import terminal_wording

if TYPE_CHECKING:
    from ipsomun.workspace import Workspace

app = typer.Typer()

APPLICANTS = ("row_number", "blog_id", "state_text", "score", "basis", "daily_visitors", "fee", "flags")
SHORTLIST = ("decision", "place", "blog_id", "score", "daily_visitors", "cost", "why_text")
LINKS = ("place", "blog_id", "role", "score", "cost", "coupon", "link")
Bloggers = Annotated[list[str], typer.Argument(metavar="BLOGGER...", help="Blog ids or addresses.")]
UndoOption = Annotated[bool, typer.Option("--undo", help="Take it back.")]


@app.command()
def applicants(
    name: Name,
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="The sheet, as it is.")] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Drop applicants that it does not list.")
    ] = False,
    crawl: CrawlOption = True,
    column: ColumnOption = None,
    encoding: EncodingOption = None,
    out: OutOption = None,
    language: LanguageOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Load an applicant sheet, vet its bloggers now, and write it back with columns added.

    The copy goes beside FILE, or to --out. Without FILE, show the applicants. Fields for --column: blog, fee.
    """
    from ipsomun.campaigns.choosing.applicants import load_applicants
    from ipsomun.collecting.imports import chosen_columns

    workspace = open_workspace()
    if file:
        from ipsomun.campaigns.choosing.vetting import vet_applicants

        check_target(out, file)
        loaded = load_applicants(workspace, name, file, chosen_columns(column), encoding, replace)
        for remark in loaded.notes:
            note("campaigns.command.of_file", file=file.name, note=remark)
        vet_applicants(workspace, name, crawl=crawl)
    elif out:
        raise UserError("campaigns.command.out_needs_sheet")
    _print_applicants(workspace, name, output)
    if file:
        sheet(name, file, column, encoding, out, language)


@app.command()
def pick(name: Name, bloggers: Bloggers) -> None:
    """Add bloggers from a search or a ranking as applicants. No later sheet takes them out."""
    from ipsomun.campaigns.choosing.applicants import pick_applicants

    note("campaigns.command.picked", count=pick_applicants(open_workspace(), name, bloggers), name=name)


@app.command()
def vet(
    name: Name,
    crawl: CrawlOption = True,
    language: LanguageOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Crawl and score the applicants again."""
    from ipsomun.campaigns.choosing.vetting import vet_applicants

    workspace = open_workspace()
    vet_applicants(workspace, name, crawl=crawl)
    _print_applicants(workspace, name, output)


@app.command()
def sheet(
    name: Name,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The applicant sheet.")],
    column: ColumnOption = None,
    encoding: EncodingOption = None,
    out: OutOption = None,
    language: LanguageOption = None,
) -> None:
    """Write a copy of your applicant sheet with today's scores, decisions and links added."""
    from ipsomun.campaigns.workbooks import annotated_sheet
    from ipsomun.collecting.imports import chosen_columns

    check_target(out, file)
    workspace, columns = open_workspace(), chosen_columns(column)
    content = annotated_sheet(workspace, name, file, workbook_wording(language), columns, encoding)
    try:
        save_workbook(out or _unused_name(file), content)
    except UserError as error:
        if out:
            raise
        note("campaigns.command.no_copy", cause=error.note)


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
    from ipsomun.campaigns.choosing.applicants import set_fee

    set_fee(open_workspace(), name, blogger, won)
    note("campaigns.command.fee_set", blogger=blogger)


@app.command()
def shortlist(
    name: Name,
    extra: Annotated[str, typer.Option(metavar="WON", help="Say what this much more would buy.")] = "300000",
    out: OutOption = None,
    language: LanguageOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show the best set under the budget, the reserves in order, and why each other was left out."""
    from crawlers.values import parse_count
    from ipsomun.campaigns.choosing.shortlists import shortlist

    workspace = open_workspace()
    drawn = shortlist(workspace, name, parse_count(extra) or 0)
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
    from ipsomun.campaigns.progress import member_rows

    workspace = open_workspace()
    if not (rows := member_rows(workspace, name)):
        raise UserError("campaigns.shortlist.not_frozen", name=name)
    print_rows(worded(rows), output, (*LINKS, "nickname", "daily_visitors", "invitation"), brief=LINKS)
    if not any(row["link"] for row in rows):
        note("campaigns.command.no_links")
    save_campaign(workspace, name, out, language)


def _choose(name: str, bloggers: list[str], choice: Literal["pin", "ban"] | None) -> None:
    from ipsomun.campaigns.choosing.applicants import choose

    workspace = open_workspace()
    for blogger in bloggers:
        choose(workspace, name, blogger, choice)
        note(f"campaigns.command.choice.{choice or 'undo'}", blogger=blogger)


def _print_applicants(workspace: "Workspace", name: str, output: Format) -> None:
    """Each row of the latest sheet, then the applicants from earlier ones."""
    from ipsomun.campaigns.choosing.applicants import applicant_rows, sheet_rows

    known = {row["blog_id"]: row for row in worded(applicant_rows(workspace, name))}
    rows = [
        row if row["state"] == "duplicate" else row | known.pop(row["blog_id"], {})
        for row in worded(sheet_rows(workspace, name))
    ]
    rows += [row | {"row_number": None} for row in known.values()]
    print_rows(rows, output, None if rows else APPLICANTS, brief=APPLICANTS)
    counts = Counter(row["state"] for row in rows)
    say = terminal_wording()
    codes = {state: f"campaigns.state.{state}" for state in counts} | {
        "duplicate": "campaigns.applicants.duplicate"
    }
    note(
        "campaigns.command.rows",
        count=len(rows),
        states=[f"{say(codes[state])} {count}" for state, count in counts.most_common()],
    )


def _unused_name(file: Path) -> Path:
    """An earlier copy may hold the user's notes by now."""
    path, number = file.with_name(f"{file.stem}-vetted.xlsx"), 1
    while path.exists():
        number += 1
        path = file.with_name(f"{file.stem}-vetted-{number}.xlsx")
    return path
