"""`ipsomun campaign`: the courier's sheet and the payout sheet."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ipsomun.cli.campaigns.options import (
    ColumnOption,
    EncodingOption,
    LanguageOption,
    Name,
    check_target,
    file_reading,
    save_workbook,
    workbook_wording,
)
from ipsomun.cli.common import note, open_workspace

if TYPE_CHECKING:
    from ipsomun.campaigns.papers.sheets import Joined

app = typer.Typer()

OwnFile = Annotated[Path, typer.Argument(metavar="FILE", help="Your own sheet, with a column of blogs.")]
Only = Annotated[list[str] | None, typer.Argument(metavar="[BLOGGER]...", help="Only these.")]
# It has no default, since the workspace must never hold such a sheet.
Target = Annotated[Path, typer.Option("--out", metavar="FILE.xlsx", help="Write the sheet here.")]


@app.command()
def courier(
    name: Name,
    file: OwnFile,
    out: Target,
    bloggers: Only = None,
    column: ColumnOption = None,
    encoding: EncodingOption = None,
    language: LanguageOption = None,
) -> None:
    """Write a courier's sheet of those not yet shipped to. Names and addresses are not stored."""
    from ipsomun.campaigns.papers.sheets import courier_sheet

    check_target(out, file)
    wording, reading = workbook_wording(language), file_reading(column, encoding)
    _save(courier_sheet(open_workspace(), name, file, wording, bloggers or (), reading), out, "shipped", name)


@app.command()
def payout(
    name: Name,
    file: OwnFile,
    out: Target,
    bloggers: Only = None,
    everyone: Annotated[bool, typer.Option("--all", help="Also those whose post is not in order.")] = False,
    column: ColumnOption = None,
    encoding: EncodingOption = None,
    language: LanguageOption = None,
) -> None:
    """Write a sheet of the fees that are due, with withholding or VAT. Accounts are not stored."""
    from ipsomun.campaigns.papers.sheets import payout_sheet

    check_target(out, file)
    wording, reading = workbook_wording(language), file_reading(column, encoding)
    joined = payout_sheet(open_workspace(), name, file, wording, bloggers or (), reading, everyone=everyone)
    _save(joined, out, "paid", name)


def _save(joined: "Joined", out: Path, record: str, name: str) -> None:
    save_workbook(out, joined.workbook)
    for each in joined.notes:
        note(each)
    note("papers.sending.next", arguments=shlex.join([record, name, *joined.blog_ids]))
