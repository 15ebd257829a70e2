"""From a real page to a record, and a whole crawl of the practice site."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from parsel import Selector

from benchmarks.timing.measuring import Measurement
from crawlers.engine.replies import Reply
from crawlers.naver_blog.post_page import parse_post
from crawlers.saved_pages import UTF_8
from crawlers.settings import CrawlSettings
from ipsomun.collecting.crawl_blogs import crawl_products
from ipsomun.demo.site.phrases import PRODUCTS
from ipsomun.products.watch_list import add_product
from ipsomun.settings import Settings
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.workspace import Workspace

BLOGGERS = 200
ROUNDS = 30
_VARIABLES = re.compile(r"""var (blogNo|gsTagName|isBuyWithMyOwnMoneyPost) = ['"](.*?)['"]""")
_NEIGHBOURS = re.compile(r'subscriberCount\\?"\s*:\s*(\d+)')


def measure(corpus: Path) -> list[Measurement]:
    return [_pages(corpus), _crawl()]


def _pages(corpus: Path) -> Measurement:
    folders = [corpus / "pages/naver_blog" / name for name in ("mobile", "desktop", "desktop_se2_rendered")]
    pages = [path.read_bytes() for folder in folders for path in sorted(folder.iterdir())]
    now = datetime.now(UTC)

    def seconds(read: Callable[[bytes], object]) -> float:
        start = time.process_time()
        for page in pages:
            read(page)
        return (time.process_time() - start) / len(pages)

    # In turns, so that both are as warm and meet the same machine.
    rounds = [
        (seconds(lambda page: parse_post(Reply("", page, now, headers=UTF_8))), seconds(read_with_parsel))
        for _ in range(ROUNDS)
    ]
    ours, theirs = map(min, zip(*rounds, strict=True))
    return Measurement(
        "real page to record, processor time",
        ours,
        "parsel, taking the same fields",
        theirs,
        "twice",
        theirs >= 2 * ours,
        note=f"The mean of {len(pages)} post pages, from their bytes. The peer leaves dates as text, and "
        "neither places images in the text nor checks the page.",
    )


def read_with_parsel(content: bytes) -> dict[str, Any]:
    """As a Scrapy callback would, with each query made once."""
    text = content.decode()
    page = Selector(text)
    body = (
        page.css(".se-main-container")
        or page.css(".se_component_wrap")
        or page.css("#viewTypeSelector, #postViewArea")
    )[-1]
    body.css(".se-oglink, .se_oglink, .og, script, style").drop()
    paragraphs = body.xpath(".//p") or [body]
    lines = (" ".join("".join(each.root.itertext()).replace("\u200b", "").split()) for each in paragraphs)
    images = [image.attrib for image in body.xpath(".//img | .//span[@thumburl]")]
    properties = page.css("#_post_property").attrib
    return {
        "metas": {
            meta.attrib["property"]: meta.attrib.get("content") for meta in page.xpath("head/meta[@property]")
        },
        "date": properties.get("adddate") or page.css(".se_publishDate::text, ._postAddDate::text").get(),
        "comments": properties.get("commentcount") or page.css("#commentCount::text").get(),
        "variables": dict(_VARIABLES.findall(text)),
        "neighbours": _NEIGHBOURS.findall(text)[-1:],
        "text": "\n".join(filter(None, lines)),
        "links": body.xpath(".//a/@href").getall(),
        "images": [each.get("data-lazy-src") or each.get("thumburl") or each.get("src") for each in images],
        "stickers": sum("sticker" in each.get("class", "") for each in images),
        "gifs": len(body.xpath(".//video")),
        "videos": len(body.css(".se-video, .se-oembed, .se_video, .se_oembed")),
        "maps": len(body.css(".se-placesMap, .se-map, .se_map")),
    }


def _crawl() -> Measurement:
    """It has no peer: any Scrapy spider that did the same work would be this one."""
    with _practice_site() as url, tempfile.TemporaryDirectory() as home:
        options = CrawlSettings(base_urls={"all": url}, delay_seconds=0, product_requests=10_000)
        workspace = Workspace.open(Path(home), Settings(crawl=options))
        for product in PRODUCTS:
            add_product(workspace, product.name, is_it=product.is_it)
        start = sum(os.times()[:4])
        requests = sum(report.request_count for report in crawl_products(workspace))
        seconds = sum(os.times()[:4]) - start
        posts = workspace.warehouse.scalar(sa.select(sa.func.count(fact_posts.c.text_key)))
    return Measurement(
        "crawl of the practice site, no delay, processor time a request",
        seconds / requests,
        note=f"{posts:,} posts in {requests:,} requests, with start-up, search, bloggers and storing.",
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
