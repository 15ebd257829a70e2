"""Fit a search's second look and a new product's certainty to the development cases' judgements.

    python -m research.subjects.fitting

IPSOMUN_HOME is a workspace as for `research.subjects.evaluation`. The certainty rests on the relevance model,
so it is fitted again whenever that is. The figures are from folds that each leave out whole fields.
"""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold

from ipsomun.subjects.index import SubjectIndex
from ipsomun.subjects.main_subject import evidence_by_name
from ipsomun.subjects.product_posts import close_to
from ipsomun.subjects.rereading import evidence_of, worth_rereading
from ipsomun.subjects.search import NO_FILTERS, matching_posts
from ipsomun.workspace import Workspace
from research.subjects.evaluation import TOP, cases, judgement_key, judgements
from scoring.subjects import certainty, rereading
from scoring.subjects.relevance.evidence import Name
from scoring.subjects.relevance.model import INTERCEPT
from scoring.subjects.spellings import with_spellings
from scoring.subjects.vectors import word_vectors

FOLDS, INVERSE_PENALTY = 5, 0.4
CASE = ["field", "text", "fits"]
Fit = Callable[[pd.DataFrame], pd.Series]


def search_evidence(index: SubjectIndex, text: str) -> pd.DataFrame:
    description = index.describe(text)
    found = matching_posts(index, description, NO_FILTERS, TOP, of_bloggers=True)
    best = worth_rereading(found, of_bloggers=True)
    return pd.DataFrame(evidence_of(index, description, best), [post[:2] for post in best])


def product_evidence(index: SubjectIndex, text: str) -> pd.DataFrame:
    name = Name(text, with_spellings(index.describe(text), text, word_vectors()))
    for found in evidence_by_name(index, [name], close_to(index, [name.description])[1]):
        return found[found.pop("has_proper_words")].drop(columns="is_named")
    return pd.DataFrame()


def judged(task: str, evidence: Callable[[str], pd.DataFrame]) -> Iterator[pd.DataFrame]:
    fits = judgements().set_index("key")["fits"]
    for case in cases(task, "dev").itertuples():
        if len(found := evidence(case.text)):
            own = fits.reindex([judgement_key(case.text, *post) for post in found.index]).to_numpy()
            yield found.assign(field=case.field, text=case.text, fits=own).dropna(subset="fits")


def fit_order(hits: pd.DataFrame) -> pd.Series:
    """On pairs of one search's hits: what sets an easy search apart from a hard one must not count."""
    pairs, shares = [], []
    for _, own in hits.groupby("text"):
        right, wrong = (own[own["fits"] == fits].drop(columns=CASE) for fits in (1, 0))
        if count := len(right) * len(wrong):
            pairs.append((right.to_numpy()[:, None] - wrong.to_numpy()).reshape(count, -1))
            shares += [min(len(right), len(wrong)) ** 0.5 / count] * count
    signs = np.resize([1, -1], len(shares))
    differences = np.concatenate(pairs) * signs[:, None]
    spread = differences.std(axis=0)
    model = LogisticRegression(C=INVERSE_PENALTY, fit_intercept=False).fit(
        differences / spread, signs, shares
    )
    return pd.Series(model.coef_[0] / spread, hits.columns.drop(CASE))


def fit_certainty(posts: pd.DataFrame) -> pd.Series:
    values = posts.drop(columns=[*CASE, INTERCEPT])
    model = LogisticRegression(C=INVERSE_PENALTY).fit((values - values.mean()) / values.std(), posts["fits"])
    weights = model.coef_[0] / values.std()
    return pd.concat([weights, pd.Series({INTERCEPT: model.intercept_[0] - weights @ values.mean()})])


def held_out_odds(rows: pd.DataFrame, fit: Fit) -> np.ndarray:
    odds = np.zeros(len(rows))
    for training, held in GroupKFold(FOLDS).split(rows, groups=rows["field"]):
        weights = fit(rows.iloc[training])
        odds[held] = rows.iloc[held][weights.index] @ weights
    return odds


def ship(weights: pd.Series, path: Path) -> None:
    path.write_text(json.dumps(weights.round(3).to_dict(), indent=1) + "\n")


def main() -> None:
    workspace = Workspace.open()
    with workspace.warehouse.read() as connection:
        index = SubjectIndex(workspace, connection)
        hits = pd.concat(judged("searches", lambda text: search_evidence(index, text)), ignore_index=True)
        posts = pd.concat(judged("products", lambda text: product_evidence(index, text)), ignore_index=True)
    ordered = hits.assign(odds=held_out_odds(hits, fit_order)).groupby("text")
    for column in ("closeness", "odds"):
        areas = [roc_auc_score(own["fits"], own[column]) for _, own in ordered if own["fits"].nunique() > 1]
        print(f"{len(hits)} hits by their {column}: a search's mean AUC is {np.mean(areas):.3f}")
    odds = held_out_odds(posts, fit_certainty)
    for label, values in (("relevance", posts["relevance"]), ("certainty", odds)):
        print(
            f"{len(posts)} products' posts by their {label}: AUC {roc_auc_score(posts['fits'], values):.3f}"
        )
    ship(fit_order(hits), rereading.WEIGHTS)
    ship(fit_certainty(posts), certainty.WEIGHTS)


if __name__ == "__main__":
    main()
