"""What a person does in a browser."""

import openpyxl
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_SECONDS = 240
# In one call, so that a page that renews itself cannot change halfway.
READ_ALL = """
const [selector, name] = arguments;
return [...document.querySelectorAll(selector)].map(each => each.getAttribute(name) ?? each[name]);
"""


class Marketer:
    def __init__(self, browser, downloads):
        self.browser, self.downloads = browser, downloads

    def wait(self, condition, what):
        waiting = WebDriverWait(self.browser, PATIENCE_SECONDS, 0.2, [WebDriverException])
        return waiting.until(lambda _: condition(), f"Never saw {what}")

    def see(self, selector):
        return self.wait(lambda: self.browser.find_element(By.CSS_SELECTOR, selector), selector)

    def read(self, selector, attribute="textContent"):
        return self.browser.execute_script(READ_ALL, selector, attribute)

    def type(self, within="", **fields):
        for name, text in fields.items():
            box = self.see(f"{within} [name={name}]")
            if box.get_attribute("type") != "file":
                box.clear()
            box.send_keys(str(text))

    def go(self, selector, alerts=0):
        """Click, and wait for the next page."""
        self.browser.execute_script("window.isOld = true")
        self.see(selector).click()
        is_new = "return !window.isOld && document.readyState == 'complete'"
        self.wait(lambda: self.browser.execute_script(is_new), f"the page after {selector}")
        assert len(self.read("[role=alert]")) == alerts

    def wait_for_run(self):
        self.wait(lambda: self.read(".tabs") and not self.read("[data-refresh]"), "the run end")
        assert self.read("#run-notice") == []

    def download(self, selector, name):
        self.see(selector).click()
        self.wait((self.downloads / name).exists, name)
        return openpyxl.load_workbook(self.downloads / name)
