"""Where each system keeps its browser. The programs here are scripts that stand in for them."""

import json
from pathlib import Path

import pytest

from crawlers.engine.browser import programs
from crawlers.engine.browser.programs import Programs, find_browser
from crawlers.naver_blog import site as naver
from crawlers.settings import CrawlSettings
from ipsomun.demo.site import practice_site
from tests.collecting.blogs.rig import Rig
from tests.refusals import english


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(programs, "SNAP_DRIVER", str(tmp_path / "snap-driver"))

    def make(name, script=""):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return str(path)

    return make


def test_ubuntus_snap_starts_through_its_own_driver_with_a_profile_that_it_can_reach(install, tmp_path):
    install("bin/chromium-browser"), install("bin/chromedriver")
    assert find_browser(CrawlSettings()).profiles_folder() is None
    driver = install("snap-driver")
    assert find_browser(CrawlSettings()) == Programs(None, driver)
    assert find_browser(CrawlSettings()).profiles_folder() == tmp_path / "snap/chromium/common"


@pytest.mark.skipif(Path("/", programs.MAC_CHROME).exists(), reason="the real Chrome is found first")
def test_chrome_on_macos_gets_the_driver_that_matches_it(install, tmp_path, monkeypatch):
    chrome, driver = install(programs.MAC_CHROME), install("cache/chromedriver")
    answer = json.dumps({"logs": [], "result": {"driver_path": driver}})
    monkeypatch.setenv("SE_MANAGER_PATH", install("manager", f"echo \"$@\" > ~/asked; echo '{answer}'"))
    assert find_browser(CrawlSettings()) == Programs(chrome, driver)
    assert "--offline" not in (tmp_path / "asked").read_text()
    find_browser(CrawlSettings(base_urls={"all": "http://127.0.0.1:1"}))
    assert "--offline" in (tmp_path / "asked").read_text()
    install("manager", "exit 1")
    assert find_browser(CrawlSettings()) is None


def test_without_a_browser_the_other_routes_are_crawled():
    with practice_site(bloggers=3) as site:
        crawl = Rig(site).watch().set(base_urls=site.base_urls, delay_seconds=0, browser="no-such-browser")
        reports = crawl.set(search_routes=["browser", "mobile"]).night()
    assert "Chromium or chromedriver was not found" in english(reports[naver.BROWSER_SEARCH].detail)
    assert reports[naver.MOBILE_SEARCH].outcome == reports[naver.POSTS].outcome == "finished"
    assert crawl.texts()
