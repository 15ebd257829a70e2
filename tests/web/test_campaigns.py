import io

import openpyxl
import pytest

from ipsomun.campaigns.briefs import get_campaign, list_campaigns
from ipsomun.campaigns.choosing.applicants import applicant_rows
from ipsomun.campaigns.progress import event_rows, member_rows
from ipsomun.collecting.import_log import list_imports
from tests.web.hosting import Browser, parsed, text_of
from tests.web.sample import BLOGGERS, FROZEN_CAMPAIGN, OPEN_CAMPAIGN, PRODUCT
from tests.web.test_previews import filled_in

SAVE = "/campaign/shortlist/save"
SHEET = "이름,연락처,블로그\n가,010-0000-1234,blog.naver.com/one\n나,010-0000-5678,tistory.com/two\n".encode(
    "cp949"
)


@pytest.fixture
def browser(ranked):
    return Browser(ranked)


def chosen(reply):
    return [row.attributes["data-blog"] for row in parsed(reply).css("#chosen tbody tr")]


def typed_into(reply):
    """What a browser would send from the brief's form."""
    boxes = [box.attributes for box in parsed(reply).css_first("main form[method=post]").css("input")]
    return {box["name"]: box["value"] or "" for box in boxes if box["type"] != "checkbox" or "checked" in box}


def test_a_refused_brief_comes_back_as_it_was_typed(workspace):
    browser = Browser(workspace, language="ko")
    typed = typed_into(browser.get("/campaigns/new")) | {"name": "봄", "product": PRODUCT, "places": "20"}
    reply = browser.post(
        "/campaigns/create", status=400, **typed | {"budget": "많이", "competitors": "가, 나"}
    )
    assert "‘예산’ 값을 확인하세요" in text_of(reply, "[role=alert]") and list_campaigns(workspace) == []
    browser.post("/campaigns/create", **typed_into(reply) | {"budget": "200만원"})
    made = get_campaign(workspace, "봄").brief
    assert (made.budget, made.competitors, made.needs_link) == (2_000_000, ["가", "나"], True)


def test_saving_a_brief_changes_only_what_was_changed(browser, ranked):
    before = get_campaign(ranked, OPEN_CAMPAIGN).brief.model_dump()
    typed = typed_into(browser.get("/campaign", name=OPEN_CAMPAIGN))
    del typed["needs_link"]
    browser.post("/campaign/edit", **typed)
    assert get_campaign(ranked, OPEN_CAMPAIGN).brief.model_dump() == before | {"needs_link": False}


def test_a_sheet_starts_vetting_and_comes_back_with_columns_added(workspace):
    browser, files = Browser(workspace), {"sheet": ("명단.csv", SHEET)}
    browser.post("/campaigns/create", name="봄 체험단", product=PRODUCT, budget="0", places="1")
    for tab in ("applicants", "shortlist", "posts", "report"):
        browser.get(f"/campaign/{tab}", name="봄 체험단")
    shown = browser.post("/campaign/applicants/upload", {"files": files["sheet"]}, name="봄체험단")
    assert "Not a Naver blog" in text_of(shown) and applicant_rows(workspace, "봄 체험단") == []
    reply, _ = (browser.post("/campaign/applicants/confirm", **filled_in(shown)) for _ in range(2))
    assert len(list_imports(workspace)) == 1 and parsed(reply).css("a[href*='/imports/undo']")
    assert not any(b"010-0000" in path.read_bytes() for path in workspace.home.rglob("*") if path.is_file())
    assert text_of(reply, "#account") == "Rows in the sheet: 2 Waiting 1 Not a Naver blog 1"
    assert [(run.dag_id, run.params) for run in browser.host.started] == [
        ("vet_bloggers", {"campaign": "봄 체험단"})
    ]
    waiting = browser.get("/campaign/applicants", name="봄 체험단")
    assert "0 of 1 blogs are read" in text_of(waiting) and not parsed(waiting).css("meta[http-equiv]")
    own = browser.post("/campaign/applicants/own-sheet", files, name="봄 체험단")
    row = list(openpyxl.load_workbook(io.BytesIO(own.content)).active.values)[-1]
    assert row[:2] == ("나", "010-0000-5678") and "Not a Naver blog" in row


def list_form(reply):
    form = parsed(reply).css_first("form[action$='/shortlist/save']")
    return {box.attributes["name"]: box.attributes["value"] or "" for box in form.css("input")}


def test_pins_bans_and_fees_redraw_the_list(browser):
    def press(reply, action="", **typed):
        return browser.post(SAVE, **list_form(reply) | typed, action=action)

    page = browser.get("/campaign/shortlist", name=OPEN_CAMPAIGN)
    first, second, _ = chosen(page)
    page = press(page, f"ban:{first}", **{f"fee:{second}": "50만원"})
    assert not {first, second} & set(chosen(page))
    stale, page = page, press(page, f"pin:{BLOGGERS[-1]}")
    assert BLOGGERS[-1] in chosen(page)
    refused = browser.post(SAVE, status=400, **list_form(stale), action="freeze")
    assert "no longer the one" in text_of(refused, "[role=alert]")
    press(page, "freeze")
    assert chosen(browser.get("/campaign/shortlist", name=OPEN_CAMPAIGN)) == chosen(page)
    assert parsed(browser.post("/campaign/shortlist/unfreeze", name=OPEN_CAMPAIGN)).css("#freeze")


