from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.notes import Note
from scoring.sponsorship.agencies import banner_agency
from scoring.sponsorship.evidence import ImageReading
from scoring.sponsorship.verdict import Post, judge
from scoring.text.appended_ocr import split_appended_ocr
from tests.refusals import english

DAMAGED = Note("analysis.image_failure.damaged")
PROSE = "비 오는 날 새 우산을 들고 공원을 걸었다. " * 40
CLEAR = "본 포스팅은 업체로부터 제품을 제공받아 작성되었습니다. "
HEDGED = "파트너스 활동을 통해 일정액의 수수료를 제공받을 수 있음. "
OLD, NEW = date(2024, 11, 30), date(2024, 12, 1)
BANNER = "https://www.revu.net/campaign/img.php?p=1"


def image(url, place):
    return {
        "url": url,
        "place": place,
        "is_sticker": False,
        "text_offset": 0 if place == "start" else len(PROSE),
    }


@pytest.mark.parametrize(
    ("post", "code"),
    [
        (Post(PROSE + CLEAR, posted_on=OLD), "at_end_in_time"),
        (Post(PROSE + CLEAR + "#우산추천 " * 99, posted_on=OLD), "at_end_in_time"),
        (Post(PROSE + CLEAR, posted_on=NEW), "not_at_start"),
        (Post(PROSE + CLEAR), "date_unknown"),
        (Post(CLEAR + PROSE), "at_start"),
        (Post(PROSE + CLEAR + PROSE, posted_on=OLD), "in_middle"),
        (Post(PROSE, "[협찬] 새 우산", NEW), "in_title"),
        (Post(PROSE, "새 우산 " * 10 + "(협찬)", NEW), "late_in_title"),
        (Post(HEDGED + PROSE, posted_on=OLD), "at_start"),
        (Post(HEDGED + PROSE, posted_on=NEW), "hedged"),
        (
            Post("쿠팡 파트너스 활동의 일환으로, 이에 따른 일정액의 수수료를 제공받습니다.", posted_on=NEW),
            "at_start",
        ),
        (Post("업체로부터 소정의 원고료를 받을 수 있습니다. " + PROSE, posted_on=NEW), "hedged"),
        (Post("체험단에 당첨되어 써 봤어요. " + PROSE, posted_on=NEW), "vague"),
        (Post(PROSE, "[체험단] 새 우산", NEW), "vague"),
        (Post("#AD " + PROSE, posted_on=NEW), "vague"),
        (Post(PROSE, posted_on=NEW, images=[image(BANNER, "start")]), "banner_at_start"),
        (Post(PROSE, posted_on=NEW, images=[image(BANNER, "end")]), "not_at_start"),
        (Post(PROSE + CLEAR, posted_on=NEW, images=[image("top", "start")]), "images_unread"),
        (Post(PROSE, posted_on=NEW, ad_mark="revu"), "images_unread"),
        (Post(PROSE, posted_on=NEW), None),
    ],
)
def test_a_disclosure_is_judged_by_the_rule_of_its_day(post, code):
    assert judge(post).disclosure_code == code


@pytest.mark.parametrize(
    ("url", "agency"),
    [
        (BANNER, "revu.net"),
        ("HTTP://XN--939AU0G4VJ8SQ.NET/_sp/wg.php", "강남맛집.net"),
        ("https://강남맛집.net/_sp/wgs.php", "강남맛집.net"),
        ("https://dthumb-phinf.pstatic.net/?src=%22https%3A%2F%2Ftble.kr%2Fcamimg.php%22", "tble.kr"),
        ("https://firebasestorage.googleapis.com/v0/b/reviewnote-e92d9.appspot.com/o/a", "reviewnote.co.kr"),
        ("https://firebasestorage.googleapis.com/v0/b/other.appspot.com/o/a", None),
        ("https://notrevu.net/a.png", None),
        ("https://revu.net.example/revu.net", None),
        ("http://[broken", None),
        ("http://a..b/", None),
    ],
)
def test_an_agency_is_known_by_its_host(url, agency):
    assert banner_agency(url) == agency


def test_evidence_gives_the_words_and_their_place():
    evidence = english(judge(Post(PROSE + CLEAR)).evidence)
    assert "at the end" in evidence
    assert "제품을 제공받아" in evidence


@pytest.mark.parametrize(
    ("mark", "expected"), [("revu", "sponsored"), ("img_ad", "sponsored"), ("text_ad", "none_found")]
)
def test_only_some_marks_of_a_file_are_evidence(mark, expected):
    assert judge(Post(PROSE, ad_mark=mark)).sponsorship == expected


def test_a_claim_of_self_payment_is_no_veto():
    post = Post("내돈내산 " + PROSE, images=[image("last", "end")], claims_own_purchase=True)
    assert judge(post).sponsorship == "self_paid"
    assert judge(post).wanted_images == ("last",)
    assert judge(post, {"last": ImageReading(CLEAR)}).sponsorship == "sponsored"


def test_what_was_not_read_is_unknown():
    assert judge(Post(None, "새 우산")).sponsorship == "unknown"
    assert judge(Post(" \u200b")).sponsorship == "unknown"
    failed = judge(Post(PROSE, images=[image("last", "end")]), {"last": ImageReading(failure=DAMAGED)})
    assert (failed.sponsorship, "damaged" in english(failed.evidence)) == ("unknown", True)


def test_the_papers_rule_fires_on_everyday_words():
    verdict = judge(Post("이 스피커는 블루투스를 지원한다."))
    assert (verdict.sponsorship, verdict.is_ad_by_paper) == ("none_found", True)


@pytest.mark.parametrize(
    ("ocr", "expected"),
    [
        ("본 포스팀은 엄제로부터\n제줌을 저공받마 작섬되었습니다\n", "sponsored"),
        ("본 포소팅은 엄체로부터\n어떠할 태가도 받씨 일로 작성퇴었습니타\n", "none_found"),
        ("오늘의 포스팅 시작합니다\n", "none_found"),
    ],
)
def test_appended_ocr_is_evidence_however_garbled(ocr, expected):
    assert judge(Post(f"{PROSE}\f\f{ocr}\f")).sponsorship == expected


@pytest.mark.parametrize(
    ("body", "appended"),
    [
        ("끝.\n둘째 줄", ""),
        ("끝 ", "\f\f\f"),
        ("끝", " \n\f읽은 글\n\f"),
        ("끝\u200b\u200b", "| 겨 읽은 글\n둘째 줄\n\f\f"),
        ("잘 썼어요!", "읽은 글\n\f\f"),
        ("#우산 #장마", "본 포스팅은 업체로부터\n받았습니다\n\f"),
        ("우산 이야기", "읽은 글\n\f읽은 글\n\f"),
        ("첫 문단\n" + PROSE.strip(), "읽은 글\n\f"),
    ],
)
def test_appended_ocr_is_cut_where_it_starts(body, appended):
    assert split_appended_ocr(body + appended) == (body, appended)


@given(st.text("가요. a#\n\f\u200b"))
def test_cutting_loses_nothing_and_leaves_no_form_feed(text):
    body, appended = split_appended_ocr(text)
    assert body + appended == text
    assert "\f" not in body
