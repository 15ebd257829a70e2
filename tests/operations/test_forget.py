import io

import pytest

from crawlers.records.blog import Blogger, Image, Post
from ipsomun.ranking import publish
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.schema import now
from tests.nights import write_nights
from tests.warehouse.samples import blog_records, contents, fill
from tests.web.hosting import Browser, parsed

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
        ("1077776666", "010-7777-6666"),
        ("821077776666", "010-7777-6666"),
        ("010-7777-6666", "1077776666"),
    ],
)
def test_a_reviewer_is_found_by_e_mail_or_phone_and_kept_out(workspace, cli, tmp_path, stored, typed):
    (path := tmp_path / "reviews.csv").write_text(
        f"작성자,별점,리뷰내용\n{stored},5,좋아요\nsora,4,무난해요\n"
    )
    cli("import", "reviews", path, "--product", "우산")
    assert stored not in repr(contents(workspace))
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


def test_a_shops_numeric_reviewer_ids_stay_and_one_that_is_a_phone_is_found(workspace, cli, tmp_path):
    (path := tmp_path / "reviews.csv").write_text(
        "쇼핑몰,리뷰번호,작성자,별점,리뷰내용\n쿠팡,880011,1077776666,5,좋아요\n쿠팡,,1000000123,4,무난해요\n"
    )
    cli("import", "reviews", path, "--product", "우산")
    assert {row["reviewer"] for row in contents(workspace)["fact_reviews"]} == {"1077776666", "1000000123"}
    cli("forget", "010-7777-6666")
    assert [row["reviewer"] for row in contents(workspace)["fact_reviews"]] == ["1000000123"]


@pytest.fixture
def rabbit(workspace):
    records = [
        Blogger(blog_id="madeup_051", nickname="배고픈 토끼51", blog_name="토끼의 부엌", observed_at=now()),
        Blogger(blog_id="madeup_151", observed_at=now()),
        Post(blog_id="madeup_051", log_no="1", title="당근 케이크 후기", observed_at=now()),
    ]
    store_records(workspace.warehouse, records)


@pytest.mark.usefixtures("rabbit")
@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("배고픈 토끼51", 1),
        ("토끼의부엌", 1),
        ("배고픈 토끼", 0),
        ("madeup_O51", 0),
        ("blog.naver.com/madeup051", 0),
        ("Madeup_051@naver.com", 0),
    ],
)
def test_a_name_that_erases_nobody_promises_nothing_and_names_the_blog_meant(workspace, cli, typed, code):
    page = parsed(Browser(workspace, language="ko").post("/forget", person=typed))
    assert page.css_first("#meant [name=person]").attributes["value"] == "blog.naver.com/madeup_051"
    assert not page.css("#forget")
    ran = cli("forget", typed)
    assert (ran.code, "blog.naver.com/madeup_051" in ran.err) == (code, True)
    assert "leave this person out" not in ran.err
    assert len(contents(workspace)["fact_posts"]) == 1


def test_an_id_is_kept_out_before_it_is_stored(workspace, cli):
    assert "exactly kim" in cli("forget", "kim").err
    fill(workspace, "kim")
    assert "fact_posts" not in contents(workspace)


@pytest.mark.usefixtures("rabbit")
def test_it_says_who_goes_and_never_to_delete_the_workspace(workspace, cli, monkeypatch):
    terminal = io.StringIO("y\n")
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", terminal)
    shown = parsed(Browser(workspace).post("/forget", person="madeup_051")).css_first("#who").text()
    asked, _, done = cli("forget", "madeup_051").err.partition("[y/N]")
    for said in ("배고픈 토끼51", "토끼의 부엌", "당근 케이크 후기"):
        assert said in asked
        assert said in shown
    assert done.count(str(workspace.home)) == 2
    assert f"{workspace.home}/backups, {workspace.home}/reports" in done


def test_a_review_stored_with_a_bare_number_is_not_stored_twice(workspace, cli, tmp_path, monkeypatch):
    (path := tmp_path / "reviews.csv").write_text("작성자,별점,리뷰내용\n1077776666,5,좋아요\n")
    with monkeypatch.context() as earlier:
        earlier.setattr("crawlers.files.kinds.reviews.mobile_in_number", lambda _: None)
        cli("import", "reviews", path, "--product", "우산")
    cli("import", "reviews", path, "--product", "우산")
    assert len(contents(workspace)["fact_reviews"]) == 1
    cli("forget", "010-7777-6666")
    assert "1077776666" not in repr(contents(workspace))
