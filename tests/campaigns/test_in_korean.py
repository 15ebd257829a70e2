"""With Korean chosen, every refusal and note of a campaign is Korean, wherever it is read."""

import re
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import openpyxl
import pytest

from crawlers.naver_blog import site as naver
from crawlers.records.crawl import Outcome
from ipsomun.campaigns.briefs import edit_campaign
from ipsomun.campaigns.choosing import vetting
from ipsomun.campaigns.posts.checking import check_campaigns
from ipsomun.campaigns.progress import member_rows
from ipsomun.demo.site.practice import practice_site
from ipsomun.messages.wording import Wording
from ipsomun.workspace import Workspace
from tests.refusals import HANGUL, TERMINAL_TALK, assert_korean
from tests.warehouse.test_released import SAMPLES, unpacked
from tests.web.hosting import Browser, text_of
from tests.web.test_previews import filled_in

ROOT = Path(__file__).parents[2]
SOURCES = ("ipsomun/campaigns", "ipsomun/cli/campaigns", "ipsomun/web/pages/campaigns", "scoring/campaigns")
SAID_DIRECTLY = re.compile(r'(?:Error|Refusal|note|tell|\(\s*Note)\(\s*(?:\d+, )?"(campaigns\.[\w.]+)"')
SHEET = "블로그,원고료\nblog0,5만원\nblog1,5만원\nblog2,협의\nblog3,90만원\nblog0,\nnobody,\ntistory.com/x,\n"
MISSION = ("--min-photos", 2, "--min-characters", 5, "--body-keywords", 1)


@pytest.fixture
def said(monkeypatch):
    """The codes that were put into Korean."""
    codes, entry = set(), Wording._entry

    def noting(wording, code):
        codes.update([code] * (wording.language == "ko"))
        return entry(wording, code)

    monkeypatch.setenv("IPSOMUN_LANGUAGE", "ko")
    monkeypatch.setattr(Wording, "_entry", noting)
    return codes


@pytest.fixture
def site(monkeypatch):
    with practice_site(bloggers=0) as practice:
        for name, value in practice.environment.items():
            monkeypatch.setenv(name, value)
        for number in range(4):
            practice.add_blogger(f"blog{number}", posts=1, product="캡슐 세제")
        yield practice


def assert_fit_for_a_marketer(text):
    text = re.sub(r"https?://\S+", "", text)
    assert_korean(text)
    assert not TERMINAL_TALK.search(text), TERMINAL_TALK.search(text)


def assert_korean_workbook(content):
    for sheet in openpyxl.load_workbook(BytesIO(content)):
        assert all(HANGUL.search(cell.value) or "ROAS" in cell.value for cell in sheet[1] if cell.value)
        cells = [value for row in sheet.values for value in row if isinstance(value, str)]
        assert_fit_for_a_marketer("\n".join([sheet.title, *cells]))


