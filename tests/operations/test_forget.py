import io

import pytest

from crawlers.records.blog import Image
from ipsomun.ranking import publish
from ipsomun.warehouse.records import store_records
from tests.nights import write_nights
from tests.warehouse.samples import blog_records, contents, fill
from tests.web.hosting import Browser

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

    assert "same name" in cli("forget", "https://m.blog.naver.com/Goner/100").err
    assert len(contents(workspace)["fact_reviews"]) == 2
    assert cli("forget", "goner", "--reviewer").code == 0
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


@pytest.mark.parametrize(
    ("stored", "typed"),
    [
        ("Min@naver.com", "min@naver.com"),
        ("010-1234-5678", "01012345678"),
        ("01012345678", "+82 10-1234-5678"),
    ],
)
def test_a_reviewer_is_found_by_e_mail_or_phone_and_kept_out(workspace, cli, tmp_path, stored, typed):
    (path := tmp_path / "reviews.csv").write_text(
        f"작성자,별점,리뷰내용\n{stored},5,좋아요\nsora,4,무난해요\n"
    )
    cli("import", "reviews", path, "--product", "우산")
    assert cli("forget", typed, "--format", "jsonl").rows == [{"table": "fact_reviews", "erased": 1}]
    cli("import", "reviews", path, "--product", "우산")
    assert [row["reviewer"] for row in contents(workspace)["fact_reviews"]] == ["sora"]


def test_a_blog_goes_from_tags_and_rejected_rows_too(workspace, cli, tmp_path):
    (sales := tmp_path / "sales.csv").write_text("nt_detail,유입수\nspring_goner,5\nspring_gonerless,7\n")
    (posts := tmp_path / "goner.csv").write_text(
        "주소,본문\nhttps://goner.blog.me/220000000001,우산 후기\nhttps://blog.naver.com/goner,글 번호 없음\n"
    )
    cli("import", "outcomes", sales), cli("import", "posts", posts)

    def everything():
        files = [(path.name, path.read_text()) for path in workspace.folder("rejected").iterdir()]
        return repr([contents(workspace), files]).replace("gonerless", "")

    assert "spring_goner" in everything()
    assert cli("forget", "goner.blog.me").code == 0
    assert "goner" not in everything()
    assert [row["clicks"] for row in contents(workspace)["fact_outcomes"]] == [7]


def test_a_ranking_that_is_being_computed_does_not_bring_them_back(workspace, cli, monkeypatch):
    fill(workspace, "goner", "stayer")
    check = publish.check_before_publishing

    def forgetting_first(*arguments):
        monkeypatch.setattr(publish, "check_before_publishing", check)
        cli("forget", "blog.naver.com/goner")

    monkeypatch.setattr(publish, "check_before_publishing", forgetting_first)
    assert cli("run", "--no-crawl").code == 0
    assert [row["blog_id"] for row in contents(workspace)["result_bloggers"]] == ["stayer"]


def test_a_terminal_and_the_page_show_what_will_go_and_ask(workspace, cli, monkeypatch):
    fill(workspace, "kim")
    before, terminal = contents(workspace), io.StringIO("\n")
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", terminal)
    ran = cli("forget", "kim")
    assert (ran.code, "blog posts: 1" in ran.err) == (1, True)
    browser = Browser(workspace, language="ko")
    assert "블로그 글 1개" in browser.post("/forget", person="kim").text
    assert contents(workspace) == before
    browser.post("/forget", person="kim", is_reviewer="False", is_sure="true")
    assert "fact_posts" not in contents(workspace)
