"""Businesses that use no trade wording, and the people who must not be taken for them."""

import random

import numpy as np
import pytest

from ipsomun.analysis.corrections import rule_on_blogger
from research.models.corpus import blog_posts, text_key
from research.models.labelled import labelled_examples
from scoring.influencers.screening.voice import END_LENGTH, business_voices, ends_of
from scoring.text.phrases import spellings
from tests.ranking.world import codes, crowd, everyone, listed, post, publish, review
from tests.refusals import english, korean

NOTICE = (
    "우산 무상 대여 사업을 안내드립니다. 우리 구는 관내 주민을 대상으로 우산 대여 프로그램을 운영하고 "
    "있습니다. 다양한 규격의 우산을 제공하며, 온라인 신청 후 센터를 방문하시면 이용이 가능합니다. 자세한 "
    "사항은 아래 홈페이지에서 확인하시기 바랍니다. 여러분의 많은 참여 바랍니다. 감사합니다."
)


def voice(text):
    return business_voices([ends_of(spellings(text)[0])])[0]


def test_an_institution_is_barred_with_evidence_until_overruled(workspace):
    records = post("office", 7, "우산", 900, text=NOTICE) + post("office", 8, "우산", text="사진")
    publish(workspace, crowd() + records)
    rows = everyone(workspace)
    [bar] = rows["office"]["bars"]
    assert bar == {"code": "business_voice", "count": 1, "total": 1, "log_nos": ["7"]}
    assert "1 of 1 posts" in english.term("ranking.note", bar)
    assert "1건 중 1건" in korean.term("ranking.note", bar)
    assert [blog_id for blog_id, row in rows.items() if "business_voice" in codes(row["bars"])] == ["office"]
    assert "office" not in listed(workspace, top=100, is_observed=False)
    rule_on_blogger(workspace, "office", True, "a resident")
    assert "office" in listed(workspace, top=100, is_observed=False)


def test_a_paid_post_or_one_notice_among_reviews_bars_nobody(workspace):
    records = post("hired", 1, "우산", text=NOTICE + " 이 글은 업체로부터 원고료를 받아 작성되었습니다.")
    records += post("sharer", 1, "우산", text=NOTICE) + post("sharer", 2, "우산") + post("sharer", 3, "양산")
    records += post("shop", 1, "우산", text=NOTICE + " 저희 매장으로 주문 문의 주세요.")
    publish(workspace, crowd() + records)
    rows = everyone(workspace)
    assert [codes(rows[blog_id]["bars"]) for blog_id in ("hired", "sharer", "shop")] == [[], [], ["seller"]]


@pytest.mark.parametrize("text", ["", "우산 판매", "Contact our sales team for a quote. " * 30])
def test_too_little_korean_has_no_voice(text):
    assert voice(text) is None


def test_only_the_ends_are_read():
    edge = (review("우산", 1) * 3)[: 2 * END_LENGTH]
    assert voice(f"{edge} {NOTICE * 50} {edge}") == voice(f"{edge} {edge}") < 0.3


def test_a_voice_does_not_depend_on_its_batch():
    texts = [NOTICE, "", *(review("우산", seed) for seed in range(200))]
    random.Random(0).shuffle(texts)
    assert business_voices(texts) == [business_voices([text])[0] for text in texts]


@pytest.mark.corpus
def test_few_private_test_bloggers_read_like_a_business(corpus):
    texts = {text_key(text): text for text in blog_posts(corpus, is_test=True)}
    private, business = (
        labelled_examples("authors.csv", "author", author, "test", texts)
        for author in ("private", "business")
    )
    is_telling = np.array([(voice(text) or 0) >= 0.6 for text in private.texts])
    assert is_telling[private.labels].mean() < 0.04
    assert is_telling[business.labels].mean() > 0.5
