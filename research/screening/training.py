"""Training the business voice. Run as a module with the corpus folder, it rewrites the weights."""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from research.screening.corpus import (
    TEST_FIELDS,
    TESTS,
    blog_names,
    composed_names,
    labelled_posts,
    made_up_posts,
    terms_of,
    with_verdicts,
)
from scoring.classifiers.linear import NgramModel
from scoring.classifiers.storage import pack
from scoring.influencers.facts import Counts
from scoring.influencers.screening.evidence import mark_features, parts_of
from scoring.influencers.screening.voice import (
    KINDS,
    VOICE_WEIGHTS,
    VoiceModels,
    term_features,
)
from scoring.subjects.vectors import word_vectors
from scoring.text.phrases import spellings

UNLABELLED_POSTS_PER_BLOG, LABELLED_POSTS_PER_BLOG = 4, 12
# What counts for less than a labelled text: a known reviewer's post, the teacher's guess, a made-up post.
REVIEWER, GUESSED, MADE_UP = 0.1, 0.3, 0.3
STRENGTH, POST_STRENGTH, POST_BAYES = 30, 40, 0.35
# The n-grams of each part of a post, and the length of their row. A longer one is penalised less.
READERS = {
    "ends": (NgramModel.blank({"character": (2, 3)}, bits=19), 1.0),
    "greeting": (NgramModel.blank({"character": (1, 2, 3)}, bits=18), 0.3),
    "sign_off": (NgramModel.blank({"character": (1, 2, 3)}, bits=18), 0.3),
    "own_name": (NgramModel.blank({"character": (1, 2, 3)}, bits=16), 0.3),
}
MARK_SIZE, MEANING_SIZE = 0.12, 0.6
# A rarer n-gram is most likely a name or a number.
FEWEST_POSTS, FEWEST_NAMES = 5, 2


def train(corpus: Path, *, holds_out_fields: bool = False) -> VoiceModels:
    """It never sees a test blog or a test name, nor with `holds_out_fields` any post of the test fields."""
    posts, names = labelled_posts(corpus), blog_names(corpus)
    posts, names = posts[~posts["use"].isin(TESTS)], names[names["use"] != "test"]
    if holds_out_fields:
        posts = posts[~posts["field"].isin(TEST_FIELDS)]
    most = np.where(posts["author"].notna(), LABELLED_POSTS_PER_BLOG, UNLABELLED_POSTS_PER_BLOG)
    posts = posts[(posts.groupby("blog_id").cumcount() < most) & (posts["author"] != "unsure")]
    names = pd.concat([names[names["author"] != "unsure"], composed_names(names["name"])], ignore_index=True)
    posts, made_up = with_verdicts(posts).assign(share=_shares(posts), is_real=True), made_up_posts()
    made_up = made_up.assign(
        kind=made_up["author"], blog_id="", share=MADE_UP, is_real=False, is_paid=False, sponsorship="none"
    )
    posts = pd.concat([posts, made_up], ignore_index=True)
    terms, name_model = terms_of(posts["body"].tolist()), _name_model(names)
    has_kind, named = posts["kind"].isin(KINDS).to_numpy(), names[names["author"].isin(KINDS)]
    return VoiceModels(
        *_post_model(posts, terms, name_model),
        name_model,
        _kind_weights(term_features(terms)[has_kind], posts["kind"][has_kind], posts["share"][has_kind]),
        _kind_weights(name_model.features(named["name"].tolist(), None), named["author"]),
    )


def _post_model(
    posts: pd.DataFrame, terms: Counts, names: NgramModel
) -> tuple[dict[str, NgramModel], np.ndarray]:
    """One regression over every part and mark, cut up into a model for each."""
    texts = [spellings(body)[0] for body in posts["body"]]
    parts = parts_of(texts)
    blocks = [size * blank.features(parts[part], None) for part, (blank, size) in READERS.items()]
    features = _side_by_side(*blocks, MARK_SIZE * mark_features(texts, parts, names))
    student = _taught(posts, features, word_vectors().of_counts(terms.matrix, terms.ids))
    *of_parts, of_marks = np.split(student.weights, np.cumsum([block.shape[1] for block in blocks]))
    models = {
        part: replace(blank, weights=size * weights, bias=student.bias / len(READERS))
        for (part, (blank, size)), weights in zip(READERS.items(), of_parts, strict=True)
    }
    return models, MARK_SIZE * of_marks


