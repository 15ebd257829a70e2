"""The ad check of posts' images, and its reader beside pytesseract on the same images, on one core each."""

import csv
import os
import tempfile
import time
from datetime import datetime
from pathlib import Path

import sqlalchemy as sa

from benchmarks.timing.measuring import Measurement, best_seconds
from crawlers.korean_time import SEOUL
from crawlers.records.blog import Image, Post, PostImage
from ipsomun.analysis.detect_ads import detect_ads
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.tables.sponsorship import analysis_verdicts
from ipsomun.workspace import Workspace
from research.sponsorship.evaluation import is_ad_by_paper
from research.sponsorship.made_up_images import Painter
from scoring.sponsorship.garbled_text import is_disclosure
from scoring.sponsorship.ocr import read_images

BANNERS = 16
TEXT = "비 오는 날 새 우산을 들고 공원을 걸었다. " * 40


def measure(corpus: Path) -> list[Measurement]:
    """Each post has four photos, none shared. Every other post also ends in a real banner."""
    with (corpus / "banners" / "labels.csv").open(encoding="utf-8") as labels:
        files = [row["file"] for row in csv.DictReader(labels) if row["label"] == "disclosure"][:BANNERS]
    painter = Painter(seed=9)
    endings = [ending for file in files for ending in ([(corpus / "banners" / file).read_bytes()], [])]
    posts = [[*(painter.photo() for _ in range(4)), *ending] for ending in endings]

    return [
        # A post's last image is all that the paper's rule reads.
        _same_images("last images", [images[-1] for images in posts]),
        _same_images("images", [image for images in posts for image in images]),
        _whole_check(posts),
    ]


def _same_images(kind: str, images: list[bytes]) -> Measurement:
    os.environ["OMP_THREAD_LIMIT"] = "1"  # Tesseract's own threads slow it down.
    found = sum(is_disclosure(reading.text or "") for reading in read_images(images))
    peer_found = sum(map(is_ad_by_paper, images))
    seconds = best_seconds(lambda: read_images(images))
    peer_seconds = best_seconds(lambda: list(map(is_ad_by_paper, images)))
    return Measurement(
        f"reading the posts' {len(images)} {kind}",
        seconds,
        "pytesseract on each",
        peer_seconds,
        "twice, finding no fewer",
        is_met=peer_seconds >= 2 * seconds and found >= peer_found,
        note=f"Of {BANNERS} banners we find {found}, and the peer with the paper's keywords {peer_found}.",
    )


def _whole_check(posts: list[list[bytes]]) -> Measurement:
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
    work = f"the whole ad check of {len(posts)} posts with {sum(map(len, posts))} images"
    return Measurement(work, seconds, note=f"It finds {found} of {BANNERS} banners.")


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
