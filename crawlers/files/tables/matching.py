"""Which column holds which field. Headers match whole, so 관련리뷰상세내용 is never 리뷰상세내용."""

from collections.abc import Mapping, Sequence

from crawlers.errors import InputError
from crawlers.files.tables.columns import (
    ColumnChoice,
    Layout,
    MissingColumnError,
    Schema,
    field_words,
    header_key,
    layout_key,
    numbered_header,
)
from crawlers.files.tables.guessing import Cue, distinct, filled_cells, guess_places
from crawlers.notes import Note

_SHOWN_COLUMNS = 30
_AMBIGUOUS = "files.column.ambiguous"


class Matcher:
    def __init__(
        self,
        schema: Schema,
        chosen: Mapping[str, str],
        choices: Sequence[ColumnChoice] = (),
        is_headerless: bool = False,
    ) -> None:
        """`chosen` is the user's own word: a header, a column number from 1, or nothing, for each field.

        For the other fields, the first of `choices` that is for the table's header decides.
        """
        self.schema, self.choices, self.is_headerless = schema, choices, is_headerless
        self._keys = {
            field.name: (_keys(f"{field.name},{field.headers}") - vague, vague)
            for field in schema.fields
            for vague in [_keys(field.vague_headers)]
        }
        self.chosen = {self._field_called(name): header for name, header in chosen.items()}
        if unknown := [header for name, header in self.chosen.items() if name not in self._keys]:
            fields = [field_words(name) for name in self._keys]
            raise InputError(
                "files.column.no_field", header=unknown[0], fields=fields, names=list(self._keys)
            )
        self._known = {key for groups in self._keys.values() for keys in groups for key in keys}
        self._known |= {header_key(header) for layout in schema.layouts for header in layout.signature}
        self._known |= {header_key(header) for header in chosen.values() if not header.isdigit()} - {""}

    def _field_called(self, name: str) -> str:
        """A field may be called by a header that only it is known by, such as likes for like_count."""
        known = [
            field for field, keys in self._keys.items() if any(header_key(name) in each for each in keys)
        ]
        return known[0] if name not in self._keys and len(known) == 1 else name

    def score(self, cells: list[str]) -> int:
        """How many of the cells are headers that we know."""
        if self.choice(cells):
            return len(cells) + 1
        return len(self._known.intersection(map(header_key, cells)))

    def layout(self, header: list[str]) -> Layout | None:
        keys = set(map(header_key, header))
        return next((x for x in self.schema.layouts if keys.issuperset(map(header_key, x.signature))), None)

    def choice(self, header: list[str]) -> ColumnChoice | None:
        key = layout_key(header) if self.choices else None
        return next((choice for choice in self.choices if choice.layout == key), None)

    def positions(self, header: list[str], sample: list[list[str]]) -> dict[str, int]:
        found, doubts = self.proposal(header, sample)
        for need in self.schema.needs:
            if not is_met(need, found) and not any(doubt["code"] == _AMBIGUOUS for doubt in doubts):
                raise _missing(need, header)
        if doubts:
            raise InputError("common.sentences", notes=doubts)
        return found

    def proposal(self, header: list[str], sample: list[list[str]]) -> tuple[dict[str, int], list[Note]]:
        """The fields that were found, and what must be asked before they are read."""
        found = {name: _chosen_position(name, said, header) for name, said in self.chosen.items() if said}
        if choice := self.choice(header):
            layout = self.layout(header)
            names = {*self._keys, *(layout.columns if layout else ())}
            kept = [
                (name, place)
                for name, place in choice.positions.items()
                if name in names and place < len(header)
            ]
            return {n: p for n, p in kept if n not in self.chosen and p not in found.values()} | found, []
        doubts = self._match_headers(header, sample, found)
        doubts += self._match_cells(header, sample, found)
        if self.schema.prose_length and not doubts and "text" not in (*found, *self.chosen):
            doubts += [
                Note("files.column.prose", header=name, choice=name or place + 1)
                for place, name in enumerate(header)
                if place not in found.values() and _is_prose(sample, place, self.schema.prose_length)
            ]
        return found, doubts

    def guessed(self, header: list[str], found: Mapping[str, int]) -> list[str]:
        """The fields whose columns were told by their cells."""
        layout = self.layout(header)
        said = {*self.chosen, *(layout.columns if layout else ())}
        unsaid = [name for name in found if name in self.schema.cues and name not in said]
        return [
            name for name in unsaid if not any(header_key(header[found[name]]) in k for k in self._keys[name])
        ]

    def _match_headers(self, header: list[str], sample: list[list[str]], found: dict[str, int]) -> list[Note]:
        keys = [header_key(name) for name in header]
        layout = self.layout(header)
        for name, own in (layout.columns if layout else {}).items():
            if name not in self.chosen and header_key(own) in keys:
                found[name] = keys.index(header_key(own))
        doubts = []
        for strength in (0, 1):
            for name, groups in self._keys.items():
                if name in found or name in self.chosen:
                    continue
                places = [
                    p for p, key in enumerate(keys) if key in groups[strength] and p not in found.values()
                ]
                if name == "url" and (cue := self.schema.cues.get(name)):
                    places = _with_posts(places, sample, cue, len(header))
                if len(distinct(places, sample, str)) > 1:
                    doubts.append(_ambiguity(name, places, header))
                if places:
                    found[name] = places[0]
        if (corner := self.schema.corner) and corner not in found and corner not in self.chosen:
            unnamed = (place for place, key in enumerate(keys) if not key and _has_words(sample, place))
            if (first := next(unnamed, None)) is not None:
                found[corner] = first
        return doubts

    def _match_cells(self, header: list[str], sample: list[list[str]], found: dict[str, int]) -> list[Note]:
        if self.layout(header):
            return []
        cues = {name: cue for name, cue in self.schema.cues.items() if name not in (*found, *self.chosen)}
        doubts = []
        for name, places in guess_places(cues, header, sample, set(found.values())).items():
            if len(places) == 1 and places[0] not in found.values():
                found[name] = places[0]
            elif name in ("url", "text") and len(places) > 1:
                doubts.append(_ambiguity(name, places, header))
        return doubts


