import csv
from datetime import datetime

import pytest

from crawlers.korean_time import SEOUL
from ipsomun.collecting.imports import import_files
from ipsomun.demo.site.post_pages import post_page
from ipsomun.demo.site.world import World
from ipsomun.warehouse.tables.blog import (
    fact_bloggers,
    fact_comments,
    fact_posts,
    fact_search_hits,
    fact_texts,
)
from ipsomun.warehouse.tables.products import products
from tests.collecting.files.saving import delimited, zipped
from tests.refusals import english

URL = "https://blog.naver.com/madeup/22000000000"
POSTS = [
    [
        "keyword",
        "crawl_date",
        "Post URL",
        "Title",
        "Post",
        "Sympathy num",
        "weekly viewer mean",
        "Posting Date",
    ],
    ["캡슐 세제", "2021-07-26", f"{URL}1", "하나", "본문\x00 끝\n\x0c", "1,204", "68.2", "2021. 7. 6. 0:40"],
    ["캡슐세제 내돈내산", "2021-07-26", f"{URL}2", "둘", "다른 본문", "", "68.2", "5시간 전"],
]


def test_posts_come_in_with_their_bloggers_and_products_and_only_once(database, load, stored):
    assert load("posts", delimited(POSTS)).added == 2
    crawled = datetime(2021, 7, 26, tzinfo=SEOUL)
    assert stored(fact_posts, "log_no like_count posted_at observed_at") == [
        ("220000000001", 1204, datetime(2021, 7, 6, 0, 40, tzinfo=SEOUL), crawled),
        ("220000000002", None, crawled.replace(hour=7), crawled),
    ]
    assert ("본문 끝\n\x0c",) in stored(fact_texts, "text")
    assert stored(fact_bloggers, "blog_id mean_daily_visitors") == [("madeup", 68.2)]
    assert stored(products, "is_watched") == [(False,), (False,)]
    assert load("posts", delimited(POSTS)).unchanged == 2


def test_a_file_with_no_date_is_undated_and_yields_to_a_dated_one(load, stored):
    load("posts", f"url,공감,작성일\n{URL}1,9,3분 전\n")
    assert stored(fact_posts, "observed_at posted_at") == [(None, None)]
    assert load("posts", f"url,공감\n{URL}1,2\n", "export 2020-01-31.csv").updated == 1
    assert stored(fact_posts, "like_count") == [(2,)]


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("스크래치 북2021-07-26_.csv", {}, [("스크래치북",)]),
        ("블로그 글 목록.csv", {}, []),
        ("blogger_posts.csv", {}, []),
        ("스크래치 북.csv", {"product": "칼림바"}, [("칼림바",)]),
    ],
)
def test_the_product_may_be_only_in_the_files_name(load, stored, name, options, expected):
    load("posts", f"Title,Post URL\n제목,{URL}1\n", name, **options)
    assert stored(fact_search_hits, "product_key") == expected


def test_bad_rows_are_listed_without_contact_details_and_stop_nothing(cli, tmp_path):
    rows = [
        ["url", "공감"],
        [f"{URL}1", "3"],
        ["kim@example.com", "1"],
        ["010-1234-5678 김", "2"],
        [f"{URL}3", "010-1234-5678"],
    ]
    (path := tmp_path / "posts.csv").write_text(delimited(rows))
    [report] = cli("import", "posts", path, "--format", "jsonl").rows
    assert (report["read"], report["added"], report["rejected"]) == (4, 2, 2)
    with open(report["rejected_file"], encoding="utf-8-sig") as stream:  # noqa: PTH123
        listed = list(csv.DictReader(stream))
    assert [row["row"] for row in listed] == ["3", "4"] and report["notes"][-1].startswith("공감:")
    assert "kim@" not in str(listed) and "1234-5678" not in str([listed, report])


