"""A later file of a post's comments says which have left the site."""

import pytest

from ipsomun.collecting.undo import undo_import
from ipsomun.warehouse.tables.blog_views import comments

URL = "https://blog.naver.com/madeup/223000000001"


def numbered(day, *texts, first=1):
    rows = [f"{URL},{place},{text},{day}" for place, text in enumerate(texts, first)]
    return "\n".join(["url,position,text,crawl_date", *rows])


def timed(day, **written):
    rows = [f"{URL},{text},{at},{day}" for text, at in written.items()]
    return "\n".join(["url,text,written_at,crawl_date", *rows])


@pytest.fixture
def standing(stored):
    return lambda: "".join(text for (text,) in stored(comments, "text"))


@pytest.mark.parametrize("order", [1, -1])
def test_the_later_file_decides_in_either_order(database, load, standing, order):
    for content in [numbered("2024-05-01", "a", "b", "c"), numbered("2024-05-08", "x", "c")][::order]:
        load("comments", content)
    assert standing() == "cx"


def test_undoing_the_later_file_brings_them_back(workspace, load, standing):
    load("comments", numbered("2024-05-01", "a", "b"))
    later = load("comments", numbered("2024-05-08", "b"))
    assert (standing(), later.added) == ("b", 0)
    undo_import(workspace, later.import_id)
    assert standing() == "ab"


def test_a_file_of_only_the_new_comments_deletes_none(load, standing):
    load("comments", numbered("2024-05-01", "a", "b"))
    load("comments", numbered("2024-05-08", "c", first=3))
    load("comments", timed("2024-05-15", d="2024-05-12"))
    load("comments", numbered("", "e"))
    assert standing().startswith("abcd")


def test_dates_of_writing_show_that_a_file_reaches_back(load, standing):
    load("comments", timed("2024-05-01", a="2024-04-01", b="2024-04-02"))
    load("comments", timed("2024-05-08", b="2024-04-02", c="2024-05-05"))
    assert standing() == "bc"


def test_bare_texts_are_whole_only_if_the_post_counts_no_more(database, load, standing):
    load("comments", numbered("2024-05-01", "a", "b"))
    load("comments", f"url,text,crawl_date\n{URL},b,2024-05-08")
    assert standing() == "ab"
    load("posts", f"url,title,comment_count,crawl_date\n{URL},우산,1,2024-05-08")
    assert standing() == "b"


def test_comments_in_a_posts_cell(load, standing):
    for day, cell in (("2024-05-01", "['a', 'b']"), ("2024-05-08", "['x']")):
        load("posts", f'url,title,Comment detail,crawl_date\n{URL},우산,"{cell}",{day}')
    assert standing() == "x"


def test_undated_wordings_by_one_writer_at_one_place_count_once(database, load, standing):
    for text in "ax":
        load("comments", f"url,position,author_id,text\n{URL},1,reader,{text}\n{URL},2,reader,b")
    assert standing() in ("ab", "bx")
