"""Nights of crawling one list, with no server: whatever breaks, in the end nothing is missing."""

from contextlib import suppress
from datetime import datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from crawlers.engine.replies import Unread
from crawlers.korean_time import SEOUL
from crawlers.notes import Note
from crawlers.records.crawl import Outcome
from crawlers.records.shop import Bookmark, Review
from crawlers.shops.addresses import parse_shop_address
from crawlers.shops.reading import Page
from crawlers.shops.visit import Errand, Visit

SIZE = 5
NIGHTS = st.lists(st.tuples(st.integers(0, 30), st.integers(0, 8), st.integers(1, 40)), max_size=6)


class Listing:
    def __init__(self, page_size):
        self.page_size, self.reviews, self.stored, self.bookmark = page_size, [], set(), None

    def add(self, count):
        for number in range(len(self.reviews), len(self.reviews) + count):
            day = datetime(2025, 1, 1, tzinfo=SEOUL) + timedelta(days=number // 7)
            self.reviews.insert(0, Review(shop="coupang", review_id=str(number), rating=5, written_at=day))

    def item(self, records, beside=()):
        self.stored |= {record.review_id for record in records}
        self.bookmark = next((each for each in beside if isinstance(each, Bookmark)), self.bookmark)

    def crawl(self, pages_before_block=1_000, most=1_000):
        self.asked = []

        def fetch(number):
            yield "a request"
            if len(self.asked) == pages_before_block:
                raise Unread(Outcome.BLOCKED, Note("collecting.coupang.blocked"))
            self.asked.append(number)
            return Page(self.reviews[(number - 1) * SIZE : number * SIZE], total=len(self.reviews))

        visit = Visit(Errand(parse_shop_address("coupang.com/vp/products/1"), None, most, self.bookmark))
        visit.reading = self
        list(visit.walk(fetch, self.page_size))


@given(NIGHTS, st.sampled_from([SIZE, None]))
def test_broken_and_limited_crawls_leave_no_gap(nights, page_size):
    listing = Listing(page_size)
    for new, pages, most in nights:
        listing.add(new)
        with suppress(Unread):
            listing.crawl(pages, most)
    listing.crawl()
    assert listing.stored == {review.review_id for review in listing.reviews}
    listing.crawl()
    assert listing.asked == [1]


@given(st.integers(1, 12), st.sampled_from([SIZE, None]))
def test_a_small_limit_still_reaches_the_end_over_some_nights(most, page_size):
    listing = Listing(page_size)
    listing.add(43)
    for _ in range(10):
        with suppress(Unread):
            listing.crawl(most=most)
    assert len(listing.stored) == 43
