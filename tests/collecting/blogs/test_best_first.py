"""A search with more bloggers than requests: who is read, who is drawn, and what later nights add."""

import asyncio
from datetime import timedelta

import pytest

from crawlers.engine.hosts import Places
from crawlers.naver_blog import site as naver
from ipsomun.demo.site.search_routes import KEY, KEY_ID
from ipsomun.demo.site.server import Response
from ipsomun.warehouse.tables.blog import fact_images, fact_search_hits
from ipsomun.warehouse.tables.crawls import crawl_progress
from tests.collecting.blogs.rig import POST_PAGE, PRODUCT

BLOGGERS = 150
API_KEY = {"naver_hub_key_id": KEY_ID, "naver_hub_key": KEY}


def crowded(rig, **settings):
    """Each blogger has more readers than the last, and the search shows the least read first."""
    crawl = (
        rig(bloggers=0, robots="real").watch().set(**{"product_requests": 200, "first_posts": 0} | settings)
    )
    site, posts = crawl.site, []
    for number in range(BLOGGERS):
        blog = site.add_blogger(f"blog{number:03}", posts=0)
        blog.daily_visitors = round(20 * 1.04**number)
        at = site.now - timedelta(days=30)
        post = site.add_post(
            blog.blog_id, title=f"{PRODUCT} 후기", text=f"{PRODUCT} {number}", photos=1, posted_at=at
        )
        post.likes, post.comments = round(2 * 1.03**number), []
        posts.append(post)
    site.search = lambda _phrase: posts
    return crawl


def read(crawl):
    return {blog_id for blog_id, _ in crawl.texts()}


def drawn(crawl):
    return {row["blog_id"] for row in crawl.rows(fact_search_hits) if row["is_drawn"]}


def best(count):
    return {f"blog{number:03}" for number in range(BLOGGERS - count, BLOGGERS)}


def test_the_best_are_read_wherever_the_search_shows_them_and_some_others_by_lot(rig):
    crawl = crowded(rig)
    assert {report.outcome for report in crawl.night().values()} <= {"finished", "hidden"}
    assert 180 <= len(crawl.site.requests) <= 200
    assert best(20) <= read(crawl) and len(read(crawl)) < BLOGGERS / 2
    assert len(drawn(crawl)) >= 5 and drawn(crawl) - best(75)
    first_ten = {f"blog{number:03}" for number in range(10)}
    assert first_ten <= read(crawl) <= first_ten | drawn(crawl) | best(60)
    pictured = {request.path.split("/")[1] for request in crawl.site.requests_to(r"pstatic.*\.png")}
    assert best(3) <= pictured < read(crawl)
    [progress] = crawl.rows(crawl_progress)
    assert (progress["state"], progress["is_first"]) == ("finished", False)
    assert (progress["found_count"], progress["read_count"]) == (BLOGGERS, len(read(crawl)))


def test_without_counts_a_blogs_list_decides_whether_its_post_is_read(rig):
    crawl = crowded(rig, product_requests=400, random_share=0, **API_KEY)
    assert naver.MOBILE_SEARCH not in crawl.night()
    listed = {request.path.split("/")[3] for request in crawl.site.requests_to("post-list")}
    assert best(15) <= read(crawl) < listed
    assert len((listed - read(crawl)) - best(60)) >= 20


def test_a_quiet_night_is_cheap_and_later_nights_read_the_rest(rig):
    crawl = crowded(rig, product_requests=300)
    crawl.night()
    first_night, first_read = len(crawl.site.requests), read(crawl)
    assert len(crawl.site.requests_to("api/search")) == 6

    crawl.site.advance_day()
    crawl.night()
    assert len(crawl.site.requests_to("api/search")) == 4
    assert len(crawl.site.requests) <= first_night / 10
    assert not any(request.path.split("/")[1] in first_read for request in crawl.site.requests_to(POST_PAGE))

    # Long after the images of a failed crawl would have been given up.
    for _ in range(20):
        crawl.site.advance_day()
    crawl.set(deepening_share=5).night()
    assert len(crawl.site.requests_to("api/search")) == 6
    assert len(read(crawl)) == len(crawl.rows(fact_images)) == BLOGGERS


def test_a_crawl_that_was_cut_short_has_its_whole_share_again(rig):
    crawl = crowded(rig, request_budget=40)
    crawl.night()
    assert [(row["state"], row["is_first"]) for row in crawl.rows(crawl_progress)] == [("cut_short", True)]
    crawl.set(request_budget=1000).night()
    assert best(25) <= read(crawl)
    assert [(row["state"], row["is_first"]) for row in crawl.rows(crawl_progress)] == [("finished", False)]


@pytest.mark.parametrize("status", [403, 503])
def test_a_night_that_is_turned_away_blames_no_source_that_it_never_asked(rig, status):
    crawl = crowded(rig, product_requests=60, retries=0, search_routes=["mobile"])
    crawl.night()
    crawl.site.advance_day()
    crawl.site.add_fault("", Response("", status))
    assert list(crawl.night()) == [naver.MOBILE_SEARCH]


def test_two_products_that_find_the_same_blogs_ask_for_nothing_twice(rig):
    crawl = crowded(rig).watch("마우스")
    crawl.night()
    urls = [request.url for request in crawl.site.requests]
    assert len(set(urls)) == len(urls) > 300


def test_one_host_works_while_another_is_waited_for(rig):
    crawl = crowded(rig, delay_seconds=0.01, product_requests=100)
    crawl.site.add_fault("NVisitor", delay_seconds=0.1)
    crawl.night()
    pages = [request.at for request in crawl.site.requests_to(r"^m\.blog")]
    counters = [request.at for request in crawl.site.requests_to("NVisitor")]
    assert any(began < at < began + 0.1 for began in counters for at in pages)


@pytest.mark.parametrize(("priorities", "order"), [((0, 5, 9), [2, 1, 0]), ((1, 1, 1), [0, 1, 2])])
def test_a_host_takes_the_highest_priority_and_then_the_oldest(priorities, order):
    async def admitted():
        places, taken = Places(1), []

        async def ask(number):
            await places.acquire(priorities[number])
            taken.append(number)
            places.release()

        await places.acquire(0)
        asking = asyncio.gather(*map(ask, range(3)))
        await asyncio.sleep(0)
        places.release()
        await asking
        return taken

    assert asyncio.run(admitted()) == order