def _taught(posts: pd.DataFrame, features: sparse.csr_array, meanings: np.ndarray) -> NgramModel:
    """A teacher that also knows word meanings and each blog's other posts labels the rest for a student."""
    is_labelled, shares = posts["author"].notna().to_numpy(), posts["share"].to_numpy()
    labels = is_labelled & (posts["author"] != "private").to_numpy()
    is_declared = (posts["is_paid"] | (posts["sponsorship"] == "self_paid")).to_numpy()
    # Posts that no search found come from the histories of bloggers who review things.
    known = is_labelled | is_declared | (posts["field"] == "histories").to_numpy()
    richer = _side_by_side(features, MEANING_SIZE * meanings)
    teacher = _fitted(richer[known], labels[known], np.where(is_labelled, shares, REVIEWER)[known])
    odds = richer @ teacher.weights + teacher.bias
    guesses = expit(odds + pd.Series(odds).groupby(posts["blog_id"].to_numpy()).transform("mean").to_numpy())
    guesses[is_declared] *= GUESSED
    importance = shares * np.where(is_labelled, 1, GUESSED * np.abs(2 * guesses - 1))
    return _fitted(features, np.where(is_labelled, labels, guesses), importance)


def _fitted(features: sparse.csr_array, targets: np.ndarray, importance: np.ndarray) -> NgramModel:
    return NgramModel({}, np.zeros(features.shape[1], np.float32)).fitted(
        features,
        targets,
        importance=importance,
        strength=POST_STRENGTH,
        bayes=POST_BAYES,
        fewest_texts=FEWEST_POSTS,
    )


def _side_by_side(*blocks: sparse.csr_array | np.ndarray) -> sparse.csr_array:
    return sparse.hstack([sparse.csr_array(block, dtype=np.float32) for block in blocks], format="csr")


def _name_model(names: pd.DataFrame) -> NgramModel:
    """The labels lean to businesses, so the unlabelled names, nearly all people's, restore the balance."""
    blank = NgramModel.blank({"character": (1, 2, 3, 4)}, bits=17)
    features = blank.features(names["name"].tolist(), None)
    is_labelled = names["author"].notna().to_numpy()
    labels = is_labelled & (names["author"] != "private").to_numpy()
    teacher = blank.fitted(features[is_labelled], labels[is_labelled], strength=STRENGTH)
    guesses = expit(2 * (features @ teacher.weights + teacher.bias))
    return blank.fitted(
        features,
        np.where(is_labelled, labels, guesses),
        importance=np.where(is_labelled, 1, REVIEWER),
        strength=STRENGTH,
        fewest_texts=FEWEST_NAMES,
    )


def _kind_weights(
    features: sparse.csr_array, kinds: pd.Series, shares: pd.Series | None = None
) -> np.ndarray:
    used = np.flatnonzero(np.bincount(features.indices, minlength=features.shape[1]) >= 2)
    model = LogisticRegression(C=100, class_weight="balanced", max_iter=500)
    model.fit(features[:, used], kinds.map(KINDS.index), shares)
    weights = np.zeros((features.shape[1] + 1, len(KINDS)), np.float32)
    weights[used], weights[-1] = model.coef_.T, model.intercept_
    return weights


def _shares(posts: pd.DataFrame) -> np.ndarray:
    """A blog with many posts counts for little more than one with a single post."""
    return posts.groupby("blog_id")["body"].transform("size").to_numpy() ** -0.75


if __name__ == "__main__":
    VOICE_WEIGHTS.write_bytes(pack(train(Path(sys.argv[1])).to_arrays()))
