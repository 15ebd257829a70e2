"""`ipsomun campaign`: sales and the report."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ipsomun.cli.campaigns.options import (
    ColumnOption,
    DryRunOption,
    EncodingOption,
    LanguageOption,
    Name,
    OutOption,
    PaperOption,
    check_target,
    file_reading,
    save_campaign,
    save_file,
    worded,
    workbook_wording,
)
from ipsomun.cli.collecting.imports import import_
from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows
from ipsomun.errors import UserError
from ipsomun.messages.language import terminal_wording
from scoring.notes import Note

if TYPE_CHECKING:
    from ipsomun.workspace import Workspace

app = typer.Typer()

RESULTS = ("blog_id", "state", "cost", "clicks", "orders", "revenue")
RATES = ("conversion", "cost_per_order", "roas")


@app.command()
def sales(
    name: Name,
    files: Annotated[list[Path] | None, typer.Argument(metavar="FILE...", help="Exports or reports.")] = None,
    clear: Annotated[
        bool, typer.Option("--clear", help="First delete the campaign's earlier sales.")
    ] = False,
    column: ColumnOption = None,
    encoding: EncodingOption = None,
    date_order: Annotated[str | None, typer.Option(metavar="dmy|mdy|ymd", help="Settles 01/02/2025.")] = None,
    dry_run: DryRunOption = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """Import the shop's clicks and orders, or an agency's report, into this campaign."""
    from ipsomun.campaigns.briefs import get_campaign
    from ipsomun.campaigns.sales.importing import clear_sales, require_readable

    if not files and not clear:
        raise UserError("campaigns.command.name_files")
    if missing := [file for file in files or () if not file.is_file()]:
        raise UserError("campaigns.command.no_file", path=str(missing[0]))
    workspace = open_workspace()
    code = get_campaign(workspace, name).code
    if clear and files:
        reading = file_reading(column, encoding, date_order)
        require_readable(workspace, name, [(file, reading) for file in files])
    if clear:
        note("campaigns.command.cleared", count=clear_sales(workspace, name, dry_run=dry_run))
    if files:
        import_("outcomes", files, code, column, encoding, date_order, dry_run=dry_run, output=output)
    elif dry_run:
        note("files.dry_run")


@app.command()
def report(
    name: Name, out: OutOption = None, language: LanguageOption = None, output: FormatOption = Format.TABLE
) -> None:
    """Show cost per order, ROAS, conversion and whom to rehire, and write the workbook.

    It goes to reports/ in the workspace, or to --out.
    """
    from ipsomun.campaigns.sales.reports import report

    check_target(out)
    workspace = open_workspace()
    found = report(workspace, name)
    if not found.rows:
        raise UserError("campaigns.command.nobody_hired", name=name)
    if output == Format.TABLE:
        rows = worded(
            [
                *found.rows,
                {**found.totals, "blog_id": Note("campaigns.command.all"), "state": "", "advice": ""},
            ]
        )
        print_rows(
            [row | {rate: _with_interval(row, rate) for rate in RATES} for row in rows],
            output,
            (*RESULTS, *RATES, "advice"),
        )
        if found.unmatched:
            print_rows(
                worded(found.unmatched),
                output,
                ("subject", *RESULTS[3:], "reason_text"),
                title=terminal_wording()("campaigns.sheet.unmatched"),
            )
    else:
        print_rows(worded(found.rows), output)
        for row in found.unmatched:
            note("campaigns.command.not_counted", subject=row["subject"], reason=row["reason_text"])
    for remark in (found.comparison, *found.notes):
        note(remark)
    save_campaign(workspace, name, out or _in_reports(workspace, name, ".xlsx"), language)


@app.command()
def summary(name: Name, out: PaperOption = None, language: LanguageOption = None) -> None:
    """Write the report for a client or a boss: one page to print or to mail.

    It goes to reports/ in the workspace, or to --out.
    """
    from ipsomun.campaigns.papers.summaries import summarise
    from ipsomun.web.pages.campaigns.paper_files import summary_file

    check_target(out, suffix=".html")
    workspace = open_workspace()
    content = summary_file(summarise(workspace, name), workbook_wording(language))
    save_file(out or _in_reports(workspace, name, ".html"), content)


def _in_reports(workspace: "Workspace", name: str, suffix: str) -> Path:
    return workspace.folder("reports") / f"campaign-{re.sub(r'[^0-9A-Za-z가-힣]+', '-', name)[:60]}{suffix}"


def _with_interval(row: dict[str, float | None], rate: str) -> str | None:
    style = {"conversion": "{:.1%}", "cost_per_order": "₩{:,.0f}", "roas": "{:,.0%}"}[rate]
    value, low, high = (
        "?" if (figure := row[rate + end]) is None else style.format(figure) for end in ("", "_low", "_high")
    )
    if low == "?":
        return None if value == "?" else value
    code = "campaigns.command.over" if value == "?" else "campaigns.command.between"
    return terminal_wording()(code, value=value, low=low, high=high)
