from datetime import datetime

import pytest

from crawlers.korean_time import SEOUL
from crawlers.records.blog import Post
from ipsomun.campaigns.briefs import edit_campaign, get_campaign
from ipsomun.campaigns.papers.drafts import check_draft
from ipsomun.campaigns.papers.guides import edit_guide, typed_guide, written_guide
from ipsomun.campaigns.posts.checking import check_campaigns
from ipsomun.campaigns.progress import member_rows
from ipsomun.warehouse.records import store_records
from tests.refusals import refusal
from tests.web.hosting import Browser, parsed, text_of

DAY = datetime(2025, 3, 5, tzinfo=SEOUL)
DISCLOSED = "[광고] 이 글은 업체에서 제품과 원고료를 제공받아 작성했습니다.\n"
TYPED = {
    "selling_points": "- 맑은 소리, 가벼운 무게\r\n\r\n2. 1.5배 큰 <b>울림통</b>",
    "required_shots": "구성품 전체",
    "hashtags": "#칼림바#Kalimba, 취미",
    "banned_claims": "불면증 치료, 1,000명이 선택",
    "reuse_rights": "사진은 6개월 동안 상세 페이지에 씁니다.",
}


@pytest.fixture
def link(workspace, hire):
    hire("봄", shop_url="shop.example/1", min_characters=10, body_keywords=1, competitors="다른소리")
    edit_guide(workspace, "봄", **TYPED)
    return member_rows(workspace, "봄")[0]["link"]


def codes(notes):
    return [note["code"].rpartition(".")[2] for note in notes]


def test_a_guide_is_read_as_typed_and_outlasts_other_edits(workspace, link):
    brief = edit_campaign(workspace, "봄", min_photos="3").brief
    assert brief.guide.selling_points == ["맑은 소리, 가벼운 무게", "1.5배 큰 <b>울림통</b>"]
    assert brief.guide.hashtags == ["칼림바", "Kalimba", "취미"]
    assert brief.guide.banned_claims == ["불면증 치료", "1,000명이 선택"]
    edit_guide(workspace, "봄", **typed_guide(brief))
    with refusal("Hashtags"):
        edit_guide(workspace, "봄", selling_points="", hashtags=" ".join(map(str, range(31))))
    assert get_campaign(workspace, "봄").brief == brief


def test_only_a_bloggers_own_guide_has_their_link_and_sentence(workspace, link):
    common, own = (written_guide(workspace, "봄", blogger).text for blogger in (None, "alpha"))
    for words in (
        "구성품 전체",
        "#칼림바 #Kalimba #취미",
        "불면증 치료",
        "다른소리",
        "6개월",
        "사진 15장",
        "가상 인물",
    ):
        assert words in common and words in own
    assert link in own and link not in common
    assert "무료로 제공받아" in common and "무료로 제공받아" not in own and DISCLOSED in own
    assert "#Kalimba" in member_rows(workspace, "봄")[0]["invitation"]


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        (DISCLOSED + "칼림바 소리가 맑아요 {link}", []),
        ("내돈내산 칼림바 소리가 맑아요 {link}", ["no_disclosure", "claims_self_paid"]),
        (DISCLOSED + "칼림바는 불면증치료에 좋아요 {link}", ["banned_claim"]),
        (DISCLOSED + "다른소리 제품보다 맑아요", ["no_link", "body_keyword", "names_competitor"]),
        ("칼림바 소리가 맑아요.\n" * 80 + "{link}\n" + DISCLOSED, ["bad_disclosure"]),
    ],
)
def test_a_draft_gets_the_findings_that_it_gets_once_posted(workspace, link, text, faults):
    text = text.format(link=link)
    found = check_draft(workspace, "봄", "", f"칼림바 후기\n{text}", "alpha")
    assert codes(found.faults) == faults
    assert codes(found.by_eye) == ["unknown_photos", "unknown_hashtags", "shots"]
    page = {"image_count": 15, "images": [], "links": [], "tags": ["칼림바", "kalimba", "취미"]}
    post = Post(blog_id="alpha", log_no="1", title="칼림바 후기", text=text, posted_at=DAY, **page)
    store_records(workspace.warehouse, [post])
    check_campaigns(workspace, "봄", crawl=False, now=DAY)
    posted = member_rows(workspace, "봄")[0]
    assert codes(posted["findings"]) == faults and bool(posted["request"]) == bool(found.request)


def test_a_published_post_is_asked_for_the_hashtags_that_it_lacks(workspace, link):
    text = f"{DISCLOSED}칼림바 소리 {link}\n#칼림바연주 #KALIMBA"
    page = {"image_count": 15, "images": [], "links": [], "tags": ["취미"], "posted_at": DAY}
    store_records(workspace.warehouse, [Post(blog_id="alpha", log_no="1", title="칼림바", text=text, **page)])
    check_campaigns(workspace, "봄", crawl=False, now=DAY)
    assert "해시태그를 넣어 주세요: #칼림바\n" in member_rows(workspace, "봄")[0]["request"]


def test_drafts_that_cannot_be_checked(workspace, link):
    with refusal("no text"):
        check_draft(workspace, "봄", "", "제목뿐\n")
    with refusal("50,000"):
        check_draft(workspace, "봄", "제목", "가" * 50_001)
    assert "whose_link" in codes(check_draft(workspace, "봄", "칼림바", DISCLOSED).by_eye)


def test_the_commands(cli, link, tmp_path):
    out, draft = tmp_path / "guide.html", tmp_path / "draft.txt"
    ran = cli(
        "campaign", "guide", "봄", "--shot", "연주하는 손", "--reuse", "", "--for", "alpha", "--out", out
    )
    assert "- 연주하는 손" in ran.out and "구성품" not in ran.out and "6개월" not in ran.out
    assert "&lt;b&gt;울림통" in out.read_text() and "<link" not in out.read_text()
    for text, status in ((f"칼림바\n{DISCLOSED}칼림바 {link}", 0), ("칼림바\n칼림바로 불면증 치료", 1)):
        draft.write_text(text, "utf-8-sig")
        assert cli("campaign", "draft", "봄", draft, "--for", "alpha").code == status


def test_the_pages(workspace, link):
    browser = Browser(workspace, language="ko")
    refused = browser.post("/campaign/guide/edit", status=400, name="봄", selling_points="가" * 501)
    assert "소구 포인트" in text_of(refused, "[role=alert]") and "가" * 501 in refused.text
    saved = browser.post("/campaign/guide/edit", name="봄", selling_points="나무 향", reuse_rights="")
    assert parsed(saved).css_first("#guide").text() == written_guide(workspace, "봄").text
    assert "나무 향" in text_of(saved, "#paper") and "6개월" not in saved.text
    assert "_alpha" in browser.get("/campaign/guide.html", name="봄", id="alpha").text
    checked = browser.post(
        "/campaign/draft", name="봄", id="alpha", title="칼림바", text="불면증 치료 칼림바"
    )
    assert "불면증 치료" in text_of(checked, "#faults") and link in text_of(checked, "#request")
