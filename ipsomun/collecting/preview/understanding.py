"""What is understood of a file: its kind, each column's field, and its first rows."""

import tempfile
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from crawlers.errors import InputError
from crawlers.files.glances import Glance
from crawlers.files.kinds.pages import may_be_page, page_kind
from crawlers.files.kinds.posts import fields_as_stored
from crawlers.files.recognising import kind_of
from crawlers.files.tables.archives import PlainFile, unpack
from crawlers.files.tables.columns import ColumnChoice, Schema, layout_key
from crawlers.files.tables.matching import Matcher
from crawlers.files.tables.sheets import Sheet
from crawlers.notes import Note
from ipsomun.collecting.column_choices import remembered_choices
from ipsomun.collecting.import_reports import ImportReport
from ipsomun.collecting.imports import KINDS, import_files, reader_of
from ipsomun.messages.wording import Wording
from ipsomun.workspace import Workspace
from scoring.text.normalise import storable

SHOWN_ROWS = 3
SHOWN_CHARACTERS = 80
SHOWN_MEMBERS = 20
_NO_FIELDS = Matcher(Schema([]), {})
_OF_ENCODING = ("files.file.undecoded", "files.file.no_encoding", "files.json.invalid")


@dataclass(frozen=True)
class Reading:
    """What the user says of one file. Whatever is left out is worked out."""

    kind: str | None = None
    product: str | None = None
    post: str | None = None
    encoding: str | None = None
    date_order: str | None = None
    is_headerless: bool = False
    columns: Mapping[str, str] = field(default_factory=dict)
    choices: Sequence[ColumnChoice] = ()


class Column(NamedTuple):
    label: str | Note
    field: str | None
    cells: list[str]
    """Those of the first rows, cut short."""


@dataclass(frozen=True)
class Table:
    layout: str
    worksheet: str | None
    columns: list[Column]
    row_numbers: list[int]
    fields: list[str]
    """Those that a column can be given."""
    is_in_doubt: bool = False

    @classmethod
    def of(
        cls, sheet: Sheet, fields: Sequence[str], is_in_doubt: bool = False, kind: str | None = None
    ) -> "Table":
        rows = sheet.sample[:SHOWN_ROWS]
        positions = fields_as_stored(sheet) if kind == "posts" else sheet.columns.positions
        held = {place: name for name, place in positions.items()}
        columns = [
            Column(_label(sheet, place), held.get(place), [_cut(row.cells[place]) for row in rows])
            for place in range(len(sheet.header))
        ]
        offered = list(dict.fromkeys([*fields, *held.values()]))
        numbers = [row.number for row in rows]
        return cls(layout_key(sheet.header), sheet.worksheet, columns, numbers, offered, is_in_doubt)


@dataclass
class Understood:
    path: Path
    reading: Reading
    """With its kind, unless that could not be worked out."""
    tables: list[Table] = field(default_factory=list)
    reports: list[ImportReport] = field(default_factory=list)
    """One for each file of an archive."""
    is_hopeless: bool = False
    """No choice would make it readable."""

    @property
    def is_importable(self) -> bool:
        return any(report.read > report.rejected for report in self.reports)


def import_as_understood(
    workspace: Workspace,
    files: Sequence[tuple[Path, Reading]],
    wording: Wording | None = None,
    user: str | None = None,
    dry_run: bool = False,
) -> list[Understood]:
    """Each file by its own reading. A `dry_run` stores nothing, and counts each after those before it."""
    understood = [
        _understand(workspace, path, reading) if dry_run or not reading.kind else Understood(path, reading)
        for path, reading in files
    ]
    with workspace.rehearsed() if dry_run else nullcontext(workspace) as target:
        for each in understood:
            if (said := each.reading).kind and not each.is_hopeless:
                options = said.product, said.columns, said.encoding, said.date_order, wording, user
                each.reports = import_files(
                    target,
                    said.kind,
                    [each.path],
                    *options,
                    post=said.post,
                    choices=said.choices,
                    is_headerless=said.is_headerless,
                )
    return understood


def _understand(workspace: Workspace, path: Path, reading: Reading) -> Understood:
    understood = Understood(path, reading)
    refusals = []
    with tempfile.TemporaryDirectory() as scratch:
        try:
            files = unpack(path, Path(scratch))
        except InputError as error:
            return Understood(
                path, reading, [], [ImportReport(str(path), error=error.note)], is_hopeless=True
            )
        for file in files[:SHOWN_MEMBERS]:
            try:
                _look_at(workspace, file, Path(scratch), understood)
            except InputError as error:
                refusals.append(error.note)
    if not understood.reading.kind:
        understood.reports = [ImportReport(str(path), error=[*refusals, Note("files.preview.which_kind")][0])]
        understood.is_hopeless = bool(refusals) and refusals[0]["code"] not in _OF_ENCODING
    return understood


def _look_at(workspace: Workspace, file: PlainFile, scratch: Path, understood: Understood) -> None:
    reading = understood.reading
    if may_be_page(file) and (kind := page_kind(file, reading.encoding)):
        understood.reading = replace(reading, kind=reading.kind or kind)
        return
    matchers = {
        kind: _matcher(workspace, kind, reading) for kind in ([reading.kind] if reading.kind else KINDS)
    }
    glance = Glance.at(
        file, reading.encoding, lambda cells: max(each.score(cells) for each in matchers.values()), scratch
    )
    if not (kind := reading.kind or kind_of(glance, matchers)):
        understood.tables += [Table.of(sheet, []) for sheet in glance.sheets(_NO_FIELDS)[:1]]
        return
    understood.reading = replace(reading, kind=kind)
    matcher = _matcher(workspace, kind, understood.reading)
    for sheet in glance.sheets(matcher):
        doubts = matcher.proposal(sheet.header, [row.cells for row in sheet.sample])[1]
        table = Table.of(sheet, [each.name for each in matcher.schema.fields], bool(doubts), kind)
        if table.layout not in [shown.layout for shown in understood.tables]:
            understood.tables.append(table)


def _matcher(workspace: Workspace, kind: str, reading: Reading) -> Matcher:
    said = reading if reading.kind else Reading(is_headerless=reading.is_headerless)
    choices = [*said.choices, *remembered_choices(workspace.warehouse, kind)]
    return Matcher(reader_of(kind, said.post).schema, said.columns, choices, said.is_headerless)


def _label(sheet: Sheet, place: int) -> str | Note:
    label = sheet.columns.label(place) or Note("files.column.number", number=place + 1)
    return storable(label) if isinstance(label, str) else label


def _cut(cell: str) -> str:
    text = " ".join(storable(cell[: 4 * SHOWN_CHARACTERS]).replace("\u200b", " ").split())
    return text if len(text) <= SHOWN_CHARACTERS else text[: SHOWN_CHARACTERS - 1] + "…"
