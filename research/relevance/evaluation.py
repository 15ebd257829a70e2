"""Relevance on the frozen test labels, whose fields and products no training saw."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from scipy.special import expit

from research.relevance.cases import UNSEARCHED, among_few, labelled_facts, read_labels, with_positions
from scoring.influencers.evaluation.figures import Figure, figure
from scoring.influencers.facts import Facts
from scoring.influencers.pipeline import Ranking
from scoring.influencers.settings import RankingSettings
from scoring.notes import Note
from scoring.subjects.relevance.model import log_odds, shipped_weights

# A search with fewer posts on its topic says too little to be called the worst.
FEWEST_ON_TOPIC = 10


def relevance_figures(corpus: Path) -> list[Figure]:
    labels = read_labels("test")
    with TemporaryDirectory() as home:
        facts = labelled_facts(corpus, labels, Path(home))
    cases = with_positions(labels, facts)
    is_hit, figures = cases["field"] != UNSEARCHED, []
    for model, counted in _counted(facts, cases).items():
        judged = cases.assign(counts=_pairs(cases).isin(_pairs(counted)))
        figures += _figures(Note("ranking.evaluation.relevance_of_hits"), model, judged[is_hit])
        figures += _figures(Note("ranking.evaluation.relevance_of_others"), model, judged[~is_hit])
    return sorted(figures, key=lambda row: (row["test"]["code"], row["measure"]["code"]))


def worst_search(counts: pd.Series, searches: pd.Series) -> pd.Index:
    """The rows of the search in which the least share of these on-topic posts count."""
    shares = counts.groupby(searches).agg(["mean", "size"]).query(f"size >= {FEWEST_ON_TOPIC}")["mean"]
    return counts.index[searches.isin(shares.nsmallest(1).index)]


def _counted(facts: Facts, cases: pd.DataFrame) -> dict[str, pd.DataFrame]:
    improved, paper = Ranking(facts, RankingSettings()), Ranking(facts, RankingSettings(method="paper"))
    few = among_few(facts, cases, shipped_weights())
    chances = expit(log_odds(few, shipped_weights().with_peers))
    return {
        "improved": improved.about,
        "among_five": few[chances >= improved.settings.least_relevance],
        "name_in_title": paper.mentions[paper.mentions["in_title"]],
    }


def _figures(test: Note, model: str, cases: pd.DataFrame) -> list[Figure]:
    on, off = cases[cases["is_on"]], cases[~cases["is_on"]]
    figures = [
        figure(test, model, "counted", np.mean, on["counts"], groups=on["search"]),
        figure(test, model, "dropped", np.mean, ~off["counts"], groups=off["search"]),
    ]
    if (cases["field"] != UNSEARCHED).all():
        worst = on["counts"][worst_search(on["counts"], on["search"])]
        figures.append(figure(test, model, "counted_in_worst", np.mean, worst))
    return figures


def _pairs(table: pd.DataFrame) -> pd.MultiIndex:
    return pd.MultiIndex.from_frame(table[["post", "product"]])
