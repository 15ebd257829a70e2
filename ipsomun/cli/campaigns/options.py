"""What the `ipsomun campaign` commands share."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ipsomun.cli.common import note
from ipsomun.errors import UserError
from ipsomun.messages.language import override_language, terminal_wording
from ipsomun.messages.system_faults import system_fault
from ipsomun.messages.wording import Wording
from ipsomun.reports.tabular import check_folder

if TYPE_CHECKING:
    from ipsomun.collecting.preview.understanding import Reading
    from ipsomun.workspace import Workspace


class Language(StrEnum):
    EN = "en"
    KO = "ko"


Name = Annotated[str, typer.Argument(metavar="NAME", help="The campaign.")]
Blogger = Annotated[str, typer.Argument(metavar="BLOGGER", help="A blog's id or address.")]
Bloggers = Annotated[list[str], typer.Argument(metavar="BLOGGER...", help="Blog ids or addresses.")]
UndoOption = Annotated[bool, typer.Option("--undo", help="Take it back.")]
DryRunOption = Annotated[bool, typer.Option("--dry-run", help="Show what would happen; store nothing.")]
LanguageOption = Annotated[
    Language | None,
    typer.Option(
        "--language",
        callback=override_language,
        help="By default the setting on screen, and Korean in workbooks.",
    ),
]
OutOption = Annotated[Path | None, typer.Option("--out", metavar="FILE.xlsx", help="Write a workbook here.")]
PaperOption = Annotated[
    Path | None, typer.Option("--out", metavar="FILE.html", help="Write a page to print or to mail here.")
]
ColumnOption = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="FIELD=HEADER", help="A field's column. Can be repeated."),
]
EncodingOption = Annotated[
    str | None, typer.Option("--encoding", metavar="E", help="Such as utf-8 or cp949.")
]
CrawlOption = Annotated[bool, typer.Option("--crawl/--no-crawl", help="Without a crawl, use what is stored.")]


def worded(rows: Iterable[Mapping[str, object]]) -> list[dict[str, Any]]:
    from ipsomun.campaigns.notes import in_words

    wording = terminal_wording()
    return [in_words(row, wording) for row in rows]


def file_reading(columns: list[str] | None, encoding: str | None, date_order: str | None = None) -> "Reading":
    from ipsomun.collecting.imports import chosen_columns
    from ipsomun.collecting.preview.understanding import Reading

    return Reading(encoding=encoding, date_order=date_order, columns=chosen_columns(columns))


def workbook_wording(language: Language | None) -> Wording:
    return Wording(language or Language.KO)


def check_target(path: Path | None, *inputs: Path, suffix: str = ".xlsx") -> None:
    if path is None:
        return
    if path.suffix.lower() != suffix:
        if suffix == ".html":
            raise UserError("papers.not_html", path=str(path))
        raise UserError("campaigns.command.not_xlsx", path=str(path))
    check_folder(path)
    if path.resolve() in (each.resolve() for each in inputs):
        raise UserError("campaigns.command.would_overwrite", path=str(path))


def save_workbook(path: Path, content: bytes) -> None:
    check_target(path)
    save_file(path, content)


def save_file(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise UserError("campaigns.command.cannot_write", path=str(path), cause=system_fault(error)) from None
    note("common.wrote", path=str(path))


def save_campaign(workspace: "Workspace", name: str, out: Path | None, language: Language | None) -> None:
    if out:
        from ipsomun.campaigns.workbooks import campaign_workbook

        save_workbook(out, campaign_workbook(workspace, name, workbook_wording(language)))
