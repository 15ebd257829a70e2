from datetime import datetime

import pytest
import sqlalchemy as sa

from crawlers.korean_time import SEOUL
from crawlers.records.blog import Image, Post
from ipsomun.analysis import detect_ads as step
from ipsomun.analysis.detect_ads import detect_ads
from ipsomun.analysis.shards import Shard
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.tables.blog import image_files
from ipsomun.warehouse.tables.sponsorship import analysis_verdicts
from scoring.notes import Note
from scoring.sponsorship import ocr
from scoring.sponsorship.evidence import ImageReading
from tests.analysis.test_verdict import CLEAR, PROSE, image
from tests.refusals import refusal

SLOW = Note("analysis.image_failure.timeout")


@pytest.fixture
def read(monkeypatch):
    """The images that OCR was asked for. Each holds its text as plain bytes."""
    asked = []

    def read_images(contents):
        asked.extend(content.decode() for content in contents)
        return [ImageReading(content.decode()) for content in contents]

    monkeypatch.setattr(ocr, "read_images", read_images)
    return asked


def day(number):
    return datetime(2025, 1, number, tzinfo=SEOUL)


def post(number, text=PROSE, *images, seen=1):
    return Post(
        blog_id="a",
        log_no=str(number),
        text=text,
        images=list(images),
        posted_at=day(1),
        observed_at=day(seen),
    )


def fetched(url, text, seen=1):
    return Image(url=url, outcome="finished", content=text.encode(), observed_at=day(seen))


def verdicts(workspace, column="sponsorship"):
    rows = workspace.warehouse.rows(sa.select(analysis_verdicts).order_by(analysis_verdicts.c.log_no))
    return [row[column] for row in rows]


def test_only_what_changed_is_judged_again(workspace, monkeypatch):
    store_records(workspace.warehouse, [post(1), post(2, CLEAR), post(3, None)])
    assert sum(detect_ads(workspace, Shard(index, 2)) for index in range(2)) == 3
    assert verdicts(workspace) == ["none_found", "sponsored", "unknown"]
    assert detect_ads(workspace) == 0
    store_records(workspace.warehouse, [post(3, "내돈내산", seen=2)])
    assert (detect_ads(workspace), verdicts(workspace)[2]) == (1, "self_paid")
    monkeypatch.setattr(step, "RULES_VERSION", -1)
    assert detect_ads(workspace) == 3


def test_an_image_is_read_once_and_only_if_it_matters(workspace, read):
    settled = post(1, CLEAR + PROSE, image("photo", "end"))
    sharing = [post(number, PROSE, image(f"copy{number}", "start")) for number in (2, 3)]
    files = [fetched("photo", "풍경"), fetched("copy2", CLEAR), fetched("copy3", CLEAR)]
    store_records(workspace.warehouse, [settled, *sharing, *files])
    detect_ads(workspace)
    with workspace.warehouse.write() as connection:
        connection.execute(image_files.delete())
    store_records(workspace.warehouse, [post(4, PROSE, image("copy2", "start"))])
    detect_ads(workspace)
    assert read == [CLEAR]
    assert verdicts(workspace, "disclosure_code") == ["at_start"] * 4


def test_a_late_disclosure_has_the_first_image_read(workspace, read):
    late = post(1, PROSE + CLEAR, image("top", "start"), image("bottom", "end"))
    store_records(workspace.warehouse, [late, fetched("top", "풍경"), fetched("bottom", "인사")])
    detect_ads(workspace)
    assert (read, verdicts(workspace, "disclosure_finding")) == (["풍경"], ["inadequate"])


def test_an_image_that_arrives_later_changes_the_verdict(workspace, read):
    store_records(workspace.warehouse, [post(1, PROSE, image("last", "end"))])
    steps = [
        (Image(url="last", outcome="disallowed", observed_at=day(1)), "none_found"),
        (Image(url="last", outcome="failed", observed_at=day(2)), "unknown"),
        (fetched("last", CLEAR, seen=3), "sponsored"),
    ]
    detect_ads(workspace)
    for record, expected in steps:
        store_records(workspace.warehouse, [record])
        assert (detect_ads(workspace), detect_ads(workspace), verdicts(workspace)) == (1, 0, [expected])
    assert verdicts(workspace, "is_ad_by_paper") == [True]


def test_a_passing_failure_is_tried_again_and_a_lasting_one_is_not(workspace, monkeypatch):
    store_records(workspace.warehouse, [post(1, PROSE, image("last", "end")), fetched("last", "no image")])
    with monkeypatch.context() as patched:
        patched.setattr(ocr, "read_images", lambda _: [ImageReading(failure=SLOW, is_passing=True)])
        assert (detect_ads(workspace), verdicts(workspace)) == (1, ["unknown"])
    assert (detect_ads(workspace), detect_ads(workspace)) == (1, 0)
    assert "damaged" in verdicts(workspace, "sponsorship_evidence")[0]


def test_tesseract_is_needed_only_for_an_image_that_must_be_read(workspace, painter, monkeypatch, tmp_path):
    banner = Image(url="banner", outcome="finished", content=painter.styles["plain"]([CLEAR]))
    store_records(workspace.warehouse, [post(1, CLEAR, image("banner", "end")), banner])
    with monkeypatch.context() as patched:
        patched.setenv("PATH", str(tmp_path))
        assert detect_ads(workspace) == 1
        store_records(workspace.warehouse, [post(2, PROSE, image("banner", "end"))])
        with refusal("Tesseract is not installed"):
            detect_ads(workspace)
    assert (detect_ads(workspace), verdicts(workspace)) == (1, ["sponsored", "sponsored"])