def is_met(need: str, found: Mapping[str, int]) -> bool:
    return any(found.keys() >= set(choice.split("+")) for choice in need.split("|"))


def _with_posts(places: list[int], sample: list[list[str]], cue: Cue, width: int) -> list[int]:
    """Under 주소 may stand a blog's address or a street's, while another column has the post's."""
    if fitting := [place for place in places if cue.fits(filled_cells(sample, place))]:
        return distinct(fitting, sample, cue.meaning)
    return [] if places and any(cue.fits(filled_cells(sample, p)) for p in range(width)) else places


def _has_words(sample: list[list[str]], place: int) -> bool:
    return not sample or any(any(map(str.isalpha, cell)) for row in sample for cell in row[place : place + 1])


def _is_prose(sample: list[list[str]], place: int, length: int) -> bool:
    cells = [cell for row in sample for cell in row[place : place + 1] if cell]
    sentences = {cell for cell in cells if len(cell) >= length and " " in cell and not cell[0].isdigit()}
    return len(sentences) * 3 > len(cells)


def _keys(headers: str) -> frozenset[str]:
    return frozenset(map(header_key, headers.split(","))) - {""}


def _chosen_position(name: str, said: str, header: list[str]) -> int:
    places = [place for place, own in enumerate(header) if own == said]
    key = header_key(said)
    places = places or [place for place, own in enumerate(header) if key and header_key(own) == key]
    if said.isdecimal() and not places and 1 <= int(said) <= len(header):
        return int(said) - 1
    if not places:
        raise MissingColumnError(
            "files.column.not_found", name=name, field=field_words(name), said=said, columns=_listed(header)
        )
    if len(places) > 1:
        raise InputError("common.sentences", notes=[_ambiguity(name, places, header)])
    return places[0]


def choosing(name: str, choices: Sequence[str | int]) -> list[Note]:
    """What the user can say to give a field each of these columns."""
    return [Note("files.column.choice", name=name, field=field_words(name), choice=each) for each in choices]


def _ambiguity(name: str, places: list[int], header: list[str]) -> Note:
    names = [header[place] for place in places]
    options = choosing(name, names if len(set(names)) == len(names) else [place + 1 for place in places])
    headers = [repr(each) for each in names]
    return Note("files.column.ambiguous", headers=headers, field=field_words(name), options=options)


def _missing(need: str, header: list[str]) -> MissingColumnError:
    choices = [choice.split("+") for choice in need.split("|")[:2]]
    wanted = [
        Note("files.column.together", first=first, others=others) if others else first
        for first, *others in (map(field_words, choice) for choice in choices)
    ]
    name = choices[0][0]
    return MissingColumnError(
        "files.column.missing", wanted=wanted, columns=_listed(header), name=name, field=field_words(name)
    )


def _listed(header: list[str]) -> Note:
    if header == numbered_header(len(header)):
        return Note("files.column.counted", count=len(header))
    names = [f"{place} {name[:24]!r}" for place, name in enumerate(header[:_SHOWN_COLUMNS], 1)]
    return Note("files.column.listed", names=names)
