"""Headless Chromium that talks to loopback only."""

import os
import shutil
from contextlib import contextmanager

import pytest
from selenium import webdriver

FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--window-size=1360,900",
)


@contextmanager
def chromium(downloads, authority=None):
    program, driver = (
        shutil.which("chromium") or shutil.which("chromium-browser"),
        shutil.which("chromedriver"),
    )
    if not (program and driver):
        missing = "Chromium and its driver are not installed: run `sh scripts/install-programs.sh`"
        pytest.fail(missing) if os.environ.get("CI") else pytest.skip(missing)
    options = webdriver.ChromeOptions()
    options.binary_location = program
    for flag in (*FLAGS, *(["--no-sandbox"] if os.geteuid() == 0 else [])):
        options.add_argument(flag)
    preferences = {"download.default_directory": str(downloads), "intl.accept_languages": "ko-KR,ko"}
    if authority:
        trusted = "".join(authority.cert_pem.bytes().decode().splitlines()[1:-1])
        preferences["certificates.ca_certificates"] = [trusted]
    options.add_experimental_option("prefs", preferences)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser
