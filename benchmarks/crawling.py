"""From a real page to a record, and a whole crawl of the practice site."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import sqlalchemy as sa
from bs4 import BeautifulSoup
from selenium import webdriver

from benchmarks.measuring import Measurement, best_seconds
from crawlers.engine.replies import Reply
from crawlers.naver_blog.post_page import parse_post
from crawlers.saved_pages import UTF_8
from crawlers.settings import CrawlSettings
from ipsomun.collecting.crawl_blogs import crawl_products
from ipsomun.demo.site.phrases import PRODUCTS
from ipsomun.products.watch_list import add_product
from ipsomun.settings import Settings
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_posts
from ipsomun.workspace import Workspace

BLOGGERS = 200
PEER_POSTS = 80
BODIES = ".se-main-container, #postViewArea, .se_component_wrap, #viewTypeSelector"


def measure(corpus: Path) -> list[Measurement]:
    return [_pages(corpus), _crawl()]


def _pages(corpus: Path) -> Measurement:
    folders = [corpus / "pages/naver_blog" / name for name in ("mobile", "desktop", "desktop_se2_rendered")]
    pages = [path.read_bytes() for folder in folders for path in sorted(folder.iterdir())]
    now = datetime.now(UTC)
    ours = best_seconds(lambda: [parse_post(Reply("", page, now, headers=UTF_8)) for page in pages], 20)
    theirs = best_seconds(lambda: [_read_with_soup(page.decode()) for page in pages])
    return Measurement(
        "real page to record",
        ours / len(pages),
        "Beautiful Soup with html.parser",
        theirs / len(pages),
        "10 times",
        theirs >= 10 * ours,
        note=f"The mean of {len(pages)} post pages. The peer takes only the text and the image addresses.",
    )


def _read_with_soup(page: str) -> tuple[str, list[str]]:
    body = BeautifulSoup(page, "html.parser").select(BODIES)[-1]
    return body.get_text("\n"), [str(image.get("data-lazy-src") or image.get("src")) for image in body("img")]


def _crawl() -> Measurement:
    with _practice_site() as url, tempfile.TemporaryDirectory() as home:
        settings = Settings(crawl=CrawlSettings(base_urls={"all": url}, delay_seconds=0, search_depth=300))
        workspace = Workspace.open(Path(home), settings)
        for product in PRODUCTS:
            add_product(workspace, product.name, is_it=product.is_it)
        start = time.perf_counter()
        reports = crawl_products(workspace)
        seconds = time.perf_counter() - start
        post = fact_posts.c
        posts = workspace.warehouse.rows(
            sa.select(post.blog_id, post.log_no, post.comment_count, fact_bloggers.c.blog_no)
            .join(fact_bloggers, fact_bloggers.c.blog_id == post.blog_id)
            .where(post.text_key.is_not(None))
            .order_by(post.log_no)
        )
        ours, theirs = seconds / len(posts), _selenium_loop(url, posts[:PEER_POSTS]) / PEER_POSTS
    return Measurement(
        "crawl of the practice site, no delay, a post",
        ours,
        "the paper's Selenium and Beautiful Soup loop, without its sleeps",
        theirs,
        "20 times the posts a second",
        theirs >= 20 * ours,
        note=f"Ours: {len(posts):,} posts in {sum(each.request_count for each in reports):,} requests, with "
        f"start-up, search, bloggers and storing. The peer: {PEER_POSTS} posts with their comments and end "
        "images, in a browser that is already open.",
    )


@contextmanager
def _practice_site() -> Iterator[str]:
    """In a process of its own, as a real site would be."""
    command = [sys.executable, "-m", "ipsomun", "practice-site", "--port", "0", "--bloggers", str(BLOGGERS)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield server.stdout.readline().strip().partition("=")[2]
        finally:
            server.terminate()


def _selenium_loop(url: str, posts: list[dict]) -> float:
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    flags = (
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
        "--disable-component-update --disable-sync --disable-dev-shm-usage --no-proxy-server"
    )
    for flag in (*flags.split(), *(["--no-sandbox"] if os.geteuid() == 0 else [])):
        options.add_argument(flag)
    options.add_argument(f"--host-resolver-rules=MAP *.test {urlsplit(url).netloc}, MAP * ~NOTFOUND")
    service = webdriver.ChromeService(shutil.which("chromedriver"))
    with webdriver.Chrome(options, service) as driver, httpx.Client(base_url=url, trust_env=False) as client:
        driver.get("http://blog.naver.com.test/")
        start = time.perf_counter()
        for post in posts:
            driver.get(f"http://blog.naver.com.test/{post['blog_id']}/{post['log_no']}")
            driver.switch_to.frame("mainFrame")
            _, images = _read_with_soup(driver.page_source)
            for image in {*images[:2], *images[-2:]}:
                if "pstatic.net" in image:
                    client.get(image.partition("pstatic.net")[2])
            if post["comment_count"]:
                name = f"{post['blog_no']}_201_{post['log_no']}"
                query = {"objectId": name, "pool": "blogid", "page": 1, "pageSize": 100}
                client.get(
                    "/commentBox/cbox/web_naver_list_json.json", params=query, headers={"Referer": url}
                )
        return time.perf_counter() - start
