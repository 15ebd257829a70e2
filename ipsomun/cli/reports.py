"""`ipsomun export`."""

from pathlib import Path
from typing import Annotated

import typer

from ipsomun.cli.common import Format, FormatOption, MethodOption, note, open_workspace, print_rows
from ipsomun.messages.language import terminal_wording

app = typer.Typer()


@app.command()
def export(
    view: Annotated[str, typer.Argument(help="posts, comments, bloggers, reviews, matrix, rankings, ...")],
    out: Annotated[Path | None, typer.Option(help="A .csv, .xlsx, .parquet or .jsonl file.")] = None,
    method: MethodOption = None,
    output: FormatOption = Format.CSV,
) -> None:
    """Write a view to stdout or to a file."""
    from ipsomun.reports.export import view_rows
    from ipsomun.reports.tabular import write_file

    is_for_excel = out is not None and out.suffix.lower() == ".xlsx"
    options = method and method.value, terminal_wording(), is_for_excel
    with view_rows(open_workspace(), view, *options) as (rows, columns):
        if out is None:
            print_rows(rows, output, columns)
        else:
            write_file(out, rows, columns)
            note("common.wrote", path=str(out))
