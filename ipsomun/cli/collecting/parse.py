"""`parse`."""

from pathlib import Path
from typing import Annotated

import typer

from crawlers.notes import Note
from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows
from ipsomun.errors import UserError
from ipsomun.messages.language import terminal_wording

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
        raise UserError("collecting.parse.files_or_kept")
    say = terminal_wording()
    if kept:
        from ipsomun.collecting.kept_pages import reparse_kept_pages

        if not (pages := reparse_kept_pages(open_workspace())):
            note("collecting.parse.none_kept")
        print_rows([page._asdict() | {"detail": say(page.detail)} for page in pages], output)
        return
    from ipsomun.collecting.saved_pages import parse_files

    parsed = list(parse_files(files or (), encoding))
    rows = [
        {"file": str(file), "kind": kind} | ({"detail": say(detail)} if detail else {}) | fields
        for file, kind, fields, detail in parsed
    ]
    print_rows(rows, output, brief=[name for name in BRIEF if any(row.get(name) for row in rows)])
    unreadable = [row for row in parsed if row.kind == "unreadable"]
    if failed := unreadable or (parsed if all(row.kind in FAILURES for row in parsed) else []):
        causes = [Note("collecting.about", subject=str(row.file), cause=row.detail) for row in failed]
        raise UserError("common.sentences", notes=causes)
