"""What `export` writes comes back whole."""

import json

import pytest

from crawlers.records.blog import Comment, Post, PostImage
from ipsomun.analysis.corrections import correct_comment, correct_post
from ipsomun.analysis.detect_ads import detect_ads
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.blog import fact_comments
from ipsomun.workspace import Workspace

BANNER = PostImage(url="https://www.revu.net/img.php", place="start", is_sticker=False, text_offset=0)
PAID = "업체로부터 제품을 제공받아 작성한 글입니다."
POSTS = {
    "marked": {"ad_mark": "revu"},
    "banner": {"images": [BANNER], "page_read_at": now()},
    "ticked": {"claims_own_purchase": True},
    "written": {"text": PAID},
    "cleared": {"text": PAID},
    "caught": {},
    "odd": {"title": "<b>굵게</b> &amp;", "text": ' ["가", "나"]\n', "state": "gone", "observed_at": now()},
    "formula": {"title": "=1+1", "text": "-"},
    "long": {"text": "튼튼한 우산이에요. " * 4_000},
}


@pytest.fixture
def database():
    """A second home must mean a second warehouse."""
    return "sqlite"


@pytest.fixture
def filled(database, workspace):
    common = {"log_no": "223000000001", "title": "우산", "text": "튼튼해요", "posted_at": now()}
    comments = [Comment(blog_id="odd", log_no="223000000001", text=text) for text in ("+1", "<b>와</b>")]
    store_records(
        workspace.warehouse, [*(Post(blog_id=id, **common | own) for id, own in POSTS.items()), *comments]
    )
    correct_post(workspace, "cleared", "223000000001", "none_found")
    correct_post(workspace, "caught", "223000000001", "sponsored")
    comment_id = workspace.warehouse.rows(fact_comments.select())[0]["comment_id"]
    correct_comment(workspace, comment_id, is_real=True, is_positive=False)
    detect_ads(workspace)


def exported(cli, view):
    return list(map(json.loads, cli("export", view, "--format", "jsonl").out.splitlines()))


@pytest.mark.parametrize(
    ("suffix", "language"), [("csv", "en"), ("csv", "ko"), ("xlsx", "ko"), ("parquet", "en"), ("jsonl", "ko")]
)
def test_posts_and_comments_come_back_the_same(filled, cli, tmp_path, monkeypatch, suffix, language):
    monkeypatch.setenv("IPSOMUN_LANGUAGE", language)
    before = {view: exported(cli, view) for view in ("posts", "comments")}
    assert [post["sponsorship"] for post in before["posts"]].count("sponsored") == 4
    for view in before:
        cli("export", view, "--out", tmp_path / f"{view}.{suffix}")
        [report] = cli("import", view, tmp_path / f"{view}.{suffix}", "--format", "jsonl").rows
        assert report["unchanged"] == len(before[view])
    monkeypatch.setenv("IPSOMUN_HOME", str(tmp_path / "elsewhere"))
    assert cli("import", "auto", *(tmp_path / f"{view}.{suffix}" for view in before)).code == 0
    detect_ads(Workspace.open())
    assert {view: exported(cli, view) for view in before} == before


def test_an_exports_corrections_go_with_its_import(filled, cli, tmp_path, monkeypatch):
    cli("export", "comments", "--out", path := tmp_path / "a.csv")
    monkeypatch.setenv("IPSOMUN_HOME", str(tmp_path / "elsewhere"))
    cli("import", "comments", path)
    assert cli("imports", "undo", 1).code == 0
    path.write_text(path.read_text().replace("is_corrected", "other"))
    cli("import", "comments", path)
    assert [comment["is_corrected"] for comment in exported(cli, "comments")] == [False, False]


def test_the_page_itself_outranks_an_exports_verdict(workspace, load, cli):
    load(
        "posts", "url,text,sponsorship,sponsorship_evidence\nblog.naver.com/one/223,튼튼해요,sponsored,배너\n"
    )
    detect_ads(workspace)
    assert exported(cli, "posts")[0]["sponsorship"] == "sponsored"
    store_records(workspace.warehouse, [Post(blog_id="one", log_no="223", page_read_at=now(), images=[])])
    detect_ads(workspace)
    assert exported(cli, "posts")[0]["sponsorship"] == "none_found"