def test_a_refused_file_fails_the_command_but_not_the_other_files(cli, tmp_path, stored):
    (path := tmp_path / "posts.csv").write_text(delimited(POSTS))
    ran = cli("import", "posts", tmp_path / "missing.csv", path)
    assert (ran.code, len(stored(fact_posts, "log_no"))) == (1, 2)
    assert "missing.csv: There is no such file" in ran.err
    assert "ipsomun product merge '캡슐세제 내돈내산' --into '캡슐 세제'" in ran.err


def test_each_file_of_an_archive_has_its_own_report_and_product(workspace, tmp_path, stored):
    files = {
        f"폴더/{name}.csv": f"제목,링크\n글,{URL}{number}\n" for number, name in enumerate(("우산", "타이머"))
    }
    (path := tmp_path / "all.zip").write_bytes(zipped(files))
    assert [report.added for report in import_files(workspace, "posts", [path])] == [1, 1]
    assert stored(fact_search_hits, "product_key") == [("우산",), ("타이머",)]


def test_a_rounded_post_number_is_rejected_unless_the_address_has_it(load):
    assert "rounded" in english(load("posts", "blog_id,log_no\nmadeup,2.2E+11\n").rejections[0].reason)
    assert load("posts", f"blog_id,log_no,url\nmadeup,2.2E+11,{URL}1\n").added == 1


def test_comments_in_a_cell_and_in_rows_are_the_same_comments(load, stored):
    table = [
        ["Post URL", "Comment detail"],
        [f"{URL}1", "['잘 봤어요', \"It's, good\", '잘 봤어요']"],
        [f"{URL}2", "0"],
    ]
    load("posts", delimited(table))
    assert stored(fact_comments, "position text") == [(0, "잘 봤어요"), (1, "It's, good"), (2, "잘 봤어요")]
    assert load("comments", f"url,position,댓글\n{URL}1,0,잘 봤어요\n{URL}1,2,잘 봤어요\n").unchanged == 2


def test_a_repeated_comment_is_kept_however_far_apart_its_rows_stand(load, monkeypatch):
    monkeypatch.setattr("crawlers.files.kinds.reading.BATCH_RECORDS", 2)
    content = "url,text\n" + "".join(f"{URL}{number % 3},감사합니다\n" for number in range(9))
    assert (load("comments", content).added, load("comments", content).unchanged) == (9, 9)


def test_a_file_of_another_kind_is_refused_before_it_overwrites_anything(load):
    assert "import comments" in english(load("posts", f"url,text\n{URL}1,하나\n{URL}1,둘\n{URL}1,셋\n").error)
    assert "import posts" in english(load("products", delimited(POSTS)).error)


def test_product_sheets_add_up_and_watch_nothing(load, stored):
    load("products", "\ufeff,kids,art,비고\n펀치 니들,1,,인기\n합계,1,0,\n")
    report = load("products", "keyword,is_it\n펀치니들,0\n펀치 니들,1\n")
    assert (report.updated, report.rejected) == (1, 1)
    assert stored(products, "product_key is_it is_watched") == [("펀치니들", False, False)]
    assert stored(products, "product_key properties")[0][1] == {"kids": 1, "art": 0}


def test_a_saved_post_is_imported_undated_under_its_product(load, stored):
    world = World(1, 1, 0, None)
    post = world.posts[0]
    page = post_page(world.blogs[post.blog_id], post, is_mobile=True)
    assert load("posts", page, "saved.html", product="우산").added == 1
    assert stored(fact_posts, "log_no title observed_at") == [(post.log_no, post.title, None)]
    assert stored(fact_search_hits, "product_key") == [("우산",)]
    assert "import posts" in english(load("reviews", page, "saved.html").error)


@pytest.mark.corpus
def test_the_corpus_files_of_posts_have_every_row_accounted_for(workspace, corpus):
    paths = [*sorted((corpus / "files" / "posts").iterdir()), corpus / "blog" / "campaign_posts.csv.gz"]
    reports = import_files(workspace, "posts", paths)
    assert [(r.read, r.rejected, r.error) for r in reports] == [(n, 0, None) for n in (0, 10, 252, 58, 69)]
