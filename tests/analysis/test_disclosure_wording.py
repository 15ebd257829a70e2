import unicodedata
from datetime import date

import pytest

from research.sponsorship.made_up_sentences import written_sentences
from scoring.sponsorship.sentences import candidate_spans
from scoring.sponsorship.verdict import Post, judge
from scoring.text.normalise import storable

STORY = "주말에 날이 좋아 동네를 한 바퀴 돌았어요. 골목마다 꽃이 피어 있더라고요. " * 12
REFUND = "이 글을 올린 다음 책상 값을 판매처에서 돌려받기로 했습니다."


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (REFUND, "sponsored"),
        ("방문기를 남기는 대신 세차 요금을 깎아 주셨어요.", "sponsored"),
        ("이 사용기를 올리고 쇼핑몰 포인트를 받습니다.", "sponsored"),
        ("경품 추첨에 응모하려고 남기는 텐트 리뷰예요.", "sponsored"),
        ("양조장 측의 초청으로 견학을 다녀와서 쓴 글이에요.", "sponsored"),
        ("저는 자전거 브랜드의 앰버서더로 헬멧을 받았습니다.", "sponsored"),
        ("위 링크로 강의를 결제하시면 저한테 소개비가 들어와요.", "affiliate"),
        ("칼국수를 시키면 보리밥을 기본으로 제공받아 든든했던 후기입니다.", "none_found"),
        ("구청에서 안심 장비를 무상으로 지원받아 설치한 후기예요.", "none_found"),
        ("밥솥이 고장 나서 업체에서 구매 금액을 환불받았어요.", "none_found"),
        ("선배 결혼식에 초대받아 부산에 다녀왔어요.", "none_found"),
        ("다른 분들은 포인트를 받고 후기를 쓴다더라고요.", "none_found"),
        ("할인이나 적립금을 받지 않고 쓰는 글입니다.", "none_found"),
        ("협찬 제안이 들어왔는데 이번에도 사양했습니다.", "none_found"),
        ("제품은 수입사가 보내온 것이고 평가는 솔직하게 적었습니다.", "sponsored"),
        ("카드 할인을 받아 산 내돈내산 의자 후기입니다.", "self_paid"),
    ],
)
def test_a_sentence_inside_a_post_gives_its_verdict(sentence, expected):
    assert judge(Post(STORY + sentence + " " + STORY)).sponsorship == expected


def test_the_evidence_quotes_the_whole_sentence_and_no_more():
    evidence = judge(Post(STORY + REFUND + " " + STORY)).evidence
    assert (evidence["code"], evidence["quote"]) == ("analysis.evidence.words", REFUND)


def test_a_refund_outweighs_a_claim_to_have_paid():
    assert judge(Post("내돈내산 책상이에요. " + REFUND)).sponsorship == "sponsored"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (REFUND + STORY, "at_start"),
        (STORY + REFUND, "not_at_start"),
        ("이 글은 등산복 브랜드의 앰버서더 자격으로 씁니다. " + STORY, "vague"),
    ],
)
def test_the_finding_goes_by_place_and_clarity(text, code):
    assert judge(Post(text, posted_on=date(2025, 3, 1))).disclosure_code == code


def test_a_long_run_of_cues_is_read_once_in_short_pieces():
    text = "협찬" * 5_000
    spans = list(candidate_spans(text))
    assert "".join(text[start:end] for start, end in spans) == text
    assert max(end - start for start, end in spans) < 200


@pytest.mark.parametrize("file", ["made_up_test.txt", "made_up_check.txt"])
def test_most_unusual_wordings_and_look_alikes_are_told_apart(file):
    sentences = written_sentences(file)
    verdicts = sentences.text.map(lambda text: judge(Post(text)).sponsorship)
    assert (verdicts.replace(["none_found", "self_paid"], "unpaid") == sentences.label).mean() >= 0.85


@pytest.mark.parametrize("marks", ["\u0301\u0316", "\u0f73\u0301", "\u0316😀\u0301\u0323"])
def test_a_long_run_of_combining_marks_is_composed_as_unicode_says(marks):
    text = "e" + marks * 200 + "협찬"
    assert storable(text) == unicodedata.normalize("NFC", text)
