"""Finding the browser and its driver. Light to import, so that a check needs no Selenium."""

import shutil

from crawlers.settings import CrawlSettings

BROWSER_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def find_browser(settings: CrawlSettings) -> tuple[str, str] | None:
    names = [settings.browser] if settings.browser else BROWSER_NAMES
    browser = next(filter(None, map(shutil.which, names)), None)
    driver = shutil.which(settings.browser_driver or "chromedriver")
    return (browser, driver) if browser and driver else None
