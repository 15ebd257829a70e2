"""With Korean chosen, each way that a crawl can end is told in Korean, at the terminal and on the page."""

import pytest

from ipsomun.demo.site.practice import BAR_ALL, CAPTCHA
from ipsomun.demo.site.server import Response
from tests.collecting.blogs.rig import BLOG, POST_PAGE
from tests.refusals import TERMINAL_TALK, assert_korean
from tests.web.hosting import Browser, text_of

ENDINGS = {
    "blocked": (POST_PAGE, Response("Forbidden", 403)),
    "captcha": (POST_PAGE, CAPTCHA),
    "sign-in": (POST_PAGE, Response(status=401)),
    "pause": (POST_PAGE, Response(status=429, headers={"Retry-After": "9000"})),
    "failed": (POST_PAGE, Response(status=500)),
    "new layout": (POST_PAGE, Response("<html><body><p>새 화면</p></body></html>")),
    "led away": (POST_PAGE, Response(status=302, headers={"Location": "http://127.0.0.1:1/"})),
    "barred": ("robots.txt", Response(BAR_ALL, content_type="text/plain")),
}


@pytest.fixture(autouse=True)
def in_korean(home, monkeypatch):
    monkeypatch.setenv("IPSOMUN_LANGUAGE", "ko")
    monkeypatch.setenv("IPSOMUN_CRAWL__RETRIES", "0")


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_crawl_that_falls_short(rig, cli, ending):
    crawl = rig(bloggers=2)
    crawl.site.add_fault(*ENDINGS[ending])
    assert_korean(cli("crawl", "blogger", BLOG, "--max-posts", 2).err)
    troubled = [
        row for row in cli("status", "--format", "jsonl").rows if row["checked_at"] and not row["is_ok"]
    ]
    assert troubled
    for row in troubled:
        assert_korean(f"{row['detail']} {row['remedy'] or ''}")
    page = text_of(Browser(crawl.workspace, language="ko").get("/health"))
    assert_korean(page)
    assert not TERMINAL_TALK.search(page.replace(BLOG, ""))


@pytest.mark.parametrize(
    "command",
    [
        "crawl blogs",
        "crawl blogs 없는제품",
        "crawl blogger https://example.com/a",
        "crawl blogger https://naver.me/abc",
        "crawl reviews",
        "crawl reviews https://example.com/a",
        "parse",
        "parse {tmp}/none.html",
        "parse {tmp}/other.html",
    ],
)
def test_a_refusal(rig, cli, tmp_path, command):
    rig(bloggers=1)
    (tmp_path / "other.html").write_text("<html><p>다른 사이트</p></html>")
    ran = cli(*command.format(tmp=tmp_path).split())
    assert ran.code
    assert_korean(ran.err)
