"""The ad check of posts' images, beside pytesseract on each image in turn."""

import csv
import tempfile
import time
from datetime import datetime
from pathlib import Path

import sqlalchemy as sa

from benchmarks.measuring import Measurement
from crawlers.korean_time import SEOUL
from crawlers.records.blog import Image, Post, PostImage
from ipsomun.analysis.detect_ads import detect_ads
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.tables.sponsorship import analysis_verdicts
from ipsomun.workspace import Workspace
from research.sponsorship.evaluation import is_ad_by_paper
from research.sponsorship.made_up_images import Painter

BANNERS = 16
TEXT = "비 오는 날 새 우산을 들고 공원을 걸었다. " * 40


def measure(corpus: Path) -> list[Measurement]:
    """Each post has four photos, none shared. Every other post also ends in a real banner."""
    with (corpus / "banners" / "labels.csv").open(encoding="utf-8") as labels:
        files = [row["file"] for row in csv.DictReader(labels) if row["label"] == "disclosure"][:BANNERS]
    painter = Painter(seed=9)
    endings = [ending for file in files for ending in ([(corpus / "banners" / file).read_bytes()], [])]
    posts = [[*(painter.photo() for _ in range(4)), *ending] for ending in endings]

    start = time.perf_counter()
    peer_found = sum(sum(map(is_ad_by_paper, images)) > 0 for images in posts)
    peer_seconds = time.perf_counter() - start

    with tempfile.TemporaryDirectory() as home:
        workspace = Workspace.open(Path(home))
        store_records(
            workspace.warehouse, [record for post in enumerate(posts) for record in _records(*post)]
        )
        start = time.perf_counter()
        detect_ads(workspace)
        seconds = time.perf_counter() - start
        found = workspace.warehouse.scalar(
            sa.select(sa.func.count()).where(analysis_verdicts.c.sponsorship == "sponsored")
        )
    return [
        Measurement(
            f"ad check of {len(posts)} posts' images",
            seconds,
            "pytesseract on each in turn",
            peer_seconds,
            "4 times, finding more",
            is_met=peer_seconds >= 4 * seconds and found > peer_found,
            note=f"Of {BANNERS} banners we find {found}, and the peer {peer_found}.",
        )
    ]


def _records(number: int, contents: list[bytes]) -> list[Post | Image]:
    files = {f"https://images.example/{number}/{index}": content for index, content in enumerate(contents)}
    images = [
        PostImage(url=url, place="start", is_sticker=False, text_offset=0)
        if index < 2
        else PostImage(url=url, place="end", is_sticker=False, text_offset=len(TEXT))
        for index, url in enumerate(files)
    ]
    posted_at = datetime(2021, 6, 1, tzinfo=SEOUL)
    post = Post(blog_id="walker", log_no=str(number), text=TEXT, posted_at=posted_at, images=images)
    return [post, *(Image(url=url, outcome="finished", content=content) for url, content in files.items())]
