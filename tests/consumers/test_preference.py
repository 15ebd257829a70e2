import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from research.consumers import tag_sets, word_sets
from scoring.consumers.preference.hownet import HowNet
from scoring.consumers.preference.lexicon import given_polarities, learned_polarities, polar_counts
from scoring.consumers.preference.projection_pursuit import ProjectionPursuit
from scoring.consumers.preference.tag_ranking import TagRanker
from scoring.consumers.preference.tendency import rate_texts
from scoring.consumers.preference.word_features import feature_scores
from scoring.consumers.reading.stored_readings import Readings
from tests.refusals import english

SEMEMES = [
    ("0", "thing", None),
    ("1", "person", "0"),
    ("2", "trait", None),
    ("3", "he", "2"),
    ("4", "she", "2"),
    ("5", "home", "2"),
]
SENSES = [
    ("man", "person,home,he"),
    ("woman", "person,home,she"),
    ("of", "{thing}"),
    ("好", "trait,he"),
    ("坏", "trait,she"),
    ("妙", "trait,he,home"),
]


def readings_of(*texts):
    felt = [bytes([100] * (text.count("\n") + 1)) for text in texts]
    return Readings.of(pd.DataFrame({"words": texts, "clause_sentiments": felt}))


def test_hownet_similarity_is_liu_and_lis():
    hownet = HowNet(SEMEMES, SENSES)
    assert hownet.similarity("man", "woman") == pytest.approx(0.861, abs=1e-3)
    assert hownet.similarity("man", "of") == hownet.similarity("man", "unknown") == 0


def test_a_cycle_among_sememes_ends():
    hownet = HowNet([("1", "a", "2"), ("2", "b", "1")], [("x", "a"), ("y", "b")])
    assert hownet.similarity("x", "y") == pytest.approx(1.6 / 2.6)


def test_the_lexicon_grows_through_hownet_and_imported_words_stand():
    words, hownet = np.array(["妙", "dull"], object), HowNet(SEMEMES, SENSES)
    assert list(given_polarities(words, np.ones(2), {"dull": -2}, hownet)) == [1, -1]
    assert given_polarities(words, np.ones(2), {"妙": -1}, hownet)[0] == -1


def test_telling_words_are_learned_and_chosen():
    is_positive = np.arange(60) < 30
    presence = sparse.csr_array(np.column_stack([is_positive, ~is_positive, np.ones(60), np.arange(60) == 0]))
    assert list(learned_polarities(presence, is_positive)) == [1, -1, 0, 0]
    scores = feature_scores(presence, is_positive)
    assert scores[0] > scores[2] > scores[3] == 0


def test_a_negator_turns_only_the_word_that_it_governs():
    readings = readings_of("not good", "좋다 않다", "안 좋다", "not\ngood")
    polarities = np.isin(readings.words.vocabulary, ["good", "좋다"]).astype(float)
    praise, blame = polar_counts(readings, polarities)
    assert list(praise) == [0, 0, 0, 1] and list(blame) == [1, 1, 1, 0]


def test_projection_pursuit_finds_a_ridge_that_no_line_can():
    features = np.random.default_rng(0).normal(size=(700, 3))
    targets = (features[:, 0] - features[:, 1]) ** 2
    model = ProjectionPursuit.fit(features[:500], targets[:500])
    assert np.mean((model.predict(features[500:]) - targets[500:]) ** 2) < 0.1 * targets.var()


def test_one_class_only_falls_back_and_says_so():
    rated = rate_texts(readings_of(*["good"] * 100), np.full(100, 0.75), np.full(100, 5.0))
    assert rated.method == "sentiment" and "needs 30 reviews" in english(rated.note)
    assert set(rated.stars) == {4}


def test_stars_are_learned_from_words_where_sentiment_is_blind():
    rated = rate_texts(
        readings_of(*["snug fit", "saggy fit"] * 100), np.full(200, 0.5), np.tile([5.0, 1], 100)
    )
    assert rated.method != "sentiment" and rated.stars[:2] == pytest.approx([5, 1], abs=0.1)


def test_pitf_learns_both_the_users_tag_and_the_brands():
    rows = [
        (user, item, tag, item, item == user % 8)
        for user in range(24)
        for item in range(8)
        for tag in (user % 4, 10 + item)
    ]
    tags = tag_sets.TagSet.of(pd.DataFrame(rows, columns=["user", "item", "tag", "step", "is_test"]))
    users, brands = tags.tests["user"].to_numpy(), tags.tests["brand"].to_numpy()
    top = TagRanker.fit(tags.history, tags.tagging).top(users, brands, 2, method="pitf")
    assert np.sort(top).tolist() == np.column_stack([users % 4, 4 + brands]).tolist()


@pytest.mark.corpus
def test_published_hownet_similarities_and_chinese_sentiment(corpus):
    assert word_sets.hownet_trials(corpus)[0].value >= 38
    assert word_sets.chinese_trials(corpus)[0].value > 0.935
