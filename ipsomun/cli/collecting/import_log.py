"""`ipsomun imports`."""

from typing import Annotated

import typer

from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows, tell

app = typer.Typer()
group = typer.Typer(help="See earlier imports, and take one back.", no_args_is_help=True)
app.add_typer(group, name="imports")

BRIEF = ("import_id", "imported_at", "imported_by", "kind", "file", "state", "read", "added", "updated")


@group.command("list")
def list_(output: FormatOption = Format.TABLE) -> None:
    """Every imported file, newest first."""
    from ipsomun.collecting.import_log import Import, list_imports

    print_rows(list_imports(open_workspace()), output, list(Import.__annotations__), brief=BRIEF)


@group.command()
def undo(number: Annotated[int, typer.Argument(metavar="ID", help="As `imports list` shows it.")]) -> None:
    """Leave the warehouse as if an import had never been. What later imports and crawls brought stays."""
    from ipsomun.collecting.undo import is_read_by_consumers, undo_import

    entry, removed_products = undo_import(open_workspace(), number)
    tell("files.undo.done", number=str(number), file=entry["file"])
    if removed_products:
        note("files.undo.products", names=removed_products)
    if entry["kind"] != "applicants":
        note("files.undo.refresh" if is_read_by_consumers(entry) else "files.undo.rerun")
