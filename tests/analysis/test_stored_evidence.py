"""Evidence that was stored as English sentences, after the upgrade."""

import pytest
import sqlalchemy as sa

from ipsomun.messages.wording import Wording
from ipsomun.settings import load_settings
from ipsomun.warehouse.database import Warehouse
from ipsomun.warehouse.revisions import migrate
from ipsomun.warehouse.tables.sponsorship import analysis_images, analysis_verdicts
from ipsomun.workspace import SQLITE_FILE, Workspace
from tests.conftest import CORPUS
from tests.refusals import assert_korean, english, korean_page
from tests.warehouse.test_released import unpacked

FAILURES = [
    "not an image, or a damaged one",
    "larger than the limit of 30 MB",
    "larger than the limit of 50 megapixels",
    "Tesseract took too long",
    "Tesseract failed",
    "fetching it ended as blocked",
]
SENTENCES = [
    "Words in the middle (character 1,204): “‘우산’을 “제공”받아 {작성}: 끝”",
    "Words in the title: “[협찬] 우산”",
    "OCR text that the file appended at the end: “원고료를 받아”",
    "The blogger ticked Naver's 내돈내산 mark.",
    "Banner of the agency 강남맛집.net at the end.",
    "Banner of the agency revu.net at the end, by the file's AD column.",
    "A disclosure in the last image, by the file's AD column.",
    "OCR of the sticker at the start: “협찬” 받아” https://a.example/1.png?type=w800",
    "Images not fetched, and so not read: 3.",
    "The post's text has not been read.",
    "The post is empty.",
    *(f"Could not read the image at the end ({why}): https://a.example/(1).png" for why in FAILURES),
]


def test_every_kind_of_sentence_is_kept_and_reads_in_korean(database, home):
    home.mkdir()
    url = load_settings(home).warehouse_url
    earlier = Warehouse(url.get_secret_value() if url else home / SQLITE_FILE)
    stored = [*SENTENCES, "Something else.", None]
    with earlier.write() as connection:
        migrate(connection, "0003")
        columns = "blog_id, log_no, post_revision, version, sponsorship, sponsorship_evidence"
        connection.execute(
            sa.text(f"INSERT INTO analysis_verdicts ({columns}) VALUES ('a', :n, 1, '2', 'unknown', :said)"),
            [{"n": f"{number:02}", "said": said} for number, said in enumerate(stored)],
        )
        connection.execute(
            sa.text("INSERT INTO analysis_images (content_key, version, failure) VALUES (:n, '1', :why)"),
            [{"n": number, "why": why} for number, why in enumerate(FAILURES)],
        )
    earlier.engine.dispose()

    warehouse = Workspace.open().warehouse
    verdicts = warehouse.rows(sa.select(analysis_verdicts).order_by("log_no"))
    images = warehouse.rows(sa.select(analysis_images).order_by("content_key"))
    warehouse.engine.dispose()
    assert [row["sponsorship_evidence"] for row in verdicts] == stored
    assert [english(row["evidence"]) or None for row in verdicts] == stored
    assert [english(row["failure"]) for row in images] == FAILURES
    for row in verdicts[: len(SENTENCES)]:
        assert_korean(korean_page(row["evidence"]))


@pytest.mark.corpus
def test_the_released_evidence_is_what_the_rules_give_now(home, monkeypatch):
    from ipsomun.analysis import detect_ads as step
    from ipsomun.reports.export import view_rows
    from scoring.sponsorship import ocr

    monkeypatch.delenv("IPSOMUN_WAREHOUSE_URL", raising=False)
    unpacked(CORPUS.parent / "released" / "0003.sqlite.xz", home / SQLITE_FILE)
    workspace = Workspace.open()

    def exported():
        with view_rows(workspace, "posts", wording=Wording("ko")) as (rows, _):
            return [(row["sponsorship_evidence"], row["disclosure_reason"]) for row in rows]

    upgraded = exported()
    said = [text for pair in upgraded for text in pair if text]
    assert len(said) > 300
    for text in said:
        assert_korean(text)
    monkeypatch.delattr(ocr, "read_images")
    assert step.detect_ads(workspace) == len(upgraded)
    assert step.detect_ads(workspace) == 0
    assert exported() == upgraded
