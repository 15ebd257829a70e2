import pytest

from crawlers.records.blog import Image
from ipsomun.warehouse.records import store_records
from tests.nights import write_nights
from tests.warehouse.samples import blog_records, contents, fill

pytestmark = pytest.mark.usefixtures("database")


def test_a_forgotten_person_leaves_no_trace_and_does_not_come_back(workspace, cli, tmp_path):
    [(posts, comments)] = write_nights(tmp_path, 1)
    cli("import", "posts", posts)
    cli("import", "comments", comments)
    fill(workspace, "goner", "stayer")
    for method in ("paper", "improved"):
        assert cli("run", "--no-crawl", "--method", method).code == 0
    backup = cli("backup").out.strip()
    assert "goner" in repr(contents(workspace)["result_bloggers"])

    assert cli("forget", "https://m.blog.naver.com/Goner/100").code == 0
    assert "goner" not in repr(contents(workspace))
    assert not any(b"goner" in path.read_bytes() for path in workspace.home.glob("warehouse.sqlite*"))
    assert "stayer" in repr(contents(workspace)["result_bloggers"])
    assert len(cli("rank", "오르골", "--method", "paper", "--format", "jsonl").rows) > 0

    store_records(
        workspace.warehouse, [found for found in blog_records("goner") if not isinstance(found, Image)]
    )
    assert "goner" not in repr(contents(workspace))
    assert cli("restore", backup).code == 0
    assert "goner" not in repr(contents(workspace))


def test_a_readers_comments_on_other_blogs_go_too(workspace, cli):
    fill(workspace, "kim")
    cli("forget", "reader")
    assert "fact_comments" not in contents(workspace)
    assert len(contents(workspace)["fact_posts"]) == 1
