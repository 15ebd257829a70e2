"""What only the pages' script does for a campaign."""

import time

from selenium.webdriver import ActionChains, Keys

from ipsomun.campaigns.briefs import get_campaign, list_campaigns
from ipsomun.campaigns.choosing.shortlists import shortlist
from tests.web.chromium import chromium
from tests.web.hosting import StandInHost, served
from tests.web.marketer import Marketer
from tests.web.sample import OPEN_CAMPAIGN, PRODUCT


def test_typing_is_kept_and_a_double_click_acts_once(ranked, tmp_path):
    host, code = StandInHost(), get_campaign(ranked, OPEN_CAMPAIGN).code
    with served(ranked, host) as address, chromium(tmp_path) as browser:
        marketer = Marketer(browser, tmp_path)
        browser.get(f"{address}/products")
        browser.add_cookie({"name": "user", "value": "admin"})

        def is_same_page():
            return browser.execute_script("return window.isOld")

        browser.get(f"{address}/campaigns/new")
        marketer.type(name="새 캠페인", product=PRODUCT, budget="1백만원", places="3")
        ActionChains(browser).double_click(marketer.see("#save")).perform()
        marketer.see("#upload")
        assert len(list_campaigns(ranked)) == 3

        browser.get(f"{address}/campaign/shortlist?name={code}")
        first, second, *_ = browser.find_elements("css selector", "#chosen .fee")
        browser.execute_script("window.isOld = true")
        for box, typed in ((first, "1천원"), (second, "2천원" + Keys.ENTER)):
            box.clear()
            box.send_keys(typed)
        marketer.wait(lambda: not is_same_page(), "the saved list")
        assert {1_000, 2_000} <= {row["fee"] for row in shortlist(ranked, code).rows}
        assert not get_campaign(ranked, code).frozen_at

        host.start(None, "vet_bloggers", {"campaign": OPEN_CAMPAIGN})
        browser.get(f"{address}/campaign/applicants?name={code}")
        browser.execute_script("window.isOld = true")
        marketer.wait(lambda: not is_same_page(), "the page's own reload")
        marketer.see("[name=replace]").click()
        browser.execute_script("window.isOld = true; document.activeElement.blur()")
        time.sleep(5)
        assert is_same_page() and marketer.see("[name=replace]").is_selected()