def test_a_frozen_list_saves_every_fee_box_or_gives_them_all_back(browser):
    page = browser.get("/campaign/shortlist", name=FROZEN_CAMPAIGN)
    one, other = (f"fee:{blog_id}" for blog_id in chosen(page)[:2])
    refused = browser.post(SAVE, status=400, **list_form(page) | {one: "천원", other: "천만원"})
    assert "over the budget" in text_of(refused, "[role=alert]")
    assert (list_form(refused)[one], list_form(refused)[other]) == ("천원", "천만원")
    browser.post(SAVE, **list_form(refused) | {other: "2천원"})
    from_stale_tab = list_form(browser.post(SAVE, **list_form(page)))
    assert (from_stale_tab[one], from_stale_tab[other]) == ("1,000", "2,000")


def test_bloggers_ticked_in_a_ranking_get_an_offer(browser):
    assert parsed(browser.get("/ranking", product=PRODUCT)).css("#to-campaign")
    assert parsed(browser.get("/campaign/pick", id=BLOGGERS[:2])).css("input[name=fee]")
    reply = browser.post("/campaign/invite", name=OPEN_CAMPAIGN, id=BLOGGERS[:2], fee="7만원")
    assert ["70,000원" in box.text() for box in parsed(reply).css("textarea")] == [True, True]


def test_a_hired_blogger_is_managed(browser, ranked):
    first, *others = [
        row["blog_id"] for row in member_rows(ranked, FROZEN_CAMPAIGN) if row["role"] == "hired"
    ]
    member = {"name": FROZEN_CAMPAIGN, "id": first}
    assert "SPRING" in text_of(browser.post("/campaign/member/coupon", **member, coupon="spring"))
    assert "A person found" in text_of(
        browser.post("/campaign/member/disclosure", **member, is_adequate="false")
    )
    browser.post("/campaign/posts/give", name=FROZEN_CAMPAIGN, address=f"blog.naver.com/{first}/223000000001")
    assert [run.dag_id for run in browser.host.started] == ["check_campaigns"]
    (fee,) = [row["fee"] for row in member_rows(ranked, FROZEN_CAMPAIGN) if row["blog_id"] == first]
    for step, shown in (("shipped", {}), ("paid", {"shown_fee": fee, "shown_paid": 0}), ("drop", {})):
        assert browser.post(f"/campaign/member/{step}", **member, **shown).url == (
            browser.post(f"/campaign/member/{step}", **member, **shown).url
        )
    done = [row["event"] for row in event_rows(ranked, FROZEN_CAMPAIGN, first)]
    assert (done.count("shipped"), done.count("dropped")) == (1, 1) and done.count("paid") <= 1
    hired = [row["blog_id"] for row in member_rows(ranked, FROZEN_CAMPAIGN) if row["role"] == "hired"]
    assert first not in hired and hired[1:] == others


def test_the_report_shows_sales_and_what_was_not_counted(browser):
    reply = browser.get("/campaign/report", name=FROZEN_CAMPAIGN)
    assert "₩270,000" in text_of(reply, "#totals") and "<BLINK>" in text_of(reply).upper()
    assert "₩270,000" not in browser.post("/campaign/report/clear", name=FROZEN_CAMPAIGN).text


def test_a_question_about_a_sheet_is_answered_in_its_preview_once(workspace):
    browser, sheet = (
        Browser(workspace),
        ("명단.csv", "블로그,블로그 단가,인스타 단가\none,5만원,9만원\n".encode()),
    )
    browser.post("/campaigns/create", name="봄", product=PRODUCT, budget="0", places="1")
    asked = browser.post("/campaign/applicants/upload", {"files": sheet}, name="봄")
    assert "Several columns" in text_of(asked, "[role=alert]") and not parsed(asked).css("#confirm")
    answered = browser.post("/campaign/applicants/upload", **filled_in(asked, column_0_1="fee"))
    browser.post("/campaign/applicants/confirm", **filled_in(answered))
    assert [row["fee"] for row in applicant_rows(workspace, "봄")] == [50_000]
    browser.post("/campaign/applicants/own-sheet", {"sheet": sheet}, name="봄")


def test_sales_are_previewed_imported_once_and_taken_back(browser, ranked):
    def totals():
        return text_of(browser.get("/campaign/report", name=FROZEN_CAMPAIGN), "#totals")

    before, blog_id = totals(), member_rows(ranked, FROZEN_CAMPAIGN)[1]["blog_id"]
    export = ("주문.csv", f"블로그,매출\n{blog_id},30000\n".encode())
    shown = browser.post("/campaign/report/upload", {"files": export}, name=FROZEN_CAMPAIGN)
    assert totals() == before
    for _ in range(2):
        browser.post("/campaign/report/confirm", **filled_in(shown))
    assert "₩300,000" in totals()
    browser.post("/imports/undo", id=list_imports(ranked)[0]["import_id"])
    assert totals() == before
