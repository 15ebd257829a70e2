"""Businesses that must be barred, and the people who must not be taken for them."""

import random

import pandas as pd
import pytest

from ipsomun.analysis.corrections import rule_on_blogger
from ipsomun.ranking.score_applicants import score_bloggers
from research.screening.corpus import terms_of
from research.screening.evaluation import shipped_figures
from scoring.classifiers.measures import OURS
from scoring.influencers.screening.businesses import TELLING_VOICE, find_businesses
from scoring.influencers.screening.evidence import ends_of, own_name
from scoring.influencers.screening.voice import KINDS, VOICE_WEIGHTS, business_voices, shipped_models
from scoring.notes import Note
from tests.ranking.world import blogger, codes, crowd, everyone, listed, post, publish, review
from tests.refusals import english, korean
from tests.screening.blogs import BUSINESSES, DIARY, OFFICE, SHOP, STRAY_PHRASES, shop


def bars_of(workspace, records):
    publish(workspace, records)
    return {blog_id: row["bars"] for blog_id, row in everyone(workspace).items() if row["bars"]}


def test_one_post_of_a_nameless_business_bars_it_as_its_kind_or_as_just_a_business(workspace):
    records = [one for name, text in BUSINESSES.items() for one in post(name, 7, "우산", text=text)]
    bars = bars_of(workspace, crowd() + records)
    assert set(bars) == set(BUSINESSES)
    for name, [bar] in bars.items():
        kind = {"drug_firm": "organisation", "florist": "seller"}.get(name, name)
        assert bar["code"] in (kind, "business_voice") and bar["log_nos"] == ["7"]
    assert codes(bars["seller"] + bars["academy"]) == ["seller", "academy"]


def test_a_stray_phrase_bars_nobody(workspace):
    records = post("shop", 1, "우산", text=SHOP)
    for number, phrase in enumerate(STRAY_PHRASES):
        records += post(f"person{number}", 1, "우산", text=f"{DIARY} {phrase}")
    assert list(bars_of(workspace, records)) == ["shop"]


def test_a_greeting_alone_bars_nobody(workspace):
    names = ("필라테스 3년차 주부", "공방 다니는 직장인", "햇살공인중개사사무소", "도담제약 공식 블로그")
    records = post("shop", 1, "우산", text=SHOP)
    for number, name in enumerate(names):
        records += post(f"person{number}", 1, "우산", text=f"안녕하세요, {name}입니다. {DIARY}")
    assert list(bars_of(workspace, records)) == ["shop"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("안녕하세요, 우산 전문 제조업체 비오름입니다. 오늘은", "제조업체 비오름"),
        ("비가 오네요. 안녕하십니까~ 달빛공방 입니다", "달빛공방"),
        ("콩이맘이에요! 오늘은", "콩이맘"),
        ("안녕하세요! 입니다", ""),
        (f"{DIARY} 이것은 우산입니다.", ""),
        ("", ""),
    ],
)
def test_the_name_that_a_writer_gives(text, name):
    assert own_name(text) == name


def test_a_firms_name_in_the_greeting_counts_for_more_than_a_persons():
    firm, person = business_voices([f"안녕하세요, {name}입니다. {DIARY}" for name in ("한빛설비", "콩이맘")])
    assert firm > person


def test_a_fragment_of_a_name_bars_nobody(workspace):
    names = ("매일보는 살림일기", "내일보다 오늘", "뉴스보다 재밌는 육아", "학원 끝나고 떡볶이")
    names += ("도서관 산책", "부동산 초보 탈출기", "필라테스 3년차 주부")
    records = []
    for number, name in enumerate(names):
        records += blogger(f"person{number}", blog_name=name) + post(f"person{number}", 1, "우산", text=DIARY)
    assert bars_of(workspace, records) == {}


@pytest.mark.parametrize("field", ["blog_name", "nickname"])
def test_a_firms_name_bars_a_blog_whose_posts_tell_nothing(workspace, field):
    names = {"drugs": "도담제약 공식 블로그", "school": "으뜸수학학원", "homes": "햇살공인중개사사무소"}
    records = post("person", 1, "우산")
    for blog_id, name in names.items():
        records += blogger(blog_id, **{field: name}) + post(blog_id, 1, "우산", text="우산 사진")
    bars = bars_of(workspace, records)
    assert {blog_id: bar["name"] for blog_id, [bar] in bars.items()} == names
    assert codes(bars["school"]) == ["academy_by_name"]


