import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ipsomun.consumers.inputs import sentiment_models
from scoring.consumers.english_sentiment import positive_probabilities
from scoring.consumers.reading.clauses import split_clauses
from scoring.consumers.reading.cleaning import cleaned, is_retweet, repeat_key
from scoring.consumers.reading.emotion import polar
from scoring.consumers.reading.stored_readings import Readings, read_texts
from scoring.consumers.reading.words import Words


def test_english_sentiment_of_short_long_and_empty_texts():
    good, bad, empty, long = positive_probabilities(
        ["I love it", "It is not good", " ", "awful sky " * 2_000]
    )
    assert good > 0.7 and bad < 0.4 and empty == 0.5 and long < 0.1


def test_cleaning_follows_the_paper():
    texts, languages = cleaned(
        ["@bob I won't fly, they're late 😡 #BadService #neveragain &amp; http://t.co/x"]
    )
    assert texts[0].as_py().split() == [
        "I",
        "will",
        "not",
        "fly,",
        "they",
        "are",
        "late",
        "enraged",
        "face",
        "Bad",
        "Service",
        "never",
        "again",
        "&",
    ]
    assert list(languages) == ["en"]


def test_language_goes_by_script():
    assert list(
        cleaned(["CeraVe 크림 좋아요", "iPhone 质量很好", "I ate 김치 with all my friends", "123"])[1]
    ) == ["ko", "zh", "en", "en"]


def test_repeats_and_retweets_are_recognised():
    assert repeat_key("Great  Shoes http://t.co/a") == repeat_key("great shoes http://t.co/b")
    assert is_retweet("RT @bob: hello") and not is_retweet("ART @ home")


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("I love the speed but the price is awful. Oh well", 3),
        ("I love speed, design and luxury", 1),
        ("Love the speed, hate the price", 2),
        ("보습은 좋지만 향은 별로예요", 2),
        ("质量很好，但是价格太贵", 2),
    ],
)
def test_clauses(text, count):
    assert len(split_clauses([text]).owners) == count


@pytest.mark.parametrize(
    ("text", "tag", "is_named"),
    [
        ("Their shoes fit", "Shoe", True),
        ("I like a shoe", "shoes", True),
        ("#CustomerService rocks", "customer service", True),
        ("a service for each customer", "customer service", False),
        ("a carpet", "car", False),
        ("보습력이 좋아요", "보습", True),
        ("수분 크림이 좋아요", "수분크림", True),
        ("히알루론산이 들어 있어요", "히알루론산", True),
        ("영향이 커요", "향", False),
        ("性价比很高", "性价比", True),
    ],
)
def test_finding_a_tag(text, tag, is_named):
    assert Words.of(split_clauses([text]).words).mentions([tag]).nnz == is_named


@given(st.lists(st.text("ab 좋다크림好质。.!\n#@'😍\u200b&", max_size=25), max_size=5))
def test_stored_readings_keep_each_clause_with_its_text(texts):
    models = dict.fromkeys(("ko", "en", "zh"), lambda texts: np.full(len(texts), 0.5))
    readings = Readings.of(read_texts(texts, models))
    assert list(readings.owners) == list(split_clauses(texts).owners)
    assert list(readings.sentiments) == [0.5] * readings.words.clause_count


@pytest.mark.parametrize(
    ("happy", "angry"),
    [
        ("너무 행복하고 기뻐요 최고예요", "진짜 짜증나고 화가 나요 최악"),
        ("I am so happy, this is wonderful", "This is horrible and I hate it"),
        ("非常满意，质量很好", "质量太差了，非常失望"),
    ],
)
def test_each_language_has_sentiment_and_emotion(workspace, happy, angry):
    read = read_texts([happy, angry], sentiment_models(workspace))
    assert read["sentiment"][0] > 0.7 > 0.3 > read["sentiment"][1]
    assert read["joy"][0] > 0 > read["joy"][1]


def test_the_emotion_space():
    intensity, angle, moods = polar(
        np.array([0.6, 0, -0.5, 0.1, 0.01, np.nan]), np.array([0.8, -1, 0, 0.05, 0, np.nan])
    )
    assert intensity[0] == pytest.approx(1) and angle[1] == -90
    assert list(moods) == ["happy", "angry", "afraid", "neutral", "neutral", None]
