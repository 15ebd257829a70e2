"""`parse`."""

from pathlib import Path
from typing import Annotated

import typer

from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows
from ipsomun.errors import UserError

app = typer.Typer()

BRIEF = ("file", "kind", "blog_id", "log_no", "title", "posted_at", "name", "rating", "text", "detail")
FAILURES = ("unreadable", "not_understood")


@app.command()
def parse(
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="FILE...", help="Saved pages or replies.")
    ] = None,
    kept: Annotated[
        bool,
        typer.Option("--kept", help="Instead, read and store the pages that crawls could not understand."),
    ] = False,
    encoding: Annotated[str | None, typer.Option(help="The files' encoding, if not UTF-8 or CP949.")] = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show the records in saved pages. `import` stores them."""
    if kept == bool(files):
        raise UserError("Give either files or --kept.")
    if kept:
        from ipsomun.collecting.kept_pages import reparse_kept_pages

        if not (pages := reparse_kept_pages(open_workspace())):
            note("No page is kept.")
        print_rows(pages, output)
        return
    from ipsomun.collecting.saved_pages import parse_files

    rows = list(parse_files(files or (), encoding))
    print_rows(rows, output, brief=[name for name in BRIEF if any(row.get(name) for row in rows)])
    unreadable = [row for row in rows if row["kind"] == "unreadable"]
    if failed := unreadable or (rows if all(row["kind"] in FAILURES for row in rows) else []):
        raise UserError(" ".join(f"{row['file']}: {row['detail']}" for row in failed))
