"""What the `ipsomun campaign` commands share."""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from ipsomun.cli.common import note
from ipsomun.errors import UserError


class Language(StrEnum):
    EN = "en"
    KO = "ko"


Name = Annotated[str, typer.Argument(metavar="NAME", help="The campaign.")]
Blogger = Annotated[str, typer.Argument(metavar="BLOGGER", help="A blog's id or address.")]
LanguageOption = Annotated[
    Language | None, typer.Option("--language", help="By default English on screen and Korean in workbooks.")
]
OutOption = Annotated[Path | None, typer.Option("--out", metavar="FILE.xlsx", help="Write a workbook here.")]
ColumnOption = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="FIELD=HEADER", help="A field's column. Can be repeated."),
]
EncodingOption = Annotated[
    str | None, typer.Option("--encoding", metavar="E", help="Such as utf-8 or cp949.")
]
CrawlOption = Annotated[bool, typer.Option("--crawl/--no-crawl", help="Without a crawl, use what is stored.")]


def as_texts(rows: list[dict[str, Any]], *names: str) -> list[dict[str, Any]]:
    """The rows, with each named list of notes as its sentences."""
    return [row | {name: [each["text"] for each in row[name]] for name in names} for row in rows]


def check_target(path: Path | None, *inputs: Path) -> None:
    if path is None:
        return
    if path.suffix.lower() != ".xlsx":
        raise UserError(f"--out writes a workbook: end {path} in .xlsx. For CSV, use --format csv.")
    if not path.parent.is_dir():
        raise UserError(f"The folder {path.parent} does not exist. Make it, or choose another.")
    if path.resolve() in (each.resolve() for each in inputs):
        raise UserError(f"--out would overwrite {path}, which is being read. Choose another name.")


def save_workbook(path: Path, make: Callable[[], bytes]) -> None:
    check_target(path)
    content = make()
    try:
        path.write_bytes(content)
    except OSError as error:
        raise UserError(
            f"Cannot write {path}: {error.strerror}. Close it in Excel, or give another --out."
        ) from None
    note(f"Wrote {path}")
