"""A preview's menus, one for each column, and what a person chose in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from starlette.datastructures import FormData

from crawlers.files.tables.columns import ColumnChoice, field_words
from crawlers.notes import Note
from ipsomun.collecting.preview.understanding import Table, Understood
from ipsomun.web.refusal import Refusal
from scoring.text.normalise import storable

# The server reads at most 1,000 fields of a form.
MOST_MENUS = 500


class Menus(NamedTuple):
    """Those of one table."""

    number: int
    table: Table
    width: int
    state: str
    displaced: list[Note]


@dataclass(frozen=True)
class PostedMenus:
    kind: str
    layout: str
    was_chosen: bool
    shown: list[str]
    now: list[str]

    @property
    def is_a_choice(self) -> bool:
        return self.was_chosen or self.now != self.shown

    @property
    def changed(self) -> list[tuple[str, int]]:
        return [(name, place) for place, name in enumerate(self.now) if name and name != self.shown[place]]

    @property
    def choice(self) -> ColumnChoice:
        """A field that is given to another column leaves its earlier one."""
        positions = {name: place for place, name in enumerate(self.now) if name}
        return ColumnChoice(self.layout, positions | dict(self.changed))

    def displaced(self, table: Table) -> list[Note]:
        positions = self.choice.positions
        return [
            Note("files.preview.displaced", column=column.label, field=field_words(name))
            for place, (name, column) in enumerate(zip(self.now, table.columns, strict=False))
            if name in table.fields and positions[name] != place
        ]


def column_menus(files: Sequence[Understood], posted: Sequence[PostedMenus]) -> list[list[Menus]]:
    """Each file's tables. Files of one layout share their menus, which stand under the first of them."""
    answers = {(each.kind, each.layout): each for each in posted}
    shown: set[tuple[str, str]] = set()
    menus: list[list[Menus]] = []
    room = MOST_MENUS
    for file in files:
        menus.append([])
        for table in file.tables:
            if (layout := (file.reading.kind or "", table.layout)) not in shown and room > 0:
                width = min(len(table.columns), room - 1)
                displaced = answers[layout].displaced(table) if layout in answers else []
                menus[-1].append(Menus(len(shown), table, width, _state(file, table), displaced))
                room -= width + 1
                shown.add(layout)
    return menus


def _state(file: Understood, table: Table) -> str:
    """What the menus showed, so that the next request knows which of them were changed."""
    is_chosen = table.is_in_doubt or any(choice.layout == table.layout for choice in file.reading.choices)
    fields = [column.field or "" for column in table.columns]
    return ",".join([file.reading.kind or "", table.layout, "chosen" if is_chosen else "", *fields])


def posted_menus(form: FormData) -> list[PostedMenus]:
    def text(name: str, otherwise: str = "") -> str:
        value = form.get(name, otherwise)
        return storable(value).strip() if isinstance(value, str) else ""

    posted = []
    for number in range(MOST_MENUS):
        if (state := text(f"layout.{number}")).count(",") < 3:
            break
        kind, layout, was_chosen, *shown = state.split(",")
        now = [text(f"column.{number}.{place}", was) for place, was in enumerate(shown)]
        posted.append(menus := PostedMenus(kind, layout, bool(was_chosen), shown, now))
        places = dict(menus.changed)
        if twice := [name for name, place in menus.changed if places[name] != place]:
            raise Refusal(400, "files.preview.twice", field=field_words(twice[0]))
    return posted
