import itertools
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
import sqlalchemy as sa
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from crawlers.records.blog import Blogger, Comment, Post, SearchHit, VisitorReading
from crawlers.records.product import Product
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.tables.blog_views import bloggers, comments, posts
from ipsomun.warehouse.tables.products import products
from tests.warehouse.samples import blog_records, contents, day

pytestmark = pytest.mark.usefixtures("database")
_blog_numbers = itertools.count()


def merged(workspace, *observations):
    """The post that these observations, stored one at a time, add up to."""
    blog_id = f"blog{next(_blog_numbers)}"
    for fields in observations:
        store_records(workspace.warehouse, [Post(blog_id=blog_id, log_no="1", **fields)])
    shown = sa.select(posts.c.title, posts.c.text, posts.c.like_count, posts.c.observed_at)
    [row] = workspace.warehouse.rows(shown.where(posts.c.blog_id == blog_id))
    return row


def test_newer_beats_older_and_dated_beats_undated(workspace):
    new, old, undated = (
        {"like_count": 2, "observed_at": day(2)},
        {"like_count": 5, "observed_at": day(1)},
        {"like_count": 9},
    )
    assert merged(workspace, new, old, undated)["like_count"] == 2
    assert merged(workspace, undated, old)["like_count"] == 5


def test_a_null_erases_nothing_and_does_not_make_an_old_value_new(workspace):
    first = {"like_count": 1, "observed_at": day(1)}
    blank = {"title": "제목", "observed_at": day(3)}
    between = {"like_count": 2, "observed_at": day(2)}
    assert merged(workspace, first, blank, between) == {
        "title": "제목",
        "text": None,
        "like_count": 2,
        "observed_at": day(3),
    }


def test_the_whole_text_beats_a_cut_copy_of_the_same_date(workspace):
    assert merged(workspace, {"text": "가나다라"}, {"text": "가나"})["text"] == "가나다라"


observations = st.fixed_dictionaries(
    {
        "like_count": st.none() | st.integers(0, 3),
        "title": st.sampled_from([None, "가", "나", "가나"]),
        "text": st.sampled_from([None, "", "하나", "둘둘", "셋셋셋"]),
        "observed_at": st.sampled_from([None, day(1), day(2), day(3)]),
    }
)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(seen=st.lists(observations, min_size=2, max_size=4), data=st.data())
def test_order_and_repeats_do_not_matter(workspace, seen, data):
    assert merged(workspace, *seen) == merged(workspace, *data.draw(st.permutations([*seen, seen[0]])))


def test_storing_twice_changes_nothing(workspace):
    assert set(store_records(workspace.warehouse, blog_records("kim"))) <= {"added", "updated"}
    before = contents(workspace)
    assert set(store_records(workspace.warehouse, blog_records("kim"))) == {"unchanged"}
    assert contents(workspace) == before


def test_nul_and_half_a_surrogate_pair_are_dropped(workspace):
    assert merged(workspace, {"text": "앞\x00뒤\ud83d", "title": "\x00제목"})["text"] == "앞뒤"


def test_a_comment_both_imported_and_crawled_appears_once_and_true_repeats_stay(workspace):
    place = {"blog_id": "kim", "log_no": "1"}
    imported = [Comment(**place, text="잘 보고가요", position=number) for number in (1, 2)]
    crawled = [Comment(**place, text="잘 보고\n가요", is_owner=False, observed_at=day(1)) for _ in range(2)]
    store_records(workspace.warehouse, imported)
    store_records(workspace.warehouse, crawled)
    assert [row["is_owner"] for row in workspace.warehouse.rows(sa.select(comments))] == [False, False]


def test_spacing_does_not_split_a_product_whichever_file_comes_first(workspace):
    store_records(workspace.warehouse, [Product(name="캡슐세제", is_it=False)])
    store_records(workspace.warehouse, [SearchHit(product="캡슐 세제", blog_id="kim", log_no="1")])
    store_records(workspace.warehouse, [Product(name="캡슐세제", is_it=False)])
    [product] = workspace.warehouse.rows(sa.select(products))
    assert (product["name"], product["is_it"], product["is_watched"]) == ("캡슐 세제", False, False)


def test_daily_visitors_are_the_last_week_else_a_files_figure_else_unknown(workspace):
    readings = [VisitorReading(blog_id="read", day=date(2024, 3, n), visitors=n * 10) for n in range(1, 11)]
    known = [Blogger(blog_id=name, mean_daily_visitors=5.0) for name in ("read", "filed")]
    store_records(workspace.warehouse, [*readings, *known, Blogger(blog_id="hidden", is_counter_hidden=True)])
    found = {row["blog_id"]: row["daily_visitors"] for row in workspace.warehouse.rows(sa.select(bloggers))}
    assert found == {"read": 70.0, "filed": 5.0, "hidden": None}


def test_writers_at_once_lose_nothing(workspace):
    fields = ("like_count", "image_count", "gif_count", "video_count")

    def write(field):
        for number in range(10):
            store_records(workspace.warehouse, [Post(blog_id="kim", log_no=str(number), **{field: 1})])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, fields))
    assert (
        workspace.warehouse.rows(sa.select(*(posts.c[field] for field in fields)))
        == [dict.fromkeys(fields, 1)] * 10
    )


def test_a_lock_is_held_by_one_at_a_time(workspace):
    def take():
        with workspace.warehouse.lock("crawl"):
            return "taken"

    with ThreadPoolExecutor(1) as pool:
        with workspace.warehouse.lock("crawl"):
            waiting = pool.submit(take)
            with pytest.raises(TimeoutError):
                waiting.result(0.3)
        assert waiting.result(30) == "taken"
