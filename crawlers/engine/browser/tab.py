"""Chromium through Selenium, for pages that need it. Its calls block, so they run in a thread."""

import asyncio
import json
import os
import shutil
import ssl
import subprocess
import sys
import tempfile
from base64 import b64encode
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from scrapy.exceptions import DownloadCancelledError, DownloadFailedError, DownloadTimeoutError
from scrapy.http import Response
from selenium.common.exceptions import TimeoutException, WebDriverException
from selenium.webdriver import ChromeOptions, ChromeService
from selenium.webdriver.chromium.remote_connection import ChromiumRemoteConnection
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait

from crawlers.engine.browser.programs import find_browser
from crawlers.engine.browser.relay import start_relay
from crawlers.engine.destinations import allowed_host, path_of, stand_in, user_agent
from crawlers.engine.network import proxy_for
from crawlers.engine.replies import BrowserStep, Site, Unread
from crawlers.notes import Note
from crawlers.records.crawl import Outcome
from crawlers.settings import CrawlSettings

# Under this suffix a stand-in is reached by plain HTTP, which Chromium refuses for many real names.
STAND_IN_SUFFIX = ".test"
CONTENT_SECONDS = 5
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage --disable-crash-reporter "
    # No images: an agency's banner counts views.
    "--blink-settings=imagesEnabled=false"
)
RELAY_HOST = "relay.invalid"
# A snap starts only within its user's session.
KEPT_VARIABLES = ("PATH", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS")
_ITEMS = "return [...document.querySelectorAll(arguments[0])].map(item => item.textContent).join('|')"
_ADVANCE = """
if (arguments[0]) document.querySelector(arguments[0])?.click();
else window.scrollTo(0, document.documentElement.scrollHeight);
"""


class Browser:
    """One tab, so a spider reads one page at a time with it."""

    def __init__(self, site: Site, settings: CrawlSettings) -> None:
        self._site, self._settings = site, settings
        self._thread = ThreadPoolExecutor(1)
        self._chromium: Chromium | None = None
        self._relay: asyncio.Server | None = None
        self._refusal: dict[str, Any] | None = None

    async def download(self, url: str, step: BrowserStep) -> Response:
        """Fails with Scrapy's own errors, so that it is retried as any request is."""
        servers = servers_of(self._site, self._settings)
        if not self._relay and any(map(proxy_for, servers.values())):
            self._relay = await start_relay(servers)
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._download, url, step)

    async def close(self) -> None:
        if self._chromium:
            await asyncio.get_running_loop().run_in_executor(self._thread, self._chromium.close)
        if self._relay:
            self._relay.close()

    def _network_flags(self) -> list[str]:
        rules, proxy = resolver_rules(self._site, self._settings), "--no-proxy-server"
        if self._relay:
            rules = f"MAP {RELAY_HOST} 127.0.0.1:{self._relay.sockets[0].getsockname()[1]}, {rules}"
            proxy = f"--proxy-server=https={RELAY_HOST}"
        return [proxy, f"--host-resolver-rules={rules}"]

    def _download(self, url: str, step: BrowserStep) -> Response:
        self._chromium = self._chromium or Chromium(self._settings, self._network_flags())
        driver, self._refusal = self._chromium.driver, None
        try:
            if step.is_opening:
                self._open(url, step.selector, driver)
            else:
                self._advance(step.selector, step.click, driver)
            shown = urlsplit(driver.current_url)
            body = driver.page_source.encode(errors="replace")
        except TimeoutException:
            raise DownloadTimeoutError from None
        except WebDriverException as error:
            raise DownloadFailedError(_first_line(error)) from None
        allowed_host(f"https://{(shown.hostname or '').removesuffix(STAND_IN_SUFFIX)}", self._site)
        if len(body) > self._settings.largest_reply_mb * 1e6:
            raise DownloadCancelledError
        answer: dict[str, Any] = self._refusal or {"status": 200, "headers": {}}
        headers = {
            name.lower(): value for name, value in answer["headers"].items() if name.lower() == "retry-after"
        }
        headers["content-type"] = "text/html; charset=utf-8"
        return Response(url, status=answer["status"], headers=headers, body=body)

    def _open(self, url: str, wait_for: str, driver: WebDriver) -> None:
        host = allowed_host(url, self._site)
        server = stand_in(host, self._site, self._settings)
        origin = urlsplit(server)._replace(netloc=host + STAND_IN_SUFFIX).geturl() if server else None
        try:
            driver.get((origin or f"https://{host}") + path_of(url))
        except WebDriverException:
            if not self._is_refused(driver):
                raise
        self._wait(driver, lambda: bool(driver.find_elements("css selector", wait_for)))

    def _advance(self, items: str, click: str | None, driver: WebDriver) -> None:
        before = driver.execute_script(_ITEMS, items)
        driver.execute_script(_ADVANCE, click)
        self._wait(driver, lambda: driver.execute_script(_ITEMS, items) != before)

    def _wait(self, driver: WebDriver, is_ready: Callable[[], bool]) -> None:
        seconds = min(CONTENT_SECONDS, self._settings.timeout_seconds)
        with suppress(TimeoutException):
            WebDriverWait(driver, seconds, 0.05).until(lambda _: self._is_refused(driver) or is_ready())

    def _is_refused(self, driver: WebDriver) -> bool:
        """Selenium shows no status, but the network log does, also for the requests of the page's scripts."""
        for entry in driver.execute("getLog", {"type": "performance"})["value"]:
            event = json.loads(entry["message"])["message"]["params"]
            if event.get("type") == "Document" and "redirectResponse" in event:
                onward = urlsplit(event["request"]["url"]).netloc.removesuffix(STAND_IN_SUFFIX)
                allowed_host(f"https://{onward}", self._site)
            if event.get("type") == "Document" and "ERR_CERT_" in event.get("errorText", ""):
                raise Unread(Outcome.FAILED, Note("collecting.network.untrusted", reason=event["errorText"]))
            status = event.get("response", {}).get("status", 0)
            is_script_refused = event.get("type") in ("XHR", "Fetch") and status in (403, 418, 429, 503)
            if is_script_refused or (event.get("type") == "Document" and status >= 400):
                self._refusal = event["response"]
        return self._refusal is not None


