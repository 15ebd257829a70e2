"""Follows the links from the first page, as a reader would."""

from collections import Counter
from urllib.parse import urlsplit

import pytest

from ipsomun.web.app import ROUTERS
from tests.web.hosting import PREFIX, Browser, csrf_token, parsed
from tests.web.sample import BLOGGERS, FROZEN_CAMPAIGN, OTHER_PRODUCT

VISITS_A_PATH = 3
BOXES = "name id product method sort search dag into kind log_no comment_id fee coupon address budget post"
BOXES += " new_name is_watched q brand"
SLOW_OR_FINAL = ("/words/report", "/campaign/remove", "/products/remove")
PAGES = {PREFIX + route.path for router in ROUTERS for route in router.routes if "GET" in route.methods}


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
    visited = walk(
        browser, f"{PREFIX}/compare?{compared.url.query.decode()}", f"{PREFIX}/search?q={OTHER_PRODUCT}"
    )
    not_linked = {"/ranking.{suffix}", "/search.{suffix}", "/campaign/pick", "/words/report"}
    not_linked |= {"/market/brands.{suffix}", "/market/waves.{suffix}", "/imports/account/{upload_id}"}
    for_editors = {"/imports/undo", "/campaigns/new"} if user == "viewer" else set()
    assert PAGES - visited == {PREFIX + path for path in not_linked | for_editors}


@pytest.mark.parametrize("junk", ["", "\0'\"%_{0}"])
def test_nonsense_in_every_box_is_refused_without_a_crash(ranked, junk):
    browser = Browser(ranked)
    token = {"csrf_token": csrf_token(browser.get("/products"))}
    nonsense = dict.fromkeys(BOXES.split(), junk)
    for route in (route for router in ROUTERS for route in router.routes if route.path not in SLOW_OR_FINAL):
        address = PREFIX + route.path.format(suffix="csv", upload_id="0")
        for values in (nonsense, nonsense | {"name": FROZEN_CAMPAIGN, "product": OTHER_PRODUCT}):
            if "GET" in route.methods:
                reply = browser.http.get(address, params=values)
            else:
                reply = browser.http.post(address, data=values | token, follow_redirects=False)
            assert reply.status_code in (200, 303, 400, 404), address
