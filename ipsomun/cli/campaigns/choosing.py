"""`ipsomun campaign`: from the applicants to a frozen list."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ipsomun.cli.campaigns.options import (
    Blogger,
    ColumnOption,
    CrawlOption,
    EncodingOption,
    LanguageOption,
    Name,
    OutOption,
    as_texts,
    check_target,
    save_workbook,
)
from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows
from ipsomun.errors import UserError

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
    from ipsomun.campaigns.applicants import load_applicants
    from ipsomun.collecting.imports import chosen_columns

    workspace = open_workspace()
    if file:
        from ipsomun.campaigns.vetting import vet_applicants

        check_target(out, file)
        loaded = load_applicants(workspace, name, file, chosen_columns(column), encoding, replace)
        for text in loaded["notes"]:
            note(f"{file.name}: {text}")
        vet_applicants(workspace, name, crawl=crawl)
    elif out:
        raise UserError("--out needs the sheet, since no copy of it is kept. Give FILE too.")
    _print_applicants(workspace, name, language or "en", output)
    if file:
        sheet(name, file, column, encoding, out, language)


@app.command()
def vet(
    name: Name,
    crawl: CrawlOption = True,
    language: LanguageOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Crawl and score the applicants again."""
    from ipsomun.campaigns.vetting import vet_applicants

    workspace = open_workspace()
    vet_applicants(workspace, name, crawl=crawl)
    _print_applicants(workspace, name, language or "en", output)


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
    from ipsomun.campaigns.own_sheet import annotated_sheet
    from ipsomun.collecting.imports import chosen_columns

    check_target(out, file)
    workspace, columns = open_workspace(), chosen_columns(column)
    content = annotated_sheet(workspace, name, file, language or "ko", columns, encoding)
    try:
        save_workbook(out or _unused_name(file), lambda: content)
    except UserError as error:
        if out:
            raise
        note(f"No copy of the sheet was written. {error}")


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
    from ipsomun.campaigns.applicants import set_fee

    set_fee(open_workspace(), name, blogger, won)
    note(f"Set the fee of {blogger}.")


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
    from ipsomun.campaigns.shortlists import shortlist

    workspace = open_workspace()
    drawn = shortlist(workspace, name, language or "en", parse_count(extra) or 0)
    if drawn["problem"]:
        raise UserError(drawn["problem"])
    if not drawn["rows"]:
        raise UserError(f"{name} has no applicants. Load their sheet with `ipsomun campaign applicants`.")
    print_rows(as_texts(drawn["rows"], "reasons", "flags"), output, brief=SHORTLIST)
    note(
        "Chosen: {chosen_count}, for ₩{cost:,} of ₩{budget:,}. Total score: {total_score:.3f}.".format_map(
            drawn
        )
    )
    if drawn["more"]:
        note(drawn["more"]["text"])
    _save(workspace, name, out, language)


@app.command()
def freeze(
    name: Name, out: OutOption = None, language: LanguageOption = None, output: FormatOption = Format.TABLE
) -> None:
    """Approve the shortlist, keep its scores, and issue each blogger a tracking link."""
    from ipsomun.campaigns.members import freeze

    check_target(out)
    freeze(open_workspace(), name)
    links(name, out, language, output)


@app.command()
def unfreeze(name: Name) -> None:
    """Go back to the shortlist, as long as no post is up."""
    from ipsomun.campaigns.members import unfreeze

    unfreeze(open_workspace(), name)
    note(f"The list of {name} is open again.")


@app.command()
def links(
    name: Name, out: OutOption = None, language: LanguageOption = None, output: FormatOption = Format.TABLE
) -> None:
    """Show the frozen list with its links and coupon codes. Other formats add a message for each blogger."""
    from ipsomun.campaigns.progress import member_rows

    workspace = open_workspace()
    if not (rows := member_rows(workspace, name, language or "en")):
        raise UserError(f"The list of {name} is not frozen yet. Approve it with `ipsomun campaign freeze`.")
    print_rows(rows, output, (*LINKS, "nickname", "daily_visitors", "invitation"), brief=LINKS)
    if not any(row["link"] for row in rows):
        note("No links were issued. `ipsomun campaign edit NAME --shop-url URL` issues them.")
    _save(workspace, name, out, language)


def _choose(name: str, bloggers: list[str], choice: str | None) -> None:
    from ipsomun.campaigns.applicants import choose

    workspace = open_workspace()
    for blogger in bloggers:
        choose(workspace, name, blogger, choice)
        note(f"{blogger}: {({'pin': 'pinned', 'ban': 'banned'}).get(choice or '', 'left to the score')}")


def _print_applicants(workspace: "Workspace", name: str, language: str, output: Format) -> None:
    """Each row of the latest sheet, then the applicants from earlier ones."""
    from ipsomun.campaigns.applicants import applicant_rows, sheet_rows

    known = {
        row["blog_id"]: row for row in as_texts(applicant_rows(workspace, name, language), "reasons", "flags")
    }
    rows: list[dict[str, Any]] = [
        row if row["state"] == "duplicate" else row | known.pop(row["blog_id"], {})
        for row in sheet_rows(workspace, name, language)
    ]
    rows += [row | {"row_number": None} for row in known.values()]
    print_rows(rows, output, None if rows else APPLICANTS, brief=APPLICANTS)
    counts = Counter(row["state"] for row in rows)
    note(f"Rows: {len(rows)}. " + ", ".join(f"{state} {count}" for state, count in counts.most_common()))


def _save(workspace: "Workspace", name: str, out: Path | None, language: str | None) -> None:
    if out:
        from ipsomun.campaigns.workbooks import campaign_workbook

        save_workbook(out, lambda: campaign_workbook(workspace, name, language or "ko"))


def _unused_name(file: Path) -> Path:
    """An earlier copy may hold the user's notes by now."""
    path, number = file.with_name(f"{file.stem}-vetted.xlsx"), 1
    while path.exists():
        number += 1
        path = file.with_name(f"{file.stem}-vetted-{number}.xlsx")
    return path
