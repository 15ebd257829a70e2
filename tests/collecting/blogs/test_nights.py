"""What a crawl of Naver Blog stores, and what later nights ask for."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import psutil

from crawlers.naver_blog import site as naver
from ipsomun.collecting import crawl_plans
from ipsomun.collecting.crawl_blogs import crawl_posts
from ipsomun.collecting.kept_pages import reparse_kept_pages
from ipsomun.demo.site import pictures
from ipsomun.demo.site.server import json_response
from ipsomun.demo.site.writing import PracticeComment
from ipsomun.operations.forget import forget
from ipsomun.warehouse.tables.blog import (
    fact_bloggers,
    fact_comments,
    fact_images,
    fact_search_hits,
    fact_visitors,
    image_files,
)
from ipsomun.warehouse.tables.blog_views import comments as comments_view
from ipsomun.warehouse.tables.crawls import kept_pages
from tests.collecting.blogs.rig import BLOG, POST_PAGE, PRODUCT, wait_until
from tests.refusals import english


def test_a_night_stores_what_the_site_shows_and_the_next_asks_a_tenth(rig, database):
    crawl = rig(bloggers=12, hidden_counters=0.4).watch("마우스", search_phrases=["선크림"])
    site = crawl.site
    assert {report.outcome for report in crawl.night().values()} == {"finished"}
    first_night = len(site.requests)
    assert len({request.url for request in site.requests}) == first_night

    found = {(post.blog_id, post.log_no): post for post in site.search("마우스") + site.search("선크림")}
    assert {(row["blog_id"], row["log_no"]) for row in crawl.rows(fact_search_hits)} == found.keys()
    stored, comments = crawl.posts(), crawl.rows(fact_comments)
    for key, post in found.items():
        row = stored[key]
        assert (row["title"], row["text"], row["posted_at"]) == (post.title, post.text, post.posted_at)
        assert (row["like_count"], row["comment_count"]) == (post.likes, len(post.comments))
        read = sorted(
            (c for c in comments if (c["blog_id"], c["log_no"]) == key), key=lambda c: c["position"]
        )
        assert [(c["text"], c["is_owner"], c["is_reply"]) for c in read] == [
            (c.text, c.author_id == post.blog_id, c.is_reply) for c in post.comments if not c.is_secret
        ]
    banners = {pictures.banner(b.value) for post in found.values() for b in post.blocks if b.kind == "banner"}
    assert banners
    assert banners <= {row["content"] for row in crawl.rows(image_files)}
    assert not site.requests_to("revu|blur")

    readings, bloggers = crawl.rows(fact_visitors), crawl.rows(fact_bloggers)
    assert {row["is_counter_hidden"] for row in bloggers} == {True, False}
    for row in bloggers:
        blog = site.blogs[row["blog_id"]]
        days = {each["day"]: each["visitors"] for each in readings if each["blog_id"] == blog.blog_id}
        assert row["is_counter_hidden"] == blog.is_counter_hidden
        assert row["neighbor_count"] > 0
        assert len(days) == (0 if blog.is_counter_hidden else 4)
        assert all(day < site.now.date() and count == site.visitors(blog, day) for day, count in days.items())

    site.advance_day()
    crawl.night()
    assert len(site.requests) <= first_night / 10


def test_later_nights_fetch_what_is_new_or_still_changing(rig):
    crawl = rig().watch()
    site, old = crawl.site, crawl.site.search(PRODUCT)[0]
    for post in site.posts:
        post.posted_at -= timedelta(days=10)
    young = site.add_post(BLOG, product=PRODUCT)
    crawl.night()
    site.advance_day()
    site.advance_day()
    new = site.add_post(old.blog_id, product=PRODUCT)
    site.edit_post(BLOG, young.log_no, text="선크림 글을 고쳤습니다.")
    old.comments += [PracticeComment("reader", f"늦은 댓글 {number}") for number in range(130)]
    crawl.night()
    assert {request.path for request in site.requests_to(POST_PAGE)} == {
        f"/{post.blog_id}/{post.log_no}" for post in (young, new)
    }
    assert crawl.texts()[BLOG, young.log_no] == "선크림 글을 고쳤습니다."
    assert sum(row["text"].startswith("늦은 댓글") for row in crawl.rows(fact_comments)) == 130


def test_a_deleted_comment_stops_counting_and_an_edited_one_counts_once(rig, database):
    crawl = rig().watch()
    post = crawl.site.search(PRODUCT)[0]

    def standing_after(*texts):
        post.comments[:] = [PracticeComment("reader", text) for text in texts]
        crawl.night()
        crawl.site.advance_day()
        here = (comments_view.c.blog_id == post.blog_id) & (comments_view.c.log_no == post.log_no)
        return [row["text"] for row in crawl.workspace.warehouse.rows(comments_view.select().where(here))]

    assert len(standing_after("하나", "둘", "셋")) == 3
    assert sorted(standing_after("고친 둘", "셋")) == ["고친 둘", "셋"]
    assert standing_after() == []


def test_leaders_are_deepened_within_a_share_of_the_requests_and_visited_without_gaps(rig, monkeypatch):
    crawl = rig(bloggers=12, hidden_counters=0).watch()
    site = crawl.site
    site.add_blogger("leader", posts=25, product=PRODUCT)
    crawl.night()
    first_night, before = len(site.requests), len(crawl.texts())
    plan_product = crawl_plans._plan_product

    def with_a_leader(*arguments):
        plan = plan_product(*arguments)
        plan.leaders = ["leader"]
        return plan

    monkeypatch.setattr(crawl_plans, "_plan_product", with_a_leader)
    site.advance_day()
    crawl.night()
    assert len(site.requests) <= first_night / 10
    assert len(crawl.texts()) > before

    for _ in range(3):
        site.advance_day()
    crawl.set(deepening_share=1).night()
    latest = sorted(site.blogs["leader"].posts)[-20:]
    assert {("leader", log_no) for log_no in latest} <= crawl.texts().keys()
    days = [row["day"] for row in crawl.rows(fact_visitors) if row["blog_id"] == "leader"]
    assert days == [days[0] + timedelta(number) for number in range(8)]
    assert len(site.requests_to("NVisitor")) == 1


def test_every_post_of_a_blogger_is_read_and_a_repeated_page_ends_the_list(rig):
    crawl = rig()
    blog = crawl.site.add_blogger("Busy-1".lower(), posts=0)
    for number in range(65):
        crawl.site.add_post(blog.blog_id, text=f"글 {number}", photos=0).comments = []
    stuck = json_response(
        {"isSuccess": True, "result": {"items": [{"logNo": n} for n in sorted(blog.posts)[-30:]]}}
    )
    crawl.site.add_fault("post-list", stuck, times=2)
    report = crawl.blogger("https://m.blog.naver.com/PostList.naver?blogId=Busy-1")[naver.POST_LISTS]
    assert (report.outcome, report.request_count) == ("capped", 2)
    assert "repeated" in english(report.detail)
    assert crawl.blogger("busy-1")[naver.POST_LISTS].outcome == "finished"
    assert crawl.texts() == crawl.true_texts("busy-1")


def test_deleted_and_private_posts_served_with_200_keep_their_text(rig):
    crawl = rig()
    crawl.blogger()
    texts = crawl.texts()
    gone, private, edited, *_ = texts
    crawl.site.delete_post(*gone)
    crawl.site.delete_post(*private, only_hide=True)
    crawl.site.edit_post(*edited, text="짧음")
    crawl.site.advance_day()
    reports = crawl_posts(crawl.workspace, [gone, private, edited], now=crawl.site.now)
    assert [crawl.posts()[key]["state"] for key in (gone, private, edited)] == ["gone", "private", "live"]
    assert crawl.texts() == texts | {edited: "짧음"}
    (report,) = (report for report in reports if report.source == naver.POSTS)
    assert "1 of 3 gone" in english(report.detail)
    assert "1 of 3 hidden" in english(report.detail)
    assert crawl.rows(kept_pages) == []


def test_a_forgotten_blogger_is_never_asked_for(rig):
    crawl = rig().watch()
    person = crawl.site.search(PRODUCT)[0].blog_id
    forget(crawl.workspace, person)
    crawl.night()
    assert crawl.texts()
    assert not crawl.site.requests_to(person)


def test_a_new_layout_is_kept_reported_and_read_later_without_a_request(rig, monkeypatch):
    crawl = rig()
    post = next(post for post in crawl.site.blogs[BLOG].posts.values() if post.editor == 4)
    crawl.site.add_fault(f"{post.log_no}$", rewrite=lambda page: page.replace("se-main-container", "se-next"))
    assert crawl.blogger()[naver.POSTS].outcome == "not_understood"
    assert "parse --kept" in english(crawl.health()[naver.POSTS]["remedy"])
    assert [page.outcome for page in reparse_kept_pages(crawl.workspace)] == ["not_understood"]

    crawl.site.requests.clear()
    monkeypatch.setattr(
        "crawlers.naver_blog.post_page._find_body", lambda page: (page.css_first(".se-next"), False)
    )
    assert [page.outcome for page in reparse_kept_pages(crawl.workspace)] == ["finished"]
    assert crawl.texts() == crawl.true_texts()
    assert crawl.rows(kept_pages) == crawl.site.requests == []


def test_a_sudden_fall_in_a_fill_rate_shows_in_status(rig, cli):
    crawl = rig()
    for blog_id in ("before", "after"):
        crawl.site.add_blogger(blog_id, posts=12)
    crawl.blogger("before")
    assert all(row["is_ok"] for row in crawl.health().values())
    crawl.site.advance_day()
    crawl.site.add_fault(POST_PAGE, rewrite=lambda page: page.replace("commentCount", "replies"))
    crawl.blogger("after")
    (row,) = (row for row in cli("status", "--format", "jsonl").rows if row["item"] == naver.POSTS)
    assert (row["state"], row["is_alarm"]) == ("fill_rate_fell", True)
    assert "number of comments 100% to 0%" in row["detail"]


def test_a_killed_crawl_leaves_no_process_and_resumes(rig):
    crawl = rig(bloggers=8).watch()
    crawl.site.add_fault(POST_PAGE, delay_seconds=600, after=5)
    command = subprocess.Popen([sys.executable, "-m", "ipsomun", "crawl", "blogs"], stderr=subprocess.DEVNULL)
    try:
        wait_until(lambda: len(crawl.texts()) == 5)
        children = psutil.Process(command.pid).children()
    finally:
        command.kill()
        command.wait()
    assert children
    wait_until(lambda: not any(child.is_running() and child.status() != "zombie" for child in children))

    crawl.site.faults.clear()
    kept = crawl.texts()
    crawl.night()
    assert not any(crawl.site.requests_to(f"/{blog_id}/{log_no}$") for blog_id, log_no in kept)
    assert {(post.blog_id, post.log_no) for post in crawl.site.search(PRODUCT)} <= crawl.texts().keys()
    wanted = {image["url"] for row in crawl.posts().values() for image in row["images"] or ()}
    assert {row["url"] for row in crawl.rows(fact_images)} == set(filter(naver.is_own_image, wanted))


def test_a_crawl_whose_own_process_dies_is_reported_as_failed(rig):
    crawl = rig()
    crawl.site.add_fault(POST_PAGE, delay_seconds=600, after=1)
    with ThreadPoolExecutor() as pool:
        reports = pool.submit(crawl.blogger)
        wait_until(crawl.texts)
        (child,) = (each for each in psutil.Process().children() if "crawlers.engine.child" in each.cmdline())
        child.kill()
    assert reports.result()[naver.POSTS].outcome == "failed"
    assert "ended early" in english(crawl.health()[naver.POSTS]["detail"])
