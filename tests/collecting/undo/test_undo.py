import getpass

import pytest
import sqlalchemy as sa

from crawlers.records.blog import Post
from ipsomun.collecting import imports as importing
from ipsomun.collecting.undo import undo_import
from ipsomun.consumers.changes import inputs_mark
from ipsomun.operations.housekeeping import tidy_warehouse
from ipsomun.products.renaming import merge_products, merged_names, rename_product, unmerge_product
from ipsomun.products.watch_list import list_products
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.tables.blog_views import posts
from ipsomun.warehouse.tables.shop import reviews
from tests.nights import write_nights
from tests.refusals import assert_korean
from tests.warehouse.samples import contents, day


def sheet(blog="kim", likes=3, text="우산을 써 보니 가볍고 튼튼합니다."):
    return f"주소,제목,본문,공감수\nhttps://blog.naver.com/{blog}/220000000001,우산 후기,{text},{likes}\n"


@pytest.fixture
def load(cli, tmp_path):
    def run(kind, content, *options, name="sheet.csv"):
        (tmp_path / name).write_text(content)
        [row] = cli("import", kind, tmp_path / name, *options, "--format", "jsonl").rows
        return row

    return run


def values(workspace, column):
    return sorted(row[column.name] for row in workspace.warehouse.rows(sa.select(column)))


def counted_products(workspace):
    return {product["name"]: product["post_count"] for product in list_products(workspace)}


def test_a_corrected_sheet_wins_says_so_and_can_be_taken_back(workspace, load, cli):
    load("posts", sheet(likes=3000, text="길고 자세한 우산 이야기"))
    row = load("posts", sheet(likes=30, text="짧고 간단한 우산 이야기"))
    assert (row["import_id"], row["updated"], row["changed_values"]) == (2, 1, 2)
    assert values(workspace, posts.c.like_count) == [30]
    tidy_warehouse(workspace)
    assert cli("imports", "undo", 2).code == 0
    assert values(workspace, posts.c.like_count) == [3000]
    assert values(workspace, posts.c.text) == ["길고 자세한 우산 이야기"]


def test_a_value_that_gives_way_to_a_crawl_is_counted_and_the_crawl_outlives_the_import(workspace, load, cli):
    crawled = Post(blog_id="kim", log_no="220000000001", like_count=7, observed_at=day(1))
    store_records(workspace.warehouse, [crawled])
    assert any("gave way to newer ones already stored: 1" in note for note in load("posts", sheet())["notes"])
    cli("imports", "undo", 1)
    [post] = workspace.warehouse.rows(sa.select(posts.c.like_count, posts.c.title))
    assert post == {"like_count": 7, "title": None}


def test_a_file_imported_twice_stays_until_both_are_undone(workspace, load, cli):
    load("posts", sheet(), "--product", "우산")
    assert load("posts", sheet(), "--product", "우산")["unchanged"] == 1
    cli("imports", "undo", 1)
    assert counted_products(workspace) == {"우산": 1}
    assert "우산" in cli("imports", "undo", 2).err
    assert list(contents(workspace)) == ["imports"]


def test_the_list_gives_number_time_user_and_file(load, cli, tmp_path):
    load("posts", sheet(), name="우산.csv")
    (tmp_path / "empty.csv").touch()
    assert cli("import", "posts", tmp_path / "empty.csv").code == 1
    cli("imports", "undo", 1)
    [row] = cli("imports", "list", "--format", "jsonl").rows
    assert (row["import_id"], row["file"], row["state"], row["added"]) == (1, "우산.csv", "undone", 1)
    assert row["imported_by"] == row["undone_by"] == getpass.getuser()
    assert row["imported_at"].endswith("+09:00")


@pytest.mark.parametrize("number", [1, 2, 10**30])
def test_an_unknown_or_undone_import_is_refused(load, cli, monkeypatch, number):
    load("posts", sheet())
    cli("imports", "undo", 1)
    monkeypatch.setenv("IPSOMUN_LANGUAGE", "ko")
    ran = cli("imports", "undo", number)
    assert ran.code == 1
    assert f"{number}번" in ran.err
    assert_korean(ran.err)


@pytest.mark.usefixtures("database")
def test_a_dry_run_counts_as_the_import_would_and_stores_nothing(workspace, load):
    load("posts", sheet(likes=3000))
    before = contents(workspace)
    content = sheet(likes=30) + sheet("lee").splitlines()[1]
    tried = load("posts", content, "--product", "우산", "--dry-run")
    assert contents(workspace) == before
    assert tried.items() >= (load("posts", content, "--product", "우산") | {"import_id": None}).items()


def test_undoing_the_only_import_withdraws_its_ranking_and_its_verdicts(load, cli):
    load("posts", sheet(text="업체로부터 우산을 무상으로 제공받아 작성했습니다."), "--product", "우산")
    assert cli("run", "--no-crawl").code == 0
    cli("imports", "undo", 1)
    assert "No improved ranking is published" in cli("export", "rankings").err
    load("posts", sheet(), "--product", "우산")
    assert cli("run", "--no-crawl").code == 0
    assert [row["sponsorship"] for row in cli("export", "posts", "--format", "jsonl").rows] == ["none_found"]


