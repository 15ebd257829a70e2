"""A product with a campaign, and made-up days of search results."""

from datetime import timedelta

from crawlers.naver_blog.site import MOBILE_SEARCH
from crawlers.records.blog import Post
from crawlers.records.search import order_records
from ipsomun.campaigns.books.members import freeze
from ipsomun.campaigns.briefs import create_campaign
from ipsomun.campaigns.choosing.applicants import choose
from ipsomun.campaigns.choosing.sheets import load_applicants
from ipsomun.campaigns.posts.claims import give_post
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.schema import now

PRODUCT, CAMPAIGN = "우산", "장마"
HIRED = ("alpha", "beta")


def ago(days):
    return now().replace(hour=0, minute=0, second=0) - timedelta(days=days)


def hire(workspace, posted_ago=20, **brief):
    """Each of `HIRED` has a post numbered 1."""
    terms = {"product": PRODUCT, "budget": 10**6, "places": 2, "starts_on": ago(30).date()} | brief
    create_campaign(workspace, CAMPAIGN, **terms)
    (sheet := workspace.home / "sheet.csv").write_text("블로그,원고료\nalpha,50000\nbeta,50000\n")
    load_applicants(workspace, CAMPAIGN, sheet)
    for blog_id in HIRED:
        choose(workspace, CAMPAIGN, blog_id, "pin")
    freeze(workspace, CAMPAIGN)
    for blog_id in HIRED:
        post = Post(blog_id=blog_id, log_no="1", title="<blink>우산", text="우산", posted_at=ago(posted_ago))
        store_records(workspace.warehouse, [post])
        give_post(workspace, CAMPAIGN, f"blog.naver.com/{blog_id}/1")


def read(workspace, days_ago, *, route=MOBILE_SEARCH, phrase=PRODUCT, depth=40, is_whole=False, **positions):
    """One day's results: each named blog's post at its position, and others' in every other place."""
    at_place = {position: blog_id for blog_id, position in positions.items()}
    others = (f"other{number}" for number in range(1, depth + 1))
    posts = [(at_place.get(place) or next(others), "1") for place in range(1, depth + 1)]
    store_records(workspace.warehouse, order_records(phrase, route, posts, ago(days_ago), is_whole=is_whole))
