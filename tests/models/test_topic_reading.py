"""Topics and polarity of made-up reviews, and `label topics`."""

import csv
import json

import numpy as np
import pytest

from ipsomun.models import topic_labels
from scoring.subjects.topics.clauses import LONGEST_CLAUSE, split_clauses
from scoring.subjects.topics.mentions import find_mentions
from scoring.subjects.topics.opinions import pack_reading, unpack_reading
from scoring.subjects.topics.own_topics import find_own_topics
from scoring.subjects.topics.reading import read_texts
from scoring.subjects.topics.subject_words import as_noun

JSONL = ("--format", "jsonl")
SUNSCREEN_REVIEWS = [
    "선크림을 새로 샀는데 눈이 너무 시려요.",
    "바르고 나가면 눈이 시려서 힘들어요.",
    "눈시림이 심해서 못 쓰겠어요.",
    "눈시림이 없어서 좋아요.",
    "눈이 따가워요. 선크림은 다른 걸로 살래요.",
    "한 시간쯤 지나면 눈이 따가워서 씻었어요.",
    "효과가 눈에 띄게 좋아요.",
    "백탁이 심해요.",
    "백탁이 전혀 없어서 마음에 들어요.",
    "백탁 현상이 너무 심하네요.",
    "발림성이 좋아요. 이 선크림 추천해요.",
    "발림성이 별로예요.",
    "발림성도 좋고 가격도 착해요.",
]


def opinions(text):
    [mentions] = find_mentions([text], read_texts([text]))
    return {mention.topic + "+-"[mention.polarity == "negative"] for mention in mentions}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("배송은 빨랐는데 박스가 다 찌그러져서 왔어요", "delivery+ packaging-"),
        ("가격도 착하고 맛도 좋네요", "price+ taste+"),
        ("끈적이지 않아요", "texture+"),
        ("안 끈적여요", "texture+"),
        ("자극이 없지는 않아요", "irritation-"),
        ("효과가 있으면 또 살게요", ""),
        ("지난번 쓰던 선크림은 눈이 따가웠어요", ""),
        ("너무 끈적여요", "texture-"),
        ("하나도 안 촉촉해요", "moisture-"),
        ("소음이 거의 없어서 밤에도 돌려요", "noise+"),
        ("용량이 조금만 더 컸으면 좋겠어요", "size-"),
        ("따가울까 봐 걱정했는데 향이 참 좋네요", "scent+"),
        ("전에 쓰던 크림은 너무 건조했는데 이건 촉촉해요", "moisture+"),
        ("문의를 세 번 남겼는데 답이 없네요", "service-"),
        ("어머니 드리려고 주문했습니다", ""),
    ],
)
def test_a_review_gets_its_writers_verdicts_on_this_product(text, expected):
    assert opinions(text) == set(expected.split())


def test_clauses_end_at_sentences_contrasts_and_whole_descriptions():
    texts = ["색은 예쁘지만 좀 작아요. 믿고 쓰는 제품이에요ㅎㅎ", "", "바를 때 느낌이 좋고 향도 은은해요"]
    assert split_clauses(texts).quotes(texts) == [
        *("색은 예쁘지만", "좀 작아요.", "믿고 쓰는 제품이에요ㅎㅎ"),
        *("바를 때 느낌이 좋고", "향도 은은해요"),
    ]


def test_a_text_with_no_ending_is_still_cut():
    assert np.diff(split_clauses(["사과 배 포도 " * 500]).starts).max() <= LONGEST_CLAUSE


@pytest.mark.parametrize("noise", ["😀\r\n\r\n", "\u200b\x00 ", "ㅋ" * 900 + ". ", "\u3000\t"])
def test_a_quote_is_the_clause_whatever_stands_before_it(noise):
    texts = [f"어제 받았습니다. {noise}배송이 정말 빨라요"]
    [[mention]] = find_mentions(texts, read_texts(texts))
    assert mention.quote == "배송이 정말 빨라요"


def test_a_reading_is_the_same_in_any_batch_and_after_storage():
    together = read_texts(["", *SUNSCREEN_REVIEWS, "Fast delivery, great price"])
    assert together == [(), *(read_texts([text])[0] for text in SUNSCREEN_REVIEWS), ()]
    assert [unpack_reading(pack_reading(reading)) for reading in together] == together
    assert read_texts([]) == []


@pytest.mark.parametrize(
    ("stem", "noun"), [("밀리", "밀림"), ("따갑", "따가움"), ("묽", "묽음"), ("길", "긺"), ("좁", "좁음")]
)
def test_a_predicate_is_spelt_as_its_noun(stem, noun):
    assert as_noun(stem) == noun