def servers_of(site: Site, settings: CrawlSettings) -> dict[str, str]:
    """The names that the browser may ask for, each with the server that answers."""
    servers = {}
    for host in (*site.hosts, *site.browser_hosts):
        with suppress(Unread):
            server = stand_in(host, site, settings)
            servers[host + STAND_IN_SUFFIX if server else host] = server or f"https://{host}"
    return servers


def resolver_rules(site: Site, settings: CrawlSettings) -> str:
    """Chromium can find the site's hosts, or only their stand-ins, and no other."""
    rules = [
        f"MAP {name} {urlsplit(server).netloc}" if name.endswith(STAND_IN_SUFFIX) else f"EXCLUDE {name}"
        for name, server in servers_of(site, settings).items()
    ]
    return ", ".join([*rules, "MAP * ~NOTFOUND"])


class Chromium:
    """A browser that cannot outlive this process."""

    def __init__(self, settings: CrawlSettings, flags: list[str]) -> None:
        if not (programs := find_browser(settings)):
            raise Unread(Outcome.FAILED, Note("collecting.browser.missing"))
        browser, driver = programs
        profile = tempfile.mkdtemp(prefix="ipsomun-", dir=programs.profiles_folder())
        options = ChromeOptions()
        options.binary_location = browser or ""
        # On Linux, Chromium ignores the system's authorities, and so a company's own.
        trusted = [b64encode(each).decode() for each in ssl.create_default_context().get_ca_certs(True)]
        options.add_experimental_option("prefs", {"certificates.ca_certificates": trusted})
        options.page_load_strategy = "eager"
        options.timeouts = {"pageLoad": int(settings.timeout_seconds * 1000)}
        options.set_capability("goog:loggingPrefs", {"performance": "ALL"})
        for flag in (
            *FLAGS.split(),
            *(["--no-sandbox"] if os.geteuid() == 0 or not settings.browser_sandbox else []),
            f"--user-data-dir={profile}",
            f"--user-agent={user_agent(settings)}",
            *flags,
        ):
            options.add_argument(flag)
        kept = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
        service = ChromeService(driver, env=kept | {"HOME": profile, "TMPDIR": profile})
        try:
            service.start()
        except WebDriverException as error:
            shutil.rmtree(profile)
            raise Unread(
                Outcome.FAILED,
                Note("collecting.browser.no_start", program="chromedriver", fault=_first_line(error)),
            ) from None
        self._service = service
        command = [
            sys.executable,
            "-P",
            "-m",
            "crawlers.engine.browser.reaper",
            str(service.process.pid),
            profile,
        ]
        self._reaper = subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0)
        try:
            link = ChromiumRemoteConnection(service.service_url, "goog", "chrome", ignore_proxy=True)
            self.driver = WebDriver(link, options=options)
        except WebDriverException as error:
            self.close()
            raise Unread(
                Outcome.FAILED,
                Note("collecting.browser.no_start", program="Chromium", fault=_first_line(error)),
            ) from None
        if self._reaper.stdin:
            self._reaper.stdin.write(b"started\n")

    def close(self) -> None:
        self._reaper.communicate()
        self._service.process.wait()


def _first_line(error: WebDriverException) -> str:
    return (error.msg or type(error).__name__).splitlines()[0]