def test_a_bar_cites_its_posts_and_holds_for_applicants_until_overruled(workspace):
    records = shop("shop") + post("shop", 8, "우산", text="사진")
    [bar] = bars_of(workspace, crowd() + records)["shop"]
    assert (bar["count"], bar["total"], bar["log_nos"]) == (3, 4, ["4", "3", "2"])
    assert score_bloggers(workspace, "우산", ["shop"])[0]["bars"] == [bar]
    assert "shop" not in listed(workspace, top=100)
    rule_on_blogger(workspace, "shop", True, "a hobbyist")
    assert "shop" in listed(workspace, top=100)
    assert score_bloggers(workspace, "우산", ["shop"])[0]["is_eligible"]


def test_a_paid_post_or_one_notice_among_reviews_bars_nobody(workspace):
    records = post("hired", 1, "우산", text=f"{SHOP} 이 글은 업체로부터 원고료를 받아 작성되었습니다.")
    records += post("sharer", 1, "우산", text=OFFICE) + post("sharer", 2, "우산") + post("sharer", 3, "양산")
    assert bars_of(workspace, records) == {}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_is_worded(kind):
    by_posts = Note("business_voice" if kind == "business" else kind, count=2, total=3)
    assert "2 of 3 posts" in english.term("ranking.note", by_posts)
    assert "3건 중 2건" in korean.term("ranking.note", by_posts)
    assert "가나다" in korean.term("ranking.note", Note(f"{kind}_by_name", name="가나다"))


@pytest.mark.parametrize("text", ["", "우산 판매", "Contact our sales team for a quote. " * 30])
def test_too_little_korean_has_no_voice(text):
    assert business_voices([text]) == [None]


def test_only_the_ends_of_a_long_post_are_read():
    edge = review("우산", 1) * 4
    assert ends_of(f"{edge} {OFFICE * 50} {edge}") == ends_of(f"{edge} {edge}")


def test_a_traders_words_count_in_the_middle_of_a_long_post_too():
    edge = review("우산", 1) * 4
    plain, trading = f"{edge} {DIARY} {edge}", f"{edge} {SHOP} {edge}"
    assert ends_of(plain) == ends_of(trading)
    assert business_voices([trading]) > business_voices([plain])


def test_a_voice_does_not_depend_on_its_batch():
    texts = [OFFICE, "", *(review("우산", seed) for seed in range(200))]
    random.Random(0).shuffle(texts)
    assert business_voices(texts) == [business_voices([text])[0] for text in texts]


def test_the_weights_stay_small():
    assert VOICE_WEIGHTS.stat().st_size < 4_000_000


def test_a_faint_voice_over_many_posts_still_has_posts_to_cite():
    posts = pd.DataFrame(
        {"blogger": 0, "business_voice": [0.42] * 12, "is_paid": False, "sponsorship": "none"}
    )
    nameless = pd.DataFrame({"blog_name": [None], "nickname": [None]})
    found = find_businesses(nameless, posts, terms_of([DIARY] * 12), shipped_models())
    assert found.is_business[0] and (found.voices >= TELLING_VOICE).all()


def test_evaluating_needs_the_corpus(cli):
    refused = cli("evaluate", "business")
    assert refused.code == 1 and "--data" in refused.err


@pytest.mark.corpus
def test_the_shipped_weights_on_the_test_blogs_and_names(corpus):
    figures = {
        (row["test_set"], row["measure"]): row["value"]
        for row in shipped_figures(corpus)
        if row["model"] == OURS
    }
    assert figures["blogs", "businesses barred"] > 0.85
    assert figures["blogs with lent names", "businesses barred"] > 0.9
    for test_set, most in (("blogs", 0.015), ("blogs with lent names", 0.02), ("names alone", 0.01)):
        assert figures[test_set, "private people barred"] <= most
