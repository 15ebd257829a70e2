"""The first rows of a file, read once and then matched to any kind's columns without refusing."""

from dataclasses import dataclass
from pathlib import Path

from crawlers.files.tables.archives import PlainFile
from crawlers.files.tables.formats import read_grids
from crawlers.files.tables.grids import Grid, HeaderScore, Line
from crawlers.files.tables.matching import Matcher, is_met
from crawlers.files.tables.sheets import Sheet, first_lines, sheet_of


class _Proposer(Matcher):
    def positions(self, header: list[str], sample: list[list[str]]) -> dict[str, int]:
        return self.proposal(header, sample)[0]


@dataclass
class Glance:
    name: str
    tops: list[tuple[Grid, list[Line]]]

    @classmethod
    def at(cls, file: PlainFile, encoding: str | None, header_score: HeaderScore, scratch: Path) -> "Glance":
        grids = read_grids(file.path, encoding, header_score, scratch)
        return cls(file.name, [(grid, first_lines(grid.lines)) for grid in grids])

    def sheets(self, matcher: Matcher) -> list[Sheet]:
        """The worksheets that have the needed columns; failing that, the nearest one."""
        proposer = _Proposer(matcher.schema, matcher.chosen, matcher.choices, matcher.is_headerless)
        grids = (grid._replace(lines=iter(top)) for grid, top in self.tops)
        sheets = [sheet for grid in grids if (sheet := sheet_of(self.name, grid, proposer))]
        nearest = sorted(sheets, key=lambda sheet: -len(sheet.columns.positions))[:1]
        return [sheet for sheet in sheets if fits(sheet, matcher)] or nearest


def fits(sheet: Sheet, matcher: Matcher) -> bool:
    return all(is_met(need, sheet.columns.positions) for need in matcher.schema.needs)