def test_own_topics_are_what_is_judged_and_not_the_product_or_a_common_topic():
    readings = read_texts(SUNSCREEN_REVIEWS)
    topics = find_own_topics(readings)
    assert [(topic.name, topic.text_count) for topic in topics] == [("눈시림", 6), ("백탁", 3)]
    found = find_mentions(SUNSCREEN_REVIEWS, readings, topics)
    stinging = [[each.polarity for each in own if each.topic == "눈시림"] for own in found[:7]]
    assert stinging == [["negative"]] * 3 + [["positive"]] + [["negative"]] * 2 + [[]]
    assert [topic.name for topic in find_own_topics(readings, ["백탁 연구소"])] == ["눈시림"]


@pytest.fixture
def reviews(tmp_path):
    def write(texts, header="리뷰"):
        with (tmp_path / "reviews.csv").open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows([(header, "topics"), *((text, "x") for text in texts)])
        return tmp_path / "reviews.csv"

    return write


def test_label_topics_adds_common_topics_and_the_files_own(cli, reviews):
    path = reviews(
        [
            "배송이 느려요. 배터리가 빨리 닳아요.",
            "배터리가 오래가서 좋아요",
            "배터리가 너무 약해요",
            "",
            "Nice",
        ]
    )
    rows = cli("label", "topics", path, *JSONL).rows
    assert rows[0]["topics"][0] == {"topic": "delivery", "polarity": "negative", "quote": "배송이 느려요."}
    battery = [[each["polarity"] for each in row["topics"] if each["topic"] == "배터리"] for row in rows]
    assert battery == [["negative"], ["positive"], ["negative"], [], []]
    assert [row["note"] for row in rows[2:]] == [
        *(None, "The text is empty."),
        "The text has no Korean in it, and only Korean is read.",
    ]
    assert rows[0]["topics_in_file"] == "x"
    saved = next(csv.DictReader(cli("label", "topics", path, "--format", "csv").out.splitlines()))
    assert json.loads(saved["topics"]) == rows[0]["topics"]
    assert "does not read en" in cli("label", "topics", path, "--language", "en").err


def test_a_large_file_is_shared_between_processes_with_the_same_result(cli, reviews, monkeypatch):
    path = reviews(SUNSCREEN_REVIEWS, header="review_text")
    alone = cli("label", "topics", path, *JSONL).rows
    monkeypatch.setattr(topic_labels, "FEWEST_TEXTS_TO_SHARE", 2)
    monkeypatch.setattr(topic_labels, "TEXTS_PER_JOB", 5)
    assert cli("label", "topics", path, *JSONL).rows == alone
    assert all(row["topics"] for row in alone)


@pytest.mark.corpus
def test_the_shipped_model_keeps_its_figures(cli, corpus):
    rows = cli("evaluate", "topics", "--data", corpus, *JSONL).rows
    ours = {(row["test_set"], row["measure"]): row for row in rows if row["model"] == "ipsomun"}
    pairs = ours["reviews", "f1 of pairs"]
    # A change to the clause splitter would drop labels, and with them pairs.
    assert pairs["count"] == 792
    assert pairs["value"] >= 0.795
    assert ours["reviews", "f1 of complaints"]["value"] >= 0.74
    assert ours["monitors", "accuracy of a named topic's polarity"]["value"] >= 0.92
    assert ours["complaints in posts", "precision"]["value"] >= 0.6


def test_a_plain_text_has_a_neutral_tone_and_keeps_its_prediction(cli, reviews):
    texts = ["지난주 화요일에 두 개 주문했습니다", "정말 마음에 들어요", "하루 만에 고장 났어요", ""]
    rows = cli("label", "sentiment", reviews(texts), *JSONL).rows
    assert [row["tone"] for row in rows] == ["neutral", "positive", "negative", None]
    assert rows[0]["prediction"] in ("positive", "negative")


def test_a_topic_of_posts_is_mostly_praised_and_also_faulted():
    def topics(praises, faults):
        texts = ["배터리가 오래가서 좋아요"] * praises + ["배터리가 너무 약해요"] * faults
        return [topic.name for topic in find_own_topics([], posts=read_texts(texts))]

    assert (topics(20, 6), topics(20, 1), topics(3, 20)) == (["배터리"], [], [])


def test_the_table_of_topics_is_in_words(cli, reviews):
    table = cli("label", "topics", reviews(["배송이 느려요."])).out
    assert "Delivery (Complaints)" in table and "{" not in table
