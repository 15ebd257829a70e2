"""Follows the links from the first page, as a reader would."""

from collections import Counter
from urllib.parse import urlsplit

import pytest

from ipsomun.web.app import routers
from tests.web.hosting import PREFIX, Browser, parsed
from tests.web.sample import BLOGGERS, OTHER_PRODUCT

VISITS_A_PATH = 3
PAGES = {PREFIX + route.path for router in routers() for route in router.routes if "GET" in route.methods}


def walk(browser, *starts):
    """Each page's path. No link may be dead, and no stranger's text may become markup."""
    waiting, seen, visits = [f"{PREFIX}/", *starts], set(), Counter()
    while waiting:
        address = waiting.pop(0).partition("#")[0]
        path = urlsplit(address).path
        if address in seen or visits[path] == VISITS_A_PATH or "lang=" in address:
            continue
        seen.add(address)
        visits[path] += 1
        reply = browser.http.get(address)
        assert reply.status_code == 200, address
        if reply.headers["content-type"].startswith("text/html"):
            page = parsed(reply)
            assert not page.css("blink, [style], script:not([src])"), address
            assert page.css(".age") and not {"None", "nan"} & set(page.body.text(separator=" ").split()), (
                address
            )
            links = [link.attributes["href"] for link in page.css("a[href], link[href]")]
            waiting += [link for link in links if link.startswith(PREFIX)]
    return set(visits)


@pytest.mark.parametrize(("language", "user"), [("ko", "admin"), ("en", "viewer")])
def test_an_empty_workspace(workspace, language, user):
    assert len(walk(Browser(workspace, user, language))) > 8


@pytest.mark.parametrize(("language", "user"), [("ko", "viewer"), ("en", "admin")])
def test_a_full_workspace(ranked, language, user):
    browser = Browser(ranked, user, language)
    browser.host.start(None, "influencers_nightly", {})
    compared = browser.get("/compare", product=OTHER_PRODUCT, id=BLOGGERS[-2:])
    visited = walk(browser, f"{PREFIX}/compare?{compared.url.query.decode()}")
    not_linked = {"/ranking.{suffix}", "/words/report"}
    for_editors = {"/product", "/campaigns/new"} if user == "viewer" else set()
    assert PAGES - visited == {PREFIX + path for path in not_linked | for_editors}
