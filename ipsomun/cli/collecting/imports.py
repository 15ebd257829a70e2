"""`ipsomun import`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows
from ipsomun.errors import UserError
from ipsomun.messages.language import terminal_wording
from ipsomun.messages.wording import Message
from scoring.notes import Note

if TYPE_CHECKING:
    from ipsomun.collecting.import_reports import ImportReport

app = typer.Typer()

COUNTS = ("file", "read", "added", "updated", "unchanged", "rejected")
SHOWN_REJECTIONS = 3
KIND_HELP = "products, posts, comments, reviews, outcomes, brands, opinions or lexicon."
COLUMN_HELP = "The column of a field, by header or by number from 1. FIELD= reads none. Can be repeated."


@app.command("import")
def import_(
    kind: Annotated[str, typer.Argument(metavar="KIND", help=KIND_HELP)],
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Tables, or saved pages.")],
    product: Annotated[str | None, typer.Option(metavar="NAME", help="The product of every row.")] = None,
    column: Annotated[list[str] | None, typer.Option(metavar="FIELD=HEADER", help=COLUMN_HELP)] = None,
    encoding: Annotated[str | None, typer.Option(metavar="E", help="Such as utf-8 or cp949.")] = None,
    date_order: Annotated[str | None, typer.Option(metavar="dmy|mdy|ymd", help="Settles 01/02/2025.")] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would happen; store nothing.")
    ] = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """Import CSV, TSV, Excel, JSON, JSON Lines or Parquet files, compressed or not."""
    from ipsomun.collecting.imports import chosen_columns, import_files
    from ipsomun.products.merge_suggestions import merge_suggestions

    workspace = open_workspace()
    reports = import_files(
        workspace, kind, files, product, chosen_columns(column), encoding, date_order, dry_run=dry_run
    )
    if imported := [report for report in reports if report.read or not report.error]:
        say = terminal_wording()
        rows = [
            vars(report) | {"error": say(report.error) or None, "notes": [say(each) for each in report.notes]}
            for report in imported
        ]
        print_rows(
            rows,
            output,
            (*COUNTS, "rejected_file", "error", "notes", "import_id", "changed_values"),
            brief=(*COUNTS, "import_id"),
        )
    for report in imported:
        _explain(report)
    if dry_run:
        note("files.dry_run")
    elif kind in ("posts", "products") and imported:
        for name, others in merge_suggestions(workspace).items():
            command = shlex.join(["ipsomun", "product", "merge", *others, "--into", name])
            note("products.look_alike", name=name, others=others, command=command)
    failures = [
        Note("files.about", subject=report.file, cause=cause)
        for report in reports
        if (cause := _failure(report))
    ]
    if failures:
        raise UserError("files.failures", failures=failures)


def _explain(report: "ImportReport") -> None:
    name = Path(report.file).name
    for each in report.notes:
        note("files.about", subject=name, cause=each)
    for rejection in report.rejections[:SHOWN_REJECTIONS]:
        note("files.about_row", file=name, number=rejection.row, cause=rejection.reason)
    if report.rejected_file:
        note("files.rejected_file", file=name, path=str(report.rejected_file))


def _failure(report: "ImportReport") -> Message | None:
    if report.error and report.read:
        return Note("files.partly_read", cause=report.error, rows=report.read)
    if report.read and report.rejected == report.read:
        return Note("files.all_rejected", first=report.rejections[0].reason)
    return report.error