def test_every_refusal_and_note_is_korean(said, site, cli, workspace, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    browser = Browser(workspace, language="ko")

    def run(command, *arguments, code=0, name="봄"):
        ran = cli("campaign", command, name, *arguments)
        assert ran.code == code, ran.err
        for line in filter(None, ran.err.splitlines()):
            assert_korean(line)
        return ran

    def refused(command, *arguments, name="봄"):
        run(command, *arguments, code=1, name=name)

    def refused_on_page(path, files=None, **fields):
        reply = browser.post(f"/campaign{path}", files, status=400, **{"name": "봄"} | fields)
        assert_fit_for_a_marketer(text_of(reply))

    def read_pages():
        for tab in ("s", "", "/applicants", "/offers", "/shortlist", "/rules", "/board", "/posts", "/report"):
            assert_fit_for_a_marketer(text_of(browser.get(f"/campaign{tab}", name="봄")))
        assert_korean_workbook(browser.get("/campaign/workbook.xlsx", name="봄").content)

    # The brief.
    brief = ("--product", "캡슐 세제", "--budget", "20만원", "--places", 2, "--brand", "뽀송", *MISSION)
    run("create", *brief, "--starts-on", site.now.date())
    refused("create", *brief)
    refused("create", *brief, name=" ")
    refused("create", name="여름")
    refused("show", name="봉")
    refused("remove")
    refused_on_page("s/create")
    for field, value in (
        *(
            ("budget", "많이"),
            ("places", "0"),
            ("places", ""),
            ("deadline", "2001-01-01"),
            ("deadline", "곧"),
        ),
        *(("shop_url", "가게"), ("shop_url", "naver.me/x"), ("brand", "가" * 201)),
    ):
        refused("edit", f"--{field.replace('_', '-')}", value)
        refused_on_page("/edit", **{field: value})
    read_pages()

    # Applicants.
    Path("빈.csv").write_text("블로그,원고료\n")
    Path("먼저.csv").write_text("블로그\nearlier\n")
    Path("신청.csv").write_text(SHEET)
    for command in ("vet", "shortlist", "freeze", "links", "check", "report"):
        refused(command)
    for arguments in (("빈.csv",), ("없음.csv",), ("--out", "가.xlsx"), ("신청.csv", "--out", "가.csv")):
        refused("applicants", *arguments)
    refused("sheet", "가.xlsx", "--out", "가.xlsx")
    refused("sheet", "신청.csv", "--out", "없음/가.xlsx")
    for name in ("빈.csv", "먼저.csv", "신청.csv"):
        reply = browser.post(
            "/campaign/applicants/upload", {"files": (name, Path(name).read_bytes())}, name="봄"
        )
        assert_fit_for_a_marketer(text_of(reply))
        reply = browser.post(
            "/campaign/applicants/confirm", status=400 if name == "빈.csv" else 200, **filled_in(reply)
        )
        assert_fit_for_a_marketer(text_of(reply))
    refused("freeze")
    refused_on_page("/shortlist/save", action="freeze")
    with monkeypatch.context() as patch:
        blocked = SimpleNamespace(source=naver.POST_LISTS, target="blog0", outcome=Outcome.BLOCKED)
        patch.setattr(vetting, "crawl_bloggers", lambda *_, **__: [blocked])
        run("vet")
    run("applicants", "신청.csv")
    assert_korean_workbook(Path("신청-vetted.xlsx").read_bytes())
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", lambda *_: tmp_path.open("wb"))
        run("sheet", "신청.csv")
    with monkeypatch.context() as patch:
        patch.setattr(vetting, "_vettings", lambda *_: edit_campaign(workspace, "봄", product="우산") and {})
        refused("vet", "--no-crawl")
    run("edit", "--product", "캡슐 세제")
    run("vet", "--no-crawl")

    # The shortlist.
    refused("pin", "stranger")
    refused_on_page("/shortlist/save", action="pin:stranger")
    refused("fee", "blog2", "조금")
    refused_on_page("/shortlist/save", **{"fee:blog2": "조금"})
    assert_fit_for_a_marketer(text_of(browser.get("/campaign/shortlist", 400, name="봄", extra=10**11 + 1)))
    for unpayable in ("blog2", "blog3"):
        run("pin", unpayable)
        refused("shortlist")
        refused_on_page("/shortlist/save", action="freeze")
        run("pin", unpayable, "--undo")
    with monkeypatch.context() as patch:
        patch.setattr("scoring.campaigns.selection.SOLVER_SECONDS", 0)
        run("edit", "--budget", "7만원")
        refused("shortlist")
        run("edit", "--budget", "20만원")
    run("fee", "blog1", "4만원")
    run("ban", "nobody")
    run("pin", "blog0", "blog1")
    run("shortlist", "--out", "명단.xlsx")
    assert_korean_workbook(Path("명단.xlsx").read_bytes())
    read_pages()
    refused_on_page("/shortlist/save", action="freeze", shown="stale")
    run("freeze")
    run("unfreeze")
    run("freeze")

    # The frozen list.
    refused("edit", "--product", "우산")
    refused("pin", "blog3")
    refused("history", "blog3")
    refused("disclosure", "blog0", "--adequate")
    refused_on_page("/member/disclosure", id="blog0", is_adequate="true")
    refused_on_page("/member/coupon", id="blog3", coupon="A")
    assert_fit_for_a_marketer(text_of(browser.get("/campaign/member", 404, name="봄", id="blog3")))
    run("coupon", "blog0", "SPRING")
    for coupon in ("SPRING", "!"):
        refused("coupon", "blog1", coupon)
    for blogger in ("blog0", "blog2", "blog3"):
        refused("hire", blogger)
    run("drop", "blog1")
    for command, *arguments in (("hire", "blog3"), ("drop", "blog1")):
        refused(command, *arguments)
    refused_on_page("/shortlist/save", action="hire:blog3")
    refused("coupon", "blog1", "A")
    run("hire", "blog1")
    run("fee", "blog2", "0")
    run("drop", "blog1", "--with", "blog2")

    # Fees and deliveries.
    Path("나중.csv").write_text("블로그,원고료\nblog0,6만원\n")
    run("applicants", "나중.csv", "--dry-run", "--replace")
    run("applicants", "나중.csv", "--no-crawl")
    run("fee", "blog0", "7만원")
    run("shipped", "blog0")
    run("paid", "blog0")
    for command, *arguments in (
        *(("fee", "blog0", "50만원"), ("fee", "blog0", "1만원"), ("fee", "blog2", ""), ("unfreeze",)),
        *(("paid", "blog0", "--total", "9만원"), ("shipped", "blog0", "--on", "2099-01-01")),
        *(("edit", "--budget", "1만원"), ("edit", "--places", 1), ("invite", *["blog3"] * 501)),
    ):
        refused(command, *arguments)
    run("invite", "blog3")
    refused_on_page("/invite")
    assert_korean(run("events").out)

    # Posts and sales.
    post = site.add_post(
        "blog0", title="캡슐 세제 후기", text="캡슐 세제 좋아요", sponsorship="text", photos=1
    )
    assert "보낼 글" in run("check").out
    assert_fit_for_a_marketer(text_of(browser.get("/campaign/member", name="봄", id="blog0")))
    run("disclosure", "blog0", "--adequate")
    refused("link", "blog0", "--right")
    run("create", *brief, name="가을")
    run("invite", "blog0", name="가을")
    run("pin", "blog0", name="가을")
    run("freeze", name="가을")
    for name in ("가을", "봄"):
        run("check", "--no-crawl", "--post", post.url, name=name)
    run("remove", "--yes", name="가을")

    # The board, rules and notes.
    refused("agreed", "blog3")
    refused_on_page("/board/move", id="blog0", action="post", typed="blog.naver.com/blog1/223000000001")
    run("copy", "겨울")
    run("invite", "blog.naver.com/unread", name="겨울")
    refused("agreed", "unread", name="겨울")
    rows = "blog0,010-1234-5678,1,\nblog1,010-1234-5678,2,\n"
    Path("답변.csv").write_text(f"블로그,연락처,나이,지역\n{rows}")
    run("applicants", "답변.csv", "--no-crawl", name="겨울")
    for arguments in (
        *(("only", " "), ("only", "거대"), ("at-most", "nano"), ("only", "1", "--on", "나이")),
        *(
            ("only", "3", "--on", heading, "--sheet", "답변.csv")
            for heading in ("나이", "지역", "키", "연락처")
        ),
    ):
        refused("rule", *arguments, name="겨울")
    with monkeypatch.context() as patch:
        patch.setattr("ipsomun.campaigns.choosing.rules.MOST_RULES", 0)
        refused("rule", "only", "nano")
    refused("rules", "--remove", "none")
    refused("edit", "--competitor", "", "--cool-off-days", 30)
    refused("note", " ", name="blog0")
    run("remove", "--yes", name="겨울")

    refused("unfreeze")
    refused_on_page("/shortlist/unfreeze")
    refused("sales")
    refused("sales", "없음.csv")
    Path("매출.csv").write_text("쿠폰 코드,주문 수,매출\nSPRING,9,270000\nOTHER,1,30000\n")
    Path("유입.csv").write_text("블로그,유입수,주문 수\nblog1,90,3\n")
    refused("sales", "빈.csv", "--clear")
    run("sales", "매출.csv", "유입.csv", "--clear")
    run("report", "--format", "csv")
    assert "(전체)" in run("report", "--out", "보고서.xlsx").out
    assert_korean_workbook(Path("보고서.xlsx").read_bytes())
    read_pages()
    run("remove", "--yes")
    check_campaigns(workspace)

    source = "".join(path.read_text() for folder in SOURCES for path in (ROOT / folder).rglob("*.py"))
    assert len(codes := set(SAID_DIRECTLY.findall(source))) > 50
    assert codes - said == set()


def test_the_option_overrules_the_setting_for_one_command(cli, monkeypatch):
    assert "캠페인이 없습니다" in cli("campaign", "shortlist", "봄", "--language", "ko").err
    assert "no campaign named" in cli("campaign", "show", "봄").err
    monkeypatch.setenv("IPSOMUN_LANGUAGE", "ko")
    assert "no campaign named" in cli("campaign", "shortlist", "봄", "--language", "en").err


@pytest.mark.corpus
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name[:4])
def test_what_a_release_stored_is_shown_in_korean(sample, home, monkeypatch):
    monkeypatch.delenv("IPSOMUN_WAREHOUSE_URL", raising=False)
    unpacked(sample, home / "warehouse.sqlite")
    workspace, name = Workspace.open(), "연습 캠페인"
    browser = Browser(workspace, language="ko")
    pages = [browser.get(f"/campaign/{tab}", name=name) for tab in ("applicants", "shortlist", "report")]
    pages += [
        browser.get("/campaign/member", name=name, id=row["blog_id"]) for row in member_rows(workspace, name)
    ]
    texts = [re.sub(r"madeup_\w+", "", text_of(page)) for page in pages]
    for text in texts:
        assert_fit_for_a_marketer(text)
    assert any("협찬 표시가 미흡합니다. 2024-12-01부터는" in text for text in texts)
