import re
import zipfile

import pytest

from ipsomun.demo.site import practice_site
from ipsomun.demo.site.practice import CAPTCHA
from ipsomun.operations.doctor.bundle import shape_of
from tests.collecting.blogs.rig import POST_PAGE
from tests.refusals import assert_korean
from tests.warehouse.samples import contents
from tests.web.hosting import Browser, parsed


@pytest.fixture
def site(monkeypatch):
    with practice_site(bloggers=12, robots="real", hidden_counters=0) as served:
        for name, value in served.environment.items():
            monkeypatch.setenv(name, value)
        yield served


def states(ran):
    return {row["item"]: row["state"] for row in type(ran)(0, ran.out, "").rows}


def test_each_source_is_asked_once_and_nothing_is_stored(site, workspace, cli):
    shop_page = "https://www.amazon.com/dp/B000000001"
    cli("product", "add", "선크림", "--shop-url", shop_page)
    site.add_fault(r"api/blogs/[\w-]+$", rewrite=lambda text: text.replace("subscriberCount", "fans"))
    before, ran = contents(workspace), cli("doctor", "--format", "jsonl")
    found = states(ran)
    assert ran.code == 0
    assert [found[item] for item in ("OCR", "mobile search", "post pages", "visitor counters")] == ["ok"] * 4
    assert (found["search page"], found["likes"], found["search API"]) == (
        "disallowed",
        "disallowed",
        "untried",
    )
    assert found["blog profiles"] == "fill_rate_fell"
    assert "neighbours" in ran.out
    assert any(item.startswith("amazon") for item in found)
    assert len(site.requests_to(POST_PAGE)) == len(site.requests_to("api/search")) == 1
    assert contents(workspace) == before


def test_a_new_layout_fails_it_and_the_bundle_holds_its_shape_alone(site, cli, tmp_path):
    site.add_fault(POST_PAGE, rewrite=lambda page: re.sub("se-main-|se_component_|viewType", "new", page))
    ran = cli("doctor", "--bundle", tmp_path / "bundle.zip", "--format", "jsonl")
    assert (ran.code, states(ran)["post pages"]) == (1, "not_understood")
    with zipfile.ZipFile(tmp_path / "bundle.zip") as bundle:
        inside = "".join(bundle.read(name).decode() for name in bundle.namelist())
    assert 'id="newSelector"' in inside
    assert inside.isascii()
    assert not re.search(r"madeup|\d{6}", inside)


def test_a_replys_shape_has_no_value():
    assert "kim" not in shape_of('{"items": [{"blogId": "kim", "김": 220000000001}]}')


def test_the_page_of_an_empty_workspace_guides_to_a_check_that_explains_a_block(site, workspace):
    site.add_fault("", CAPTCHA)
    browser = Browser(workspace, language="ko")
    assert parsed(browser.get("/")).css("#start #doctor")
    page = parsed(browser.post("/doctor", sources="true"))
    assert page.css(".notice.bad")
    for cell in page.css("#checks .said")[1:]:
        assert_korean(cell.text())
    assert len(site.requests) == 1


def test_it_does_not_wait_for_a_crawl(site, workspace, cli):
    with workspace.warehouse.lock("crawl-naver_blog"):
        assert "A crawl is running" in cli("doctor").err


def test_the_guide_stays_until_a_ranking_and_names_a_product_that_is_not_collected(workspace, cli):
    browser = Browser(workspace, language="ko")
    browser.post("/products/save", name="선크림")
    page = parsed(browser.get("/products"))
    assert "매일 수집이 꺼져" in page.css_first("#start").text()
    assert page.css("#run[disabled]")
    assert not page.css("[name=crawl]")
    assert "매일 수집을 켠 제품이 없어" in browser.post("/runs/nightly", status=400, crawl="true").text
    for said in (cli("run").err.splitlines()[-1], cli("status", "--format", "jsonl").out):
        assert "no product is watched" in said
        assert "API" not in said
    browser.post("/products/watch", name="선크림", is_watched="true")
    page = parsed(browser.get("/products"))
    assert page.css("#start")
    assert page.css("[name=crawl][checked]")
    assert not page.css("#run[disabled]")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("reply", ['<?xml version="1.0"?><counts><day id="1"/></counts>', "error.html"])
def test_a_reply_that_is_no_page_has_a_shape_without_a_warning(reply):
    assert shape_of(reply)


@pytest.mark.parametrize("command", [("status",), ("doctor", "--no-sources")])
def test_the_table_is_korean_and_the_other_formats_keep_their_names(cli, monkeypatch, command):
    monkeypatch.setenv("IPSOMUN_LANGUAGE", "ko")
    table = cli(*command).out
    assert re.search("항목 +상태 +내용 +조치", table)
    assert not re.search(r"\b(ok|none|disk|ranking)\b", table)
    assert cli(*command, "--format", "csv").out.lstrip("\ufeff").startswith("item,state,detail,remedy")
