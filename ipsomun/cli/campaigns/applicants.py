"""`ipsomun campaign`: applicants and invitations."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ipsomun.cli.campaigns.options import (
    Bloggers,
    ColumnOption,
    CrawlOption,
    DryRunOption,
    EncodingOption,
    LanguageOption,
    Name,
    OutOption,
    check_target,
    file_reading,
    save_workbook,
    worded,
    workbook_wording,
)
from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows, tell
from ipsomun.errors import UserError
from ipsomun.messages.language import terminal_wording

if TYPE_CHECKING:
    from ipsomun.workspace import Workspace

app = typer.Typer()

APPLICANTS = ("row_number", "blog_id", "state_text", "score", "basis", "daily_visitors", "fee", "flags")


@app.command()
def applicants(
    name: Name,
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="The sheet, as it is.")] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Drop applicants that it does not list.")
    ] = False,
    crawl: CrawlOption = True,
    dry_run: DryRunOption = False,
    column: ColumnOption = None,
    encoding: EncodingOption = None,
    out: OutOption = None,
    language: LanguageOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Load an applicant sheet, vet its bloggers now, and write it back with columns added.

    The copy goes beside FILE, or to --out. Without FILE, show the applicants. Fields for --column: blog, fee.
    """
    from ipsomun.campaigns.choosing.sheets import load_applicants

    workspace = open_workspace()
    if file:
        from ipsomun.campaigns.choosing.vetting import vet_applicants

        check_target(out, file)
        reading = file_reading(column, encoding)
        report, read = load_applicants(workspace, name, file, reading, replace, dry_run=dry_run)
        for remark in report.notes:
            note("campaigns.command.of_file", file=file.name, note=remark)
        if dry_run:
            rows = [vars(each) for each in read.applications]
            print_rows(rows, output, brief=("row_number", "blog_id", "problem", "fee", "is_fee_unclear"))
            note("files.dry_run")
            return
        note("campaigns.command.imported", number=str(report.import_id))
        vet_applicants(workspace, name, crawl=crawl)
    elif out:
        raise UserError("campaigns.command.out_needs_sheet")
    _print_applicants(workspace, name, output)
    if file:
        sheet(name, file, column, encoding, out, language)


@app.command()
def invite(
    name: Name,
    bloggers: Bloggers,
    fee: Annotated[str, typer.Option(metavar="WON", help="The fee to offer; else the default fee.")] = "",
    output: FormatOption = Format.TABLE,
) -> None:
    """Add bloggers from a search or a ranking, and write an offer to paste for each. Nothing is sent."""
    from ipsomun.campaigns.choosing.invitations import invite_bloggers

    offers = invite_bloggers(open_workspace(), name, bloggers, fee)
    columns = ("blog_id", "nickname", "fee")
    print_rows(offers, output, (*columns, "offer"), brief=columns)
    for row in offers if output == Format.TABLE else ():
        tell("campaigns.command.to_send", blogger=row["blog_id"], request=row["offer"])
    note("campaigns.command.invited", count=len(offers), name=name)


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
    from ipsomun.campaigns.choosing.own_sheet import annotated_sheet

    check_target(out, file)
    content = annotated_sheet(
        open_workspace(), name, file, workbook_wording(language), file_reading(column, encoding)
    )
    try:
        save_workbook(out or _unused_name(file), content)
    except UserError as error:
        if out:
            raise
        note("campaigns.command.no_copy", cause=error.note)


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
