import pytest

from ipsomun.campaigns.books.fees import set_fees
from ipsomun.campaigns.books.members import freeze, unfreeze
from ipsomun.campaigns.briefs import create_campaign, edit_campaign, get_campaign
from ipsomun.campaigns.choosing.applicants import applicant_rows, choose
from ipsomun.campaigns.choosing.sheets import load_applicants
from ipsomun.campaigns.papers.guides import edit_guide
from ipsomun.campaigns.papers.payouts import still_owed
from ipsomun.campaigns.progress import member_rows
from ipsomun.campaigns.sales.importing import import_sales
from ipsomun.collecting.import_log import list_imports
from tests.web.hosting import Browser, parsed, text_of


@pytest.fixture
def browser(workspace, tmp_path):
    create_campaign(workspace, "봄", product="칼림바", budget=10**6, places=1, competitors="해님")
    (sheet := tmp_path / "신청.csv").write_text("블로그,원고료\nalpha,50000\n")
    load_applicants(workspace, "봄", sheet)
    choose(workspace, "봄", "alpha", "pin")
    freeze(workspace, "봄")
    return Browser(workspace, language="ko")


def sent_from(reply, path):
    form = parsed(reply).css_first(f"form[action$='{path}']")
    boxes = [box.attributes for box in form.css("input")]
    sent = {
        box["name"]: box["value"] or "" for box in boxes if box.get("type") != "checkbox" or "checked" in box
    }
    return sent | {box.attributes["name"]: box.text().replace("\n", "\r\n") for box in form.css("textarea")}


@pytest.mark.parametrize(
    ("typed", "shown", "tax", "transfer"),
    [
        ("5만원 VAT 별도", "55,000 VAT 포함", "vat", 66_000),
        ("세후 10만원", "103,410 세전", "withheld", 63_830),
    ],
)
def test_editing_a_fee_keeps_its_tax_terms(browser, workspace, typed, shown, tax, transfer):
    path = "/campaign/shortlist/save"
    set_fees(workspace, "봄", {"alpha": typed})
    form = sent_from(browser.get("/campaign/shortlist", name="봄"), path)
    assert form["fee:alpha"] == shown
    browser.post(path, **form | {"fee:alpha": shown.replace(shown.split()[0], "66,000")})
    browser.post(path, **form)
    assert [(row["fee"], row["tax"]) for row in applicant_rows(workspace, "봄")] == [(66_000, tax)]
    assert still_owed(workspace, "봄").total.transfer == transfer


def test_a_stale_brief_saves_only_what_was_changed_even_after_a_refusal(browser, workspace):
    stale = sent_from(browser.get("/campaign", name="봄"), "/campaign/edit")
    newer = edit_campaign(workspace, "봄", deadline="2099-01-01", disclosure="[광고] 새 문구", needs_map=True)
    refused = browser.post("/campaign/edit", status=400, **stale | {"budget": "많이"})
    browser.post("/campaign/edit", **sent_from(refused, "/campaign/edit") | {"budget": "200만원"})
    assert get_campaign(workspace, "봄").brief == newer.brief.model_copy(update={"budget": 2_000_000})


def test_a_stale_guide_or_cool_off_puts_nothing_back(browser, workspace):
    edit_guide(workspace, "봄", required_shots="앞\n뒤")
    guide = sent_from(browser.get("/campaign/guide", name="봄"), "/guide/edit")
    rules = sent_from(browser.get("/campaign/rules", name="봄"), "/cool-off")
    edit_guide(workspace, "봄", required_shots="옆", disclosure="[광고] 새 문구")
    edit_campaign(workspace, "봄", cool_off_days=30)
    browser.post("/campaign/guide/edit", **guide | {"selling_points": "맑은 소리"})
    browser.post("/campaign/rules/cool-off", **rules)
    brief = get_campaign(workspace, "봄").brief
    assert (brief.guide.selling_points, brief.guide.required_shots) == (["맑은 소리"], ["옆"])
    assert (brief.disclosure, brief.cool_off_days) == ("[광고] 새 문구", 30)


def test_a_new_cost_says_that_the_frozen_list_keeps_its_own(browser, workspace):
    form = sent_from(browser.get("/campaign", name="봄"), "/campaign/edit")
    assert "그대로" not in text_of(browser.post("/campaign/edit", **form | {"places": "2"}), "[role=status]")
    assert "그대로" in text_of(
        browser.post("/campaign/edit", **form | {"product_cost": "1만원"}), "[role=status]"
    )
    assert member_rows(workspace, "봄")[0]["cost"] == 50_000
    unfreeze(workspace, "봄")
    freeze(workspace, "봄")
    assert member_rows(workspace, "봄")[0]["cost"] == 60_000


def test_a_sales_file_is_listed_under_its_campaigns_name(browser, workspace, tmp_path):
    (sales := tmp_path / "매출.csv").write_text("쿠폰 코드,주문 수,매출\nSPRING,9,270000\n")
    import_sales(workspace, "봄", [sales])
    latest = list_imports(workspace)[0]
    assert (latest["file"], latest["product"]) == ("매출.csv", "봄")
    listed = browser.get("/imports")
    undoing = browser.get("/imports/undo", id=latest["import_id"])
    assert "· 봄" in text_of(listed) and "· 봄" in text_of(undoing)
