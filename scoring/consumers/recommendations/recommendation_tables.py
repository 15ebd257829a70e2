"""The recommender's results: users, their lists, and the rules."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from scipy import special

from scoring.consumers.evidence import Report
from scoring.consumers.reading.emotion import polar
from scoring.consumers.reasons import list_reasons
from scoring.consumers.recommendations import ratings
from scoring.consumers.recommendations.apriori import Rule, TooManyRulesError
from scoring.consumers.recommendations.behaviour import basket_rules, profile
from scoring.consumers.recommendations.blend import Signal
from scoring.consumers.recommendations.history import History
from scoring.consumers.recommendations.metrics import winner
from scoring.consumers.recommendations.needs import ASPECTS, Needs, user_emotions
from scoring.consumers.recommendations.recommender import fit_ranker
from scoring.consumers.recommendations.trials import (
    FEWEST_CASES,
    RIVALS,
    WITHOUT_TEXT,
    list_trials,
    star_trials,
)
from scoring.consumers.settings import ConsumerSettings
from scoring.notes import Note

MOST_RULES = 10_000
GREATEST_CHANCE = 0.05
RULE_COLUMNS = ("rank", *Rule._fields)


def shown_names(history: History) -> dict[str, np.ndarray]:
    """A product is shown under the shortest name of its listings."""
    events = history.events[history.events["product"] >= 0].drop_duplicates("product").sort_values("product")
    return {**history.names, "product": events["product_name"].to_numpy(object)}


def ranked_lists(
    history: History,
    kind: str,
    settings: ConsumerSettings,
    report: Report,
    more_signals: Callable[[History], Sequence[Signal]] = lambda history: (),
) -> pd.DataFrame:
    """`user` and `item` as numbers, `rank`, `score` and `reason`, by the method that is set or that wins."""
    if not history.size(kind) or not history.size("user"):
        report.notes.append(Note(f"consumers.note.none.{kind}"))
        return pd.DataFrame(dict.fromkeys(("user", "item", "rank", "score", "reason"), np.zeros(0, int)))
    trials = list_trials(history, kind, settings, more_signals)
    method: str = settings.recommender if kind == "product" else settings.brand_ranker
    if method == "auto":
        method = winner(trials, "NDCG@10", RIVALS[kind])
    if not trials:
        report.notes.append(Note(f"consumers.note.untested.{kind}", fewest=FEWEST_CASES))
    ranker = fit_ranker(
        history, kind, settings, more_signals=more_signals, reads_text=method != WITHOUT_TEXT
    ).only(method)
    report.trials += trials
    report.methods[f"next {kind}"], report.weights[kind] = method, dict(ranker.weights)
    needs, names, blocks = Needs.of(history, kind), shown_names(history), []
    for users, lists in ranker.lists(np.arange(history.size("user")), settings.list_length):
        rows, places = np.nonzero(lists.items >= 0)
        block = {"user": users[rows], "item": lists.items[rows, places], "rank": places + 1}
        block["score"] = lists.shares[rows, places].astype(float).round(4)
        blocks.append(pd.DataFrame(block | {"reason": list_reasons(ranker, needs, users, lists, names)}))
    return pd.concat(blocks, ignore_index=True)


def recommendation_table(history: History, settings: ConsumerSettings, report: Report) -> pd.DataFrame:
    lists = ranked_lists(history, "product", settings, report)
    users, items = lists["user"].to_numpy(), lists["item"].to_numpy()
    report.trials += (trials := star_trials(history))
    report.methods["stars"] = winner(trials, "RMSE", ratings.METHODS)
    by_user = np.full((history.size("user"), settings.list_length), -1)
    by_user[users, lists["rank"] - 1] = items
    stars = np.zeros(by_user.shape)
    if len(lists):
        stars = ratings.fit_ratings(history, report.methods["stars"]).predict(
            np.arange(len(by_user)), by_user
        )
    satisfaction = Needs.of(history, "product").satisfaction(users, items).sum(axis=1)
    return lists.drop(columns="item").assign(
        user=history.names["user"][users],
        product=shown_names(history)["product"][items],
        brand=np.append(history.names["brand"], np.array([None]))[history.parents("product", "brand")[items]],
        predicted_rating=stars[users, lists["rank"] - 1].round(2),
        need_satisfaction=satisfaction.round(3) if history.events["sentiment"].notna().any() else np.nan,
    )


def user_table(history: History) -> pd.DataFrame:
    events, count = history.events, history.size("user")
    calm, joy = user_emotions(history).T
    intensity, angle, mood = polar(calm, joy)
    emphasis = Needs.of(history, "product").emphasis.round(3)
    return pd.DataFrame(
        {
            "user": history.names["user"],
            "text_count": np.bincount(
                events["user"][events["sentiment"].notna() & ~events["is_repeat"]], minlength=count
            ),
            "product_count": np.bincount(history.firsts("product").users, minlength=count),
            "calm": calm.round(3),
            "joy": joy.round(3),
            "intensity": intensity.round(3),
            "angle": angle.round(1),
            "mood": mood,
            **{f"{aspect}_emphasis": shares for aspect, shares in zip(ASPECTS, emphasis.T, strict=True)},
        }
    )


def rule_table(history: History, settings: ConsumerSettings, report: Report) -> pd.DataFrame:
    tables = []
    for level in ("product", "brand"):
        baskets = profile(history, level, 0)
        try:
            rules = basket_rules(baskets, settings.min_support, settings.min_confidence)
        except TooManyRulesError:
            report.notes.append(Note(f"consumers.note.no_rules.{level}", support=settings.min_support))
            rules = []
        tables.append(
            named_rules(beyond_chance(rules), shown_names(history)[level])[:MOST_RULES].assign(level=level)
        )
    return pd.concat(tables, ignore_index=True)


def beyond_chance(rules: Sequence[Rule]) -> list[Rule]:
    """Those whose two sides meet more often than their own popularity explains, by a one-sided G-test."""
    if not rules:
        return []
    both, support, confidence, lift = np.array([rule[2:] for rule in rules], float).T
    total, left = both / support, both / confidence
    right = total * confidence / lift
    seen = np.rint([both, left - both, right - both, total - left - right + both])
    expected = np.array([row * column for row in (left, total - left) for column in (right, total - right)])
    surprise = 2 * special.xlogy(seen, seen / np.maximum(expected / total, 1e-9)).sum(axis=0)
    is_kept = (lift > 1) & (special.ndtr(-np.sqrt(np.maximum(surprise, 0))) < GREATEST_CHANCE)
    return [rule for rule, kept in zip(rules, is_kept, strict=True) if kept]


def named_rules(rules: Sequence[Rule], names: np.ndarray) -> pd.DataFrame:
    """Best first, by a low estimate of the lift: three baskets prove less than eighty."""
    table = pd.DataFrame(rules, columns=Rule._fields).astype({"basket_count": int, "consequent": int})
    cautious = table["lift"] * (1 - table["basket_count"] ** -0.5) ** 2
    table = table.iloc[np.argsort(-cautious.to_numpy(float), kind="stable")]
    return (
        table.assign(
            rank=np.arange(1, len(table) + 1),
            antecedent=pd.Series(
                [names[list(each)].tolist() for each in table["antecedent"]], table.index, object
            ),
            consequent=names[table["consequent"]],
        )
        .astype(dict.fromkeys(("support", "confidence", "lift"), float))
        .round(6)[list(RULE_COLUMNS)]
    )
