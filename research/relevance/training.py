"""Fitting the relevance weights: `python -m research.relevance.training CORPUS WORKSPACE_FOLDER`."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import typer
from scipy.optimize import minimize
from scipy.special import expit

from research.relevance.cases import (
    LABELS,
    UNSEARCHED,
    among_all_hits,
    among_few,
    labelled_facts,
    read_labels,
    with_positions,
)
from scoring.subjects.relevance.model import INTERCEPT, WEIGHTS, Weights, log_odds, term_values

RISES, FALLS, FREE = (0, None), (None, 0), (None, None)
# Each term may only move the odds the way that it should, which keeps odd posts from odd answers.
ALONE = {
    "is_hit": FREE,
    "untitled": FREE,
    "untitled*unsearched": FREE,
    "length": FALLS,
    "length*unsearched": FREE,
    "meaning": RISES,
    "meaning*unsearched": FREE,
    "title_cover": RISES,
    "title_head*unsearched": RISES,
    "title_meaning": RISES,
    "title_meaning*title_all": RISES,
    "title_all*name_other": RISES,
    "title_ends": RISES,
    "title_share": RISES,
    "goods_next": FALLS,
    "goods_next*unsearched": FALLS,
    "goods_in_title*unsearched": FALLS,
    "goods_lead*unsearched": FALLS,
    "usually_followed*title_doubt*unsearched": FALLS,
    "usually_led*title_doubt*unsearched": FALLS,
    "usually_led*untitled*unsearched": FALLS,
    "said_first*untitled": RISES,
    "said_in_all*untitled": RISES,
    "said_together*untitled": RISES,
    "said_in_all*title_aside": RISES,
    "said_least*untitled": RISES,
}
BESIDE_PEERS = (
    "likeness",
    "likeness*named_share",
    "said_least*named_share",
    "crowding",
    "neighbours",
    "headlined",
    "said_excess*name_not_goods",
)
AGAINST = (
    "goods_excess*title_lacks",
    "titled_goods_excess*name_not_goods",
    # A writer who uses the very name, yet titles the post otherwise, has another subject in mind.
    "said_itself*title_lacks*is_hit",
)
WITH_PEERS = ALONE | dict.fromkeys(BESIDE_PEERS, RISES) | dict.fromkeys(AGAINST, FALLS)
PENALTY = 40
OTHER_NAME_WEIGHT, UNSEARCHED_WEIGHT = 0.15, 0.5
# Seen among few peers: a search seldom finds so little, but a product often has no search at all.
FEW_HITS_WEIGHT, FEW_UNSEARCHED_WEIGHT = 0.1, 0.5
UNSEARCHED_FOLDS = 4
# The odds of search hits are moved so that this share of the on-topic ones count in fields left out.
COUNTED = 0.97

Terms = dict[str, tuple[int | None, int | None]]


def training_labels() -> pd.DataFrame:
    """Some searches stand again under a name that few of their posts use, to teach synonyms."""
    labels = read_labels("train")
    is_hit = labels["field"] != UNSEARCHED
    labels["weight"] = np.where(is_hit, 1, UNSEARCHED_WEIGHT)
    others = "other " + (labels.groupby("search").ngroup() % UNSEARCHED_FOLDS).astype(str)
    labels["fold"] = labels["field"].where(is_hit, others)
    renamed = labels[is_hit].merge(pd.read_csv(LABELS / "other_names.csv"))
    renamed = renamed.assign(name=renamed["other_name"], weight=OTHER_NAME_WEIGHT, drawn="renamed")
    return pd.concat([labels, renamed], ignore_index=True)


def fit(cases: pd.DataFrame, terms: Terms) -> dict[str, float]:
    """A logistic regression with bounded weights and a ridge penalty."""
    values = term_values(cases, list(terms))
    means, spreads = values.mean(axis=0), values.std(axis=0).clip(1e-9)
    design = np.column_stack([(values - means) / spreads, np.ones(len(cases))])
    is_on, weights = cases["is_on"].to_numpy(float), cases["weight"].to_numpy()
    penalties = np.append(np.full(len(terms), PENALTY), 0)

    def loss(slopes: np.ndarray) -> tuple[float, np.ndarray]:
        odds = design @ slopes
        value = weights @ (np.logaddexp(0, odds) - is_on * odds) + penalties @ slopes**2 / 2
        return value, design.T @ (weights * (expit(odds) - is_on)) + penalties * slopes

    best = minimize(loss, np.zeros(len(penalties)), jac=True, bounds=[*terms.values(), FREE]).x
    slopes = best[:-1] / spreads
    return {INTERCEPT: best[-1] - slopes @ means, **dict(zip(terms, slopes, strict=True))}


def left_out_odds(cases: pd.DataFrame, terms: Terms) -> pd.Series:
    """Each case's, from a fit without its whole field."""
    odds = pd.Series(0.0, cases.index)
    for _, fold in cases.groupby("fold"):
        odds[fold.index] = log_odds(fold, fit(cases.drop(fold.index), terms))
    return odds


def train(corpus: Path, home: Path) -> None:
    labels = training_labels()
    facts = labelled_facts(corpus, labels, home)
    assert facts.leads is not None
    labels = with_positions(labels, facts)
    first = Weights(fit(labels.merge(facts.leads.pairs), ALONE), {})
    few = among_few(facts, labels, first).assign(drawn="few")
    few["weight"] *= np.where(few["is_hit"], FEW_HITS_WEIGHT, FEW_UNSEARCHED_WEIGHT)
    cases = pd.concat([among_all_hits(facts, labels, first), few], ignore_index=True)

    hits = cases.assign(odds=left_out_odds(cases, WITH_PEERS)).query("is_hit and drawn == 'random'")
    least = hits["odds"][hits["is_on"]].quantile(1 - COUNTED)
    print("Hits that count, in fields left out:", (hits["odds"] >= least).groupby(hits["is_on"]).mean())
    second = fit(cases, WITH_PEERS)
    second["is_hit"] -= least
    stored = {
        stage: {term: round(weight, 3) for term, weight in weights.items()}
        for stage, weights in Weights(first.alone, second)._asdict().items()
    }
    WEIGHTS.write_text(json.dumps(stored, indent=2) + "\n")


if __name__ == "__main__":
    typer.run(train)
