"""The figures for business or person, on blogs and names that training never saw."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.stats import binomtest

from research.screening.corpus import TESTS, blog_names, labelled_posts, terms_of, with_verdicts
from research.screening.training import train
from scoring.classifiers.measures import OURS, Figure, figure
from scoring.influencers.screening.businesses import Businesses, find_businesses
from scoring.influencers.screening.voice import VoiceModels, shipped_models
from scoring.text.phrases import spellings

FIELDS_HELD_OUT, WORD_LISTS = f"{OURS}, fields held out", "word lists"


class Share(Figure):
    """With its 95% Wilson interval."""

    low: float
    high: float


def corpus_figures(corpus: Path) -> list[Share]:
    """The shipped weights have seen other blogs of the test fields, so this also trains without those."""
    held_out = train(corpus, holds_out_fields=True)
    return [*shipped_figures(corpus), *_blog_figures(corpus, FIELDS_HELD_OUT, held_out)]


def shipped_figures(corpus: Path) -> Iterator[Share]:
    blogs, names = _test_posts(corpus).drop_duplicates("blog_id"), _test_names(corpus)
    yield from _blog_figures(corpus, OURS, shipped_models())
    first = blogs[blogs["use"] == "test"]
    yield from _barred("first blogs", WORD_LISTS, first, first["barred_by_rules"] == "1")
    no_posts = pd.DataFrame({"blog_id": [], "body": [], "is_paid": False, "sponsorship": "none"})
    found = _judged(no_posts, names["name"].tolist(), shipped_models())
    yield from _barred("names alone", OURS, names, found.is_business)
    yield from _barred("names alone", WORD_LISTS, names, names["barred_by_rules"] == "1")


def _blog_figures(corpus: Path, model: str, models: VoiceModels) -> Iterator[Share]:
    posts, names = _test_posts(corpus), _test_names(corpus)
    blogs = posts.drop_duplicates("blog_id")
    found, sides = _judged(posts, [""] * len(blogs), models), _sides(blogs)
    for test_set, use in zip(("first blogs", "second blogs"), TESTS, strict=True):
        is_in = (blogs["use"] == use).to_numpy()
        yield from _barred(test_set, model, blogs[is_in], found.is_business[is_in])
    yield from _barred("blogs", model, blogs, found.is_business)
    barred = blogs.assign(said=found.kinds)[found.is_business & (sides == "businesses")]
    named = barred[barred["said"] != "business"]
    yield _share("barred businesses", model, "kind named", barred["said"] != "business")
    yield _share("barred businesses", model, "named kind right", named["said"] == named["author"])

    # The corpus ties no name to a blog, so each test blog is lent a test name of its own side.
    lent = pd.Series("", blogs.index)
    for side, own in names["name"].groupby(_sides(names)):
        lent[sides == side] = np.resize(own.to_numpy(), (sides == side).sum())
    yield from _barred(
        "blogs with lent names", model, blogs, _judged(posts, lent.tolist(), models).is_business
    )


@cache
def _test_posts(corpus: Path) -> pd.DataFrame:
    posts = labelled_posts(corpus)
    return with_verdicts(posts[posts["use"].isin(TESTS)])


def _test_names(corpus: Path) -> pd.DataFrame:
    return blog_names(corpus).query("use == 'test'")


def _judged(posts: pd.DataFrame, names: list[str], models: VoiceModels) -> Businesses:
    """`posts`: blog_id, body, is_paid, sponsorship. `names` are in the order of their blogs' first posts."""
    voices = models.voices([spellings(body)[0] for body in posts["body"]])
    return find_businesses(
        pd.DataFrame({"blog_name": names, "nickname": None}),
        posts.assign(blogger=pd.factorize(posts["blog_id"])[0], business_voice=np.array(voices, float)),
        terms_of(posts["body"].tolist()),
        models,
    )


def _sides(table: pd.DataFrame) -> pd.Series:
    return table["author"].map({"private": "private people", "unsure": "unsure"}).fillna("businesses")


def _barred(test_set: str, model: str, table: pd.DataFrame, is_barred: ArrayLike) -> Iterator[Share]:
    for side, part in pd.Series(is_barred, table.index).groupby(_sides(table)):
        yield _share(test_set, model, f"{side} barred", part)


def _share(test_set: str, model: str, measure: str, is_true: pd.Series) -> Share:
    low, high = binomtest(int(is_true.sum()), len(is_true)).proportion_ci(method="wilson")
    plain = figure(test_set, model, measure, is_true.mean(), len(is_true))
    return {**plain, "low": round(float(low), 4), "high": round(float(high), 4)}
