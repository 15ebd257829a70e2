"""Forecasts against what came later: a blogger's next post, and measured outcomes."""

from datetime import date

import numpy as np
import pandas as pd

from scoring.influencers.arithmetic import INTERVAL_WIDTH, group_means, weighted_mean
from scoring.influencers.evaluation.figures import Figure, figure, spearman
from scoring.influencers.facts import Facts
from scoring.influencers.methods import METHODS
from scoring.influencers.outcomes import TARGETS, cross_validated, flattened, trial_of
from scoring.influencers.pipeline import Ranking
from scoring.influencers.posts.post_scores import Audience
from scoring.notes import Note

# The research corpus is split on this day. Posts that it does not split are split at their last fifth.
CORPUS_SPLIT = date(2021, 6, 1)
LATER_SHARE = 0.2
FEWEST_EARLIER_POSTS = (1, 2, 3)


def split_day(facts: Facts) -> date | None:
    days = facts.posts["posted_at"].dropna().dt.date.sort_values()
    if days.empty:
        return None
    is_split = LATER_SHARE / 2 < (days >= CORPUS_SPLIT).mean() < 1 - LATER_SHARE
    return CORPUS_SPLIT if is_split else days.iloc[int(len(days) * (1 - LATER_SHARE))]


def next_posts(facts: Facts, day: date) -> pd.DataFrame:
    """Each blogger's first post from `day`, beside what their earlier posts foretold."""
    posts = facts.posts.assign(reactions=facts.posts["like_count"] + facts.posts["comment_count"])
    start = pd.Timestamp(day, tz=posts["posted_at"].dt.tz)
    is_earlier = (posts["posted_at"] < start).to_numpy()
    earlier, later = posts[is_earlier].dropna(subset="reactions"), posts[posts["posted_at"] >= start]
    later = later.dropna(subset="reactions").sort_values(["posted_at", "number"]).drop_duplicates("blogger")
    ahead = Audience.of(facts.with_posts(is_earlier), METHODS["improved"]).forecasts["both"]
    bloggers, count = later["blogger"].to_numpy(), len(facts.bloggers)
    return later.assign(
        earlier_posts=np.bincount(earlier["blogger"], minlength=count)[bloggers],
        forecast=np.where(later["is_paid"], ahead.sponsored[bloggers], ahead.organic[bloggers]),
        spread=ahead.spread[bloggers],
        earned=np.log1p(Audience.of(facts, METHODS["improved"]).counts["both"][later.index]),
        earlier_mean=group_means(earlier["reactions"], earlier["blogger"], count)[bloggers],
        visitors=facts.bloggers["daily_visitors"].to_numpy()[bloggers],
    )


def forecast_figures(facts: Facts) -> list[Figure]:
    if (day := split_day(facts)) is None:
        return [figure(Note("ranking.evaluation.next_post"), "forecast", "spearman", spearman, [], [])]
    everyone, figures = next_posts(facts, day), []
    for fewest in FEWEST_EARLIER_POSTS:
        test = Note("ranking.evaluation.first_post_from", day=str(day), fewest=fewest)
        later = everyone[everyone["earlier_posts"] >= fewest]
        for model in ("forecast", "earlier_mean", "visitors"):
            known = later.dropna(subset=model)
            figures.append(figure(test, model, "spearman", spearman, known[model], known["reactions"]))
        later = later.dropna(subset="earned")
        is_covered = (later["earned"] - later["forecast"]).abs() <= INTERVAL_WIDTH * later["spread"]
        figures.append(figure(test, "forecast", "coverage", np.mean, is_covered))
    return figures


def outcome_figures(ranking: Ranking, source: Note) -> list[Figure]:
    """Only what was known before each hiring, and any refit made without the blogger that it is tried on."""
    figures, defaults = [], flattened(ranking.method.weights)
    for target in TARGETS if len(ranking.facts.outcomes) else ():
        trial = trial_of(ranking.facts, ranking.parts, ranking.audience, ranking.method, target)
        if not len(trial.logs):
            continue
        scores = {"default_weights": weighted_mean(trial.features, defaults)}
        if trial.is_enough:
            scores["refitted"] = cross_validated(trial, defaults)[1]
        scores |= {name: trial.features[name].to_numpy() for name in ("visitors", "text_score")}
        test = Note(
            "ranking.evaluation.outcomes", target=Note(f"ranking.evaluation.target.{target}"), source=source
        )
        for model, values in scores.items():
            known = ~np.isnan(values)
            cases = values[known], trial.logs[known]
            row = figure(test, model, "spearman", spearman, *cases, groups=trial.bloggers[known])
            caution = Note("ranking.evaluation.late_visitors", count=len(set(trial.bloggers[known])))
            row["note"] = row["note"] or caution
            figures.append(row)
    return figures