def test_an_import_that_is_undone_while_it_runs_stores_no_more(workspace, tmp_path, monkeypatch):
    read_batches = importing.read_batches

    def with_an_undo_between(*arguments):
        [batch] = read_batches(*arguments)
        yield batch[:1]
        undo_import(workspace, 1)
        yield batch[1:]

    monkeypatch.setattr(importing, "read_batches", with_an_undo_between)
    (path := tmp_path / "sheet.csv").write_text(sheet() + sheet("lee").splitlines()[1])
    [report] = importing.import_files(workspace, "posts", [path])
    assert report.error["code"] == "files.undo.meanwhile"
    assert list(contents(workspace)) == ["imports"]


def test_a_corrected_review_file_after_an_undo_is_news_to_the_consumer_models(workspace, load, cli):
    load("reviews", "별점,리뷰내용\n5,좋아요\n", "--product", "우산")
    mark = inputs_mark(workspace)
    cli("imports", "undo", 1)
    load("reviews", "별점,리뷰내용\n1,별로예요\n", "--product", "우산")
    assert inputs_mark(workspace) != mark


@pytest.mark.parametrize(("undone", "left"), [(1, "우산"), (2, "장마철")])
def test_reviews_that_were_moved_to_a_product_follow_an_undo(workspace, load, cli, undone, left):
    content = "별점,리뷰내용\n5,장마철에 좋아요\n4,장마철 필수품\n"
    load("reviews", content, name="장마철.csv")
    load("reviews", content, "--product", "우산", name="장마철.csv")
    assert values(workspace, reviews.c.product) == ["우산"] * 2
    cli("imports", "undo", undone)
    assert values(workspace, reviews.c.product) == [left] * 2


def test_forget_reaches_a_name_that_only_an_undo_would_bring_back(workspace, load, cli, home):
    for reviewer in ("wrongperson", "rightperson"):
        load("reviews", f"리뷰번호,작성자,별점,리뷰내용\n7,{reviewer},5,좋아요\n", "--product", "우산")
    assert cli("forget", "wrongperson").code == 0
    assert "wrongperson" not in repr(contents(workspace))
    assert values(workspace, reviews.c.reviewer) == ["rightperson"]


def test_a_rename_holds_when_the_import_that_made_the_product_is_undone(workspace, load, cli):
    load("posts", sheet(), "--product", "우산 정리본")
    assert rename_product(workspace, "우산정리본", "우산")["aliases"] == ["우산 정리본"]
    load("posts", sheet("lee"), "--product", "우산 정리본")
    cli("imports", "undo", 1)
    assert counted_products(workspace) == {"우산": 1}


def test_an_undone_merge_gives_each_name_its_posts_old_and_new(workspace, load):
    for name, blog in (("우산", "kim"), ("우산", "lee"), ("양산", "kim")):
        load("posts", sheet(blog), "--product", name)
    merged = merge_products(workspace, ["양산"], "우산")
    load("posts", sheet("park"), "--product", "양산")
    assert (merged["aliases"], merged_names(workspace, merged)) == (["양산"], ["양산"])
    assert counted_products(workspace) == {"우산": 3}
    unmerge_product(workspace, "양산")
    assert counted_products(workspace) == {"우산": 2, "양산": 2}
    assert [product["aliases"] for product in list_products(workspace)] == [[], []]


def test_a_product_that_a_person_has_since_described_outlives_its_import(workspace, load, cli):
    load("products", "name,aliases\n우산,우비\n")
    cli("product", "add", "우산", "--describe", "접는 우산")
    cli("imports", "undo", 1)
    [product] = list_products(workspace)
    assert (product["description"], product["aliases"]) == ("접는 우산", [])


def test_a_file_whose_rows_disagree_changes_nothing_the_second_time(load):
    rows = [f"https://blog.naver.com/kim/22000000000{n},우산 후기 {n},{100 + n}" for n in (1, 2, 1)]
    content = "\n".join(["주소,본문,daily_visitors", *rows])
    load("posts", content)
    again = load("posts", content)
    assert (again["updated"], again["changed_values"]) == (0, 0)
    assert not any("gave way" in note for note in again["notes"])


def test_published_lists_follow_a_rename_and_an_undo_at_once(workspace, load, cli, tmp_path):
    [(posts_file, _)] = write_nights(tmp_path, 1)
    cli("import", "posts", posts_file)
    newcomer = sheet("newcomer", 900, "오르골 태엽과 멜로디가 좋은 오르골입니다. " * 20).replace(
        "우산", "오르골"
    )
    load("posts", newcomer, "--product", "오르골")

    def listed(name):
        return [
            (row["blog_id"], row["pcr_score"]) for row in cli("rank", name, "--all", "--format", "jsonl").rows
        ]

    cli("run", "--no-crawl")
    before = listed("오르골")
    assert "newcomer" in dict(before)
    cli("imports", "undo", 2)
    assert listed("오르골") == [pair for pair in before if pair[0] != "newcomer"]
    load("posts", newcomer, "--product", "오르골")
    cli("run", "--no-crawl")
    rename_product(workspace, "오르골", "태엽 오르골")
    assert listed("태엽 오르골") == before
