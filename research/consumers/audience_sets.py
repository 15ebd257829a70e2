"""The Compatibility Index on the paper's synthetic audience, and on real tweets."""

import random
from pathlib import Path

import numpy as np
import pandas as pd

from research.models.corpus import read_table
from scoring.classifiers.measures import score
from scoring.consumers.audience.compatibility import match_texts
from scoring.consumers.english_sentiment import positive_probabilities
from scoring.consumers.recommendations.metrics import Trial, trials_of

ENGLISH = {"en": positive_probabilities}
BRANDS = (
    ("car", "speed", "luxury"),
    ("software", "database", "cloud"),
    ("grocery", "discount", "home delivery"),
)
USERS_OF_A_KIND = 15
NOISE = 0.2
DRAWS = 20
_LIKING = (
    "I love {}!",
    "@friend {} is really great https://example.com/a",
    "I can't stop enjoying {} 😍",
    "The rain was awful, but {} is wonderful",
    "{} isn't bad at all",
    "#{}Forever so happy",
)
_DISLIKING = (
    "I hate {}!",
    "@friend {} is really terrible https://example.com/b",
    "I don't like {} 😡",
    "The sun was lovely, but {} is horrible",
    "{} isn't good at all",
    "#{}Fail so sad",
)


def synthetic_trials(sentences_a_tag: int) -> list[Trial]:
    """Three brands of three tags, each with 15 users who like it and 15 who do not.

    A fifth of the sentences are exchanged between the two kinds. The paper does not say how many sentences
    a user has, and that number sets the greatest AUC that there can be.
    """
    aucs = np.array([_synthetic_aucs(random.Random(draw), sentences_a_tag) for draw in range(DRAWS)]).mean(
        axis=0
    )
    task = f"synthetic audience, {sentences_a_tag} sentence{'s' * (sentences_a_tag > 1)} a tag"
    methods = "Compatibility Index", "VADER on whole texts", "the true polarities"
    count = DRAWS * len(BRANDS) * 2 * USERS_OF_A_KIND
    return [
        Trial(task, method, "AUC", round(float(auc), 4), count)
        for method, auc in zip(methods, aucs, strict=True)
    ]


def _synthetic_aucs(chance: random.Random, sentences_a_tag: int) -> list[float | None]:
    likes = np.tile(np.repeat([True, False], USERS_OF_A_KIND), len(BRANDS))
    brands = np.repeat(np.arange(len(BRANDS)), 2 * USERS_OF_A_KIND)
    said = [(user, tag) for user, brand in enumerate(brands) for tag in BRANDS[brand] * sentences_a_tag]
    users = np.array([user for user, _ in said])
    is_positive = likes[users]
    for brand in range(len(BRANDS)):
        for kind in (True, False):
            own = np.flatnonzero((brands[users] == brand) & (likes[users] == kind)).tolist()
            is_positive[chance.sample(own, round(NOISE * len(own)))] = not kind
    texts = [
        chance.choice(_LIKING if up else _DISLIKING).format(tag)
        for (_, tag), up in zip(said, is_positive, strict=True)
    ]
    matches = match_texts(texts, users, len(likes), [tag for tags in BRANDS for tag in tags], ENGLISH)
    indices = np.array([matches.index(range(3 * brand, 3 * brand + 3))[0] for brand in range(len(BRANDS))])
    plain = [np.bincount(users, values) for values in (positive_probabilities(texts), is_positive)]
    return [score("auc", likes, values) for values in (indices[brands, np.arange(len(likes))], *plain)]


AIRLINE_TAGS = ("flight", "customer service", "crew", "seat", "bag", "gate")


def airline_tweets(corpus: Path) -> pd.DataFrame:
    return read_table(corpus, "consumer/airline_tweets/tweets.csv.gz", "user", "sentiment", "text")


def airline_trials(corpus: Path) -> list[Trial]:
    """Among users who name a tag: how well the index parts those rated positive from the negative."""
    tweets = airline_tweets(corpus)
    users, names = pd.factorize(tweets["user"])
    matches = match_texts(tweets["text"].tolist(), users, len(names), AIRLINE_TAGS, ENGLISH)
    index, mentions = matches.index(range(len(AIRLINE_TAGS)))
    feeling = np.bincount(users, tweets["sentiment"].map({"positive": 1, "neutral": 0, "negative": -1}))
    is_judged = (mentions > 0) & (feeling != 0)
    auc = score("auc", feeling[is_judged] > 0, index[is_judged])
    return trials_of("airline tweeters", "Compatibility Index", {"AUC": auc}, int(is_judged.sum()))
