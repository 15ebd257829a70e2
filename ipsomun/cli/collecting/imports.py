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
    from ipsomun.collecting.preview.understanding import Column, Understood

app = typer.Typer()

AUTO = "auto"
COUNTS = ("file", "read", "added", "updated", "unchanged", "rejected")
SHOWN_REJECTIONS = 3
KIND_HELP = "products, posts, comments, reviews, outcomes, brands, opinions or lexicon. auto works it out."
COLUMN_HELP = "The column of a field, by header or by number from 1. FIELD= reads none. Can be repeated."


@app.command("import")
def import_(
    kind: Annotated[str, typer.Argument(metavar="KIND", help=KIND_HELP)],
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Tables, or saved pages.")],
    product: Annotated[str | None, typer.Option(metavar="NAME", help="The product of every row.")] = None,
    column: Annotated[list[str] | None, typer.Option(metavar="FIELD=HEADER", help=COLUMN_HELP)] = None,
    encoding: Annotated[str | None, typer.Option(metavar="E", help="Such as utf-8 or cp949.")] = None,
    date_order: Annotated[str | None, typer.Option(metavar="dmy|mdy|ymd", help="Settles 01/02/2025.")] = None,
    post: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="The post that the comments are of.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what is understood and would happen; store nothing.")
    ] = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """Import CSV, TSV, Excel, JSON, JSON Lines or Parquet files, compressed or not."""
    from ipsomun.collecting.imports import chosen_columns, reader_of
    from ipsomun.collecting.preview.understanding import Reading, import_as_understood
    from ipsomun.products.merge_suggestions import merge_suggestions

    if kind != AUTO:
        reader_of(kind, post)
    named = None if kind == AUTO else kind
    reading = Reading(named, product, post, encoding, date_order, columns=chosen_columns(column))
    workspace = open_workspace()
    understood = import_as_understood(workspace, [(path, reading) for path in files], dry_run=dry_run)
    reports = [report for file in understood for report in file.reports]
    if dry_run and output == Format.TABLE:
        for file in understood:
            _show_columns(file)
    if imported := [report for report in reports if report.read or not report.error]:
        rows = [_row(file, report) for file in understood for report in file.reports if report in imported]
        more = ("kind", "products", *(("columns", "first_rows") if dry_run else ()))
        brief = ("kind", "products") if dry_run else ("import_id",) if named else ("import_id", "kind")
        columns = (*COUNTS, "rejected_file", "error", "notes", "import_id", "changed_values", *more)
        print_rows(rows, output, columns, brief=(*COUNTS, *brief))
    for report in imported:
        _explain(report)
    if dry_run:
        note("files.dry_run")
    elif imported and any(file.reading.kind in ("posts", "products") for file in understood):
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


def _row(file: "Understood", report: "ImportReport") -> dict[str, object]:
    say = terminal_wording()
    row = vars(report) | {"error": say(report.error) or None, "notes": [say(each) for each in report.notes]}
    columns = file.tables[0].columns if file.tables else []
    return row | {
        "kind": file.reading.kind,
        "columns": [{"column": _label(column), "field": column.field} for column in columns],
        "first_rows": list(zip(*(column.cells for column in columns), strict=True)),
    }


def _show_columns(file: "Understood") -> None:
    for table in file.tables:
        rows = [
            {"column": _label(column), "field": column.field or "-"}
            | {f"row {number}": cell for number, cell in zip(table.row_numbers, column.cells, strict=True)}
            for column in table.columns
        ]
        print_rows(rows, Format.TABLE, title=" · ".join(filter(None, (file.path.name, table.worksheet))))


def _label(column: "Column") -> str:
    return column.label if isinstance(column.label, str) else terminal_wording()(column.label)


def _explain(report: "ImportReport") -> None:
    name = Path(report.file).name
    for each in [*report.notes, *report.changes]:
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
