"""How a product's paid and unpaid, and pleased and displeased, writers differ in their words."""

import logging
import tomllib
from importlib.resources import files
from typing import Any

import jinja2
import numpy as np

from ipsomun.analysis.user_dictionary import user_dictionary
from ipsomun.errors import UserError
from ipsomun.market.word_charts import COLOURS, length_and_ratio_plots, word_cloud
from ipsomun.market.word_groups import Group, Groups, read_groups
from ipsomun.workspace import Workspace
from scoring.market.word_counts import Side, compare_words

log = logging.getLogger(__name__)

_PARTS = files("ipsomun.market")
_FEW_TEXTS = 20
_SHOP_PRODUCTS_NAMED = 3


def words_report(workspace: Workspace, product: str, language: str = "en") -> str:
    """One HTML page that needs no other file and runs no script."""
    wordings = tomllib.loads((_PARTS / "wording.toml").read_text(encoding="utf-8"))
    if language not in wordings:
        raise UserError(f"The report cannot be written in {language}. Choose {' or '.join(wordings)}.")
    say = wordings[language]
    groups = read_groups(workspace, product)
    sections = [_section(workspace, groups, name, say) for name in groups.comparisons]
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    page = environment.from_string((_PARTS / "word_report.html").read_text(encoding="utf-8"))
    title = say["title"].format(product=groups.product)
    return page.render(title=title, sections=sections, say=say, language=language).lstrip()


def _section(workspace: Workspace, groups: Groups, name: str, say: dict[str, str]) -> dict[str, Any]:
    first, second = pair = groups.comparisons[name]
    # Without trials, the bought reviews are just all reviews.
    is_shown = bool(first.texts or (second.texts and name != "trials"))
    section: dict[str, Any] = {"name": name, "scope": _scope(groups, name, say) if is_shown else ""}
    if absent := ", ".join(say[group.name] for group in pair if not group.texts):
        missing = say["one_sided" if is_shown else "missing"].format(names=absent)
        section["missing"] = f"{missing} {say[f'remedy_{name}']}"
        log.info("%s: %s", say[name], section["missing"])
    if not is_shown:
        return section
    user_words = workspace.settings.analysis.user_words
    dictionary = user_dictionary(workspace)
    sides = compare_words(
        first.texts, second.texts, dictionary, user_words, hides_disclosures=name != "stars"
    )
    columns = [_column(*column, say) for column in zip(pair, sides, COLOURS, strict=True) if column[0].texts]
    plots = length_and_ratio_plots(sides, [say[group.name] if group.texts else "" for group in pair], say)
    return section | {"columns": columns, "plots": plots}


def _scope(groups: Groups, name: str, say: dict[str, str]) -> str:
    if name == "posts":
        return "" if groups.is_relevance_known else say["search_hits"]
    names = ", ".join(groups.shop_products[:_SHOP_PRODUCTS_NAMED])
    if more := len(groups.shop_products[_SHOP_PRODUCTS_NAMED:]):
        names += " " + say["more"].format(count=more)
    return say["shop_products"].format(names=names)


def _column(group: Group, side: Side, colour: str, say: dict[str, str]) -> dict[str, Any]:
    count = len(group.texts)
    ratios = side.noun_josa_ratios[~np.isnan(side.noun_josa_ratios)]
    ratio = f"{np.median(ratios):.2f}" if ratios.size else "–"
    return {
        "name": say[group.name],
        "colour": colour,
        "side": side,
        "count": say["sample" if count < group.total else "count"].format(count=count, total=group.total),
        "is_few": count < _FEW_TEXTS,
        "medians": say["medians"].format(words=np.median(side.word_counts), ratio=ratio),
        "cloud": word_cloud(side.frequencies, colour),
    }
