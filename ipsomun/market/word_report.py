"""How a product's paid and unpaid, and pleased and displeased, writers differ in their words."""

from importlib.resources import files
from typing import NamedTuple

import jinja2
import numpy as np

from ipsomun.analysis.user_dictionary import dictionary_with_brands
from ipsomun.market.word_charts import COLOURS, length_and_ratio_plots, word_cloud
from ipsomun.market.word_groups import Comparison, Group, read_comparisons
from ipsomun.messages.wording import Wording
from ipsomun.workspace import Workspace
from scoring.market.word_counts import Side, compare_words
from scoring.notes import Note

_FEW_TEXTS = 20


class WordReport(NamedTuple):
    """`html` needs no other file and runs no script. `gaps` say which sides have no texts."""

    html: str
    gaps: list[Note]


class _Column(NamedTuple):
    name: str
    colour: str
    side: Side
    summary: list[Note]
    cloud: str | None


class _Section(NamedTuple):
    comparison: Comparison
    columns: list[_Column]
    plots: list[str] | None


def word_report(workspace: Workspace, name: str, language: str) -> WordReport:
    wording = Wording(language)
    product, comparisons = read_comparisons(workspace, name)
    sections = [_section(workspace, comparison, wording) for comparison in comparisons]
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    page = environment.from_string(files(__package__).joinpath("word_report.html").read_text("utf-8"))
    gaps = [
        Note("market.gap.in_section", section=Note(f"market.section.{each.name}"), gap=each.gap)
        for each in comparisons
        if each.gap
    ]
    return WordReport(page.render(product=product, sections=sections, t=wording).lstrip(), gaps)


def _section(workspace: Workspace, comparison: Comparison, wording: Wording) -> _Section:
    if not comparison.is_shown:
        return _Section(comparison, [], None)
    first, second = comparison.groups
    sides = compare_words(
        first.texts,
        second.texts,
        dictionary_with_brands(workspace),
        workspace.settings.analysis.user_words,
        hides_disclosures=comparison.name != "stars",
    )
    names = [wording(group.label) if group.texts else "" for group in comparison.groups]
    columns = [
        _Column(name, colour, side, _summary(group, side), word_cloud(side.frequencies, colour))
        for group, name, side, colour in zip(comparison.groups, names, sides, COLOURS, strict=True)
        if group.texts
    ]
    return _Section(comparison, columns, length_and_ratio_plots(sides, names, wording))


def _summary(group: Group, side: Side) -> list[Note]:
    count = len(group.texts)
    ratios = side.noun_josa_ratios[~np.isnan(side.noun_josa_ratios)]
    ratio = float(np.median(ratios)) if ratios.size else None
    notes = [
        Note("market.sample" if count < group.total else "market.all", count=count, total=group.total),
        Note("market.medians", words=float(np.median(side.word_counts)), ratio=ratio),
    ]
    return [*notes, Note("market.few")] if count < _FEW_TEXTS else notes
