"""The figures for business or person, on blogs of fields and on names that training never saw."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import binomtest

from research.screening.corpus import blog_names, labelled_posts, terms_of
from research.screening.training import train
from scoring.classifiers.measures import OURS, Figure, figure
from scoring.influencers.screening.businesses import Businesses, find_businesses
from scoring.influencers.screening.voice import VoiceModels, ends_of
from scoring.text.phrases import spellings

WORD_LISTS = "word lists"


class Share(Figure):
    """With its 95% Wilson interval."""

    low: float
    high: float


def corpus_figures(corpus: Path) -> list[Share]:
    """The shipped weights have seen every label, so this trains again without the test's."""
    models = train(corpus, holds_out=True)
    return [*blog_figures(corpus, models), *name_figures(corpus, models)]


def blog_figures(corpus: Path, models: VoiceModels) -> Iterator[Share]:
    posts = labelled_posts(corpus).query("use == 'test'")
    blogs = posts.drop_duplicates("blog_id")
    found = judged(posts, [""] * len(blogs), models)
    blogs = blogs.assign(is_barred=found.is_business, said=found.kinds)
    for field, part in [("all fields", blogs), *blogs.groupby("field")]:
        yield from _barred(str(field), part)
    barred = blogs[blogs["is_barred"] & (_sides(blogs) == "businesses")]
    is_named = barred["said"] != "business"
    yield _share("barred businesses", OURS, "a kind is named", is_named)
    yield _share("barred businesses", OURS, "it is right", (barred["said"] == barred["author"])[is_named])

    # The corpus ties no name to a blog, so each test blog is lent a test name of its own side.
    names = blog_names(corpus).query("use == 'test'")
    lent = pd.Series("", blogs.index)
    for side, own in names["name"].groupby(_sides(names)):
        lent[_sides(blogs) == side] = np.resize(own.to_numpy(), (_sides(blogs) == side).sum())
    for side, is_barred in pd.Series(judged(posts, lent.tolist(), models).is_business, blogs.index).groupby(
        _sides(blogs)
    ):
        yield _share("all fields, with lent names", OURS, f"{side} barred", is_barred)


def name_figures(corpus: Path, models: VoiceModels) -> Iterator[Share]:
    names = blog_names(corpus).query("use == 'test'")
    no_posts = pd.DataFrame({"blog_id": [], "body": [], "is_paid": False, "sponsorship": "none"})
    found = judged(no_posts, names["name"].tolist(), models)
    return _barred("names alone", names.assign(is_barred=found.is_business))


def judged(posts: pd.DataFrame, names: list[str], models: VoiceModels) -> Businesses:
    """`posts`: blog_id, body, is_paid, sponsorship. `names` are in the order of their blogs' first posts."""
    voices = models.voices([ends_of(spellings(body)[0]) for body in posts["body"]])
    return find_businesses(
        pd.DataFrame({"blog_name": names, "nickname": None}),
        posts.assign(blogger=pd.factorize(posts["blog_id"])[0], business_voice=np.array(voices, float)),
        terms_of(posts["body"].tolist()),
        models,
    )


def _sides(table: pd.DataFrame) -> pd.Series:
    return table["author"].map({"private": "private people", "unsure": "unsure"}).fillna("businesses")


def _barred(test_set: str, table: pd.DataFrame) -> Iterator[Share]:
    for side, part in table.groupby(_sides(table)):
        yield _share(test_set, OURS, f"{side} barred", part["is_barred"])
        yield _share(test_set, WORD_LISTS, f"{side} barred", part["barred_by_rules"] == "1")


def _share(test_set: str, model: str, measure: str, is_true: pd.Series) -> Share:
    low, high = binomtest(int(is_true.sum()), len(is_true)).proportion_ci(method="wilson")
    plain = figure(test_set, model, measure, is_true.mean(), len(is_true))
    return {**plain, "low": round(float(low), 4), "high": round(float(high), 4)}
