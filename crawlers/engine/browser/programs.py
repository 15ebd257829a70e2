"""Finding the browser and its driver. Light to import, so that a check needs no Selenium."""

import shutil
from pathlib import Path
from typing import NamedTuple

from crawlers.settings import CrawlSettings

SNAP_DRIVER = "/snap/bin/chromium.chromedriver"
CHROMIUM_NAMES = ("chromium", "chromium-browser", "/Applications/Chromium.app/Contents/MacOS/Chromium")
MAC_CHROME = "Applications/Google Chrome.app/Contents/MacOS/Google Chrome"


class Programs(NamedTuple):
    browser: str | None
    """None for Ubuntu's snap, whose driver can start only the browser that is confined with it."""
    driver: str

    def profiles_folder(self) -> Path | None:
        """None for the temporary folder. A snap has a private one, which we could not clean."""
        if self.browser:
            return None
        (folder := Path.home() / "snap/chromium/common").mkdir(parents=True, exist_ok=True)
        return folder


def find_browser(settings: CrawlSettings) -> Programs | None:
    if not (settings.browser or settings.browser_driver) and (snap := shutil.which(SNAP_DRIVER)):
        return Programs(None, snap)
    chromes = ("google-chrome", f"/{MAC_CHROME}", str(Path.home() / MAC_CHROME))
    names = [settings.browser] if settings.browser else [*CHROMIUM_NAMES, *chromes]
    found = list(filter(None, map(shutil.which, names)))
    if found and (driver := shutil.which(settings.browser_driver or "chromedriver")):
        return Programs(found[0], driver)
    chrome = next((path for path in found if Path(path).name in ("google-chrome", "Google Chrome")), None)
    return _with_fetched_driver(chrome, settings) if chrome and not settings.browser_driver else None


def _with_fetched_driver(chrome: str, settings: CrawlSettings) -> Programs | None:
    """Chrome updates itself and comes with no driver, so Selenium Manager keeps Google's matching one."""
    from selenium.common.exceptions import WebDriverException
    from selenium.webdriver.common.selenium_manager import SeleniumManager

    options = ["--browser", "chrome", "--browser-path", chrome, "--avoid-browser-download", "--avoid-stats"]
    try:
        paths = SeleniumManager().binary_paths([*options, *(["--offline"] if settings.base_urls else [])])
    except WebDriverException:
        return None
    driver = shutil.which(paths.get("driver_path") or "")
    return Programs(chrome, driver) if driver else None
