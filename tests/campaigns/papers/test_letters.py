"""What bloggers are told and asked to disclose, and who is sent nothing yet."""

import pytest

from ipsomun.campaigns.books.answers import record_agreement
from ipsomun.campaigns.books.members import freeze
from ipsomun.campaigns.briefs import create_campaign, edit_campaign, get_campaign
from ipsomun.campaigns.choosing.invitations import invite_bloggers, offer_rows
from ipsomun.campaigns.choosing.shortlists import shortlist
from ipsomun.campaigns.letters import Letters
from ipsomun.campaigns.papers.drafts import check_draft
from ipsomun.campaigns.papers.guides import edit_guide, written_guide
from ipsomun.campaigns.papers.payouts import still_owed
from ipsomun.campaigns.papers.sheets import courier_sheet
from ipsomun.campaigns.progress import member_rows
from ipsomun.messages.wording import Wording
from ipsomun.warehouse.tables.campaigns import campaigns
from scoring.campaigns.disclosures import hides_fee
from tests.campaigns.conftest import score
from tests.refusals import refusal
from tests.web.hosting import Browser, parsed, text_of

DENIED = "이 글은 리논에서 제품만 무상으로 제공받았으며 원고료는 받지 않았습니다."
PAID = "[광고] 이 글은 리논에서 제품과 원고료를 제공받아 작성했습니다."
WEAK = "리논 체험단 후기"


@pytest.mark.parametrize(
    ("text", "is_hidden"),
    [
        (DENIED, True),
        ("[광고] 제품을 협찬받았습니다. 원고료는 따로 없습니다.", True),
        ("리논에서 제품을 제공받아 작성했습니다.\n가격은 3만원이고 광고에서 봤어요.", True),
        (PAID, False),
        ("[광고] 리논에서 제품을 제공받았습니다.", False),
        ("제품과 소정의 원고료를 받아 가감 없이 작성했습니다.", False),
    ],
)
def test_a_disclosure_that_hides_a_fee(text, is_hidden):
    assert hides_fee("후기", text) == is_hidden


def test_a_blogger_with_a_fee_is_asked_to_disclose_it(workspace, hire):
    hire("봄", brand="리논", min_characters=0, body_keywords=0)
    free = Letters(get_campaign(workspace, "봄").brief, "", None, has_fee=False).disclosure()
    edit_guide(workspace, "봄", disclosure=free)
    for text in (DENIED, free):
        found = check_draft(workspace, "봄", "칼림바", text, "alpha")
        assert [each["code"] for each in found.faults] == ["campaigns.note.fee_undisclosed"]
        assert PAID in found.request
    assert not check_draft(workspace, "봄", "칼림바", PAID, "alpha").faults


def test_a_weak_sentence_is_refused_and_a_stored_one_is_not_used(workspace, hire, cli):
    hire("봄", brand="리논")
    page = Browser(workspace, language="ko").post(
        "/campaign/guide/edit", status=400, name="봄", disclosure=WEAK
    )
    assert PAID in text_of(page, "[role=alert]")
    assert cli("campaign", "edit", "봄", "--disclosure", WEAK).code == 1
    brief = get_campaign(workspace, "봄").brief
    assert brief.disclosure is None
    with workspace.warehouse.write() as connection:
        connection.execute(
            campaigns.update().values(brief=brief.model_dump(mode="json") | {"disclosure": WEAK})
        )
    edit_campaign(workspace, "봄", min_photos="3", disclosure=WEAK)
    edit_guide(workspace, "봄", hashtags="취미", disclosure=WEAK)
    guide = written_guide(workspace, "봄").text
    assert PAID in guide and WEAK not in guide


def test_an_invitee_is_flagged_and_unticked_until_they_agree(workspace, file):
    create_campaign(workspace, "봄", product="칼림바", budget=200_000, places=1)
    invite_bloggers(workspace, "봄", ["blog.naver.com/alpha"], "7만원")
    score(workspace, "봄", alpha=0.8)
    [row] = shortlist(workspace, "봄").rows
    assert row["decision"] == "chosen" and row["flags"] == [{"code": "campaigns.note.unanswered"}]
    freeze(workspace, "봄")
    browser = Browser(workspace)
    assert not parsed(browser.get("/campaign/sending", name="봄")).css("input[name=id][checked]")
    with refusal("not answered"):
        courier_sheet(workspace, "봄", file("블로그\nalpha\n"), Wording("ko"))
    assert member_rows(workspace, "봄")[0]["invitation"] is None
    assert [row["fee"] for row in offer_rows(workspace, "봄")] == [70_000]
    assert still_owed(workspace, "봄").total.due == 0
    record_agreement(workspace, "봄", "alpha")
    assert member_rows(workspace, "봄")[0]["invitation"] and not offer_rows(workspace, "봄")
    assert still_owed(workspace, "봄").total.due == 70_000
    assert parsed(browser.get("/campaign/sending", name="봄")).css("#courier input[name=id][checked]")
    assert not shortlist(workspace, "봄").rows[0]["flags"]


@pytest.mark.parametrize(
    ("brand", "product", "sender"),
    [("리논", "3d펜", "리논 3d펜"), ("리논", "리논 펜", "리논 펜"), (None, "3d펜", "3d펜")],
)
def test_letters_name_the_brand_as_their_sender(workspace, brand, product, sender):
    brief = create_campaign(workspace, "봄", product=product, brand=brand, budget=0, places=1).campaign.brief
    letters = Letters(brief, "알파", None, has_fee=False)
    request = letters.correction_request([{"code": "no_map"}], None)
    for letter in (letters.offer(0, None, None), letters.invitation(0, None), request):
        assert letter.startswith(f"안녕하세요, 알파님. {sender} 캠페인 담당자입니다.")
