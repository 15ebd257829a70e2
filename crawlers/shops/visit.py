"""Reading one listing's reviews page by page, and being honest about where they stopped."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import count
from typing import TYPE_CHECKING

from crawlers.engine.replies import Reply, Site, Steps, Unread
from crawlers.notes import Note
from crawlers.records.crawl import Outcome
from crawlers.records.shop import Bookmark, Listing, Review
from crawlers.shops.addresses import ShopAddress
from crawlers.shops.reading import Page

if TYPE_CHECKING:
    from crawlers.engine.readings import Harvest, Reading

OPEN = "open"
SHORTFALL = 0.05
"""The share of its stated total that a shop may withhold before the end of its pages counts as a cap."""

Fetch = Callable[[int], Steps[Page]]
"""Given a page's number, from 1."""


@dataclass(frozen=True)
class Errand:
    address: ShopAddress
    stars: int | None
    most_reviews: int
    bookmark: Bookmark | None


@dataclass(frozen=True)
class Shop:
    site: Site
    parse_saved: Callable[[Reply], Page | None]
    """None for a reply that is not this shop's."""
    read_product: Callable[["Visit"], Steps[None]]
    read_reviews: Callable[["Visit"], Steps[None]]
    needs_product: bool = True
    """Without the product's page, its reviews cannot be asked for."""


@dataclass
class Visit:
    errand: Errand
    reading: "Reading" = field(init=False)
    product: Page = field(default_factory=Page)
    _kept: set[str] = field(default_factory=set)
    _known: int = 0
    """Reviews that are read again on the way to the rest, and so do not count against the limit."""

    def item(self, reviews: list[Review], *beside: Listing | Bookmark | None) -> "Harvest":
        wanted = [
            replace(review, listing_id=review.listing_id or self.errand.address.listing_id)
            for review in reviews
            if review.review_id not in self._kept and self.errand.stars in (None, review.rating)
        ]
        self._kept.update(review.review_id for review in wanted)
        return self.reading.item(wanted, [record for record in beside if record])

    def product_item(self, page: Page) -> "Harvest":
        self.product = page
        return self.reading.item([page.listing] if page.listing else [])

    def sweep(self, fetch: Fetch) -> Steps[None]:
        """Read every page of a list that is in no useful order."""
        seen: set[str] = set()
        for number in count(1):
            page = yield from fetch(number)
            yield self.item(_unseen(page, number, seen))
            if self._has_ended(page, len(seen), _ending(page, len(seen))):
                return

    def walk(self, fetch: Fetch, page_size: int | None) -> Steps[None]:
        """Read a list that starts with the newest: down to the bookmark, then what lies below its run.

        `page_size` is None where pages can only be read in turn.
        """
        unmet = self.errand.bookmark
        seen: set[str] = set()
        top: Review | None = None
        number, place = 1, 0
        while True:
            page = yield from fetch(number)
            reviews = _unseen(page, number, seen)
            top = top or next(iter(reviews), None)
            start = (number - 1) * page_size if page_size and page.reviews else place
            place, number = start + len(page.reviews), number + 1
            ending, run = _ending(page, place), place
            if unmet and (offset := _offset_of(unmet, page.reviews)) is not None:
                run = max(place, start + offset + unmet.read_count)
                self._known = min(unmet.read_count, 3 * page_size) if page_size else unmet.read_count
                if unmet.ending == Outcome.FINISHED or (unmet.ending == Outcome.CAPPED and not page_size):
                    ending = ending or unmet.ending
                elif page_size:  # One page is read again, in case deleted reviews have moved the rest up.
                    number = max(number, run // page_size)
                    place = run if number > place // page_size + 1 else place
                unmet = None
            # The bookmark moves once the new reviews join its run, so a broken crawl leaves no gap.
            # If they are too many to join in one crawl, a new run starts.
            yield self.item(reviews)
            if top and (ending or not unmet or self.is_full):
                yield self.item([], self._bookmark(top, run, ending))
            if self._has_ended(page, run, ending):
                return

    def _has_ended(self, page: Page, place: int, ending: str | None) -> bool:
        """Raises for any end but the true one."""
        if ending == Outcome.FINISHED:
            return True
        if page.is_cut_short:
            outcome = Outcome.CAPPED if ending else Outcome.SIGN_IN_WANTED
            raise Unread(outcome, Note("collecting.shop.sign_in_after", reviews=place))
        if ending and not page.total:
            raise Unread(Outcome.CAPPED, Note("collecting.shop.no_more_pages", reviews=place))
        if ending:
            raise Unread(Outcome.CAPPED, Note("collecting.shop.pages_end", reviews=place, total=page.total))
        if self.is_full:
            raise Unread(Outcome.CAPPED, Note("collecting.shop.limit", most=self.errand.most_reviews))
        return False

    @property
    def is_full(self) -> bool:
        return len(self._kept) - self._known >= self.errand.most_reviews

    def _bookmark(self, top: Review, read_count: int, ending: str | None) -> Bookmark:
        return Bookmark(
            shop=self.errand.address.shop,
            listing_id=self.errand.address.listing_id,
            stars=self.errand.stars or 0,
            newest_id=top.review_id,
            newest_at=top.written_at,
            read_count=read_count,
            ending=str(ending or OPEN),
            observed_at=top.observed_at,
        )


def _unseen(page: Page, number: int, seen: set[str]) -> list[Review]:
    reviews = [review for review in page.reviews if review.review_id not in seen]
    if page.reviews and not reviews:
        raise Unread(Outcome.CAPPED, Note("collecting.shop.repeated", page=number, reviews=len(seen)))
    seen.update(review.review_id for review in reviews)
    return reviews


def _offset_of(bookmark: Bookmark, reviews: list[Review]) -> int | None:
    """Where on this page the bookmark's run begins. Dates decide if its first review has been deleted."""
    dates = [review.written_at for review in reviews if review.written_at]
    if dates != sorted(dates, reverse=True):
        return None
    for place, review in enumerate(reviews):
        is_older = review.written_at and bookmark.newest_at and review.written_at < bookmark.newest_at
        if review.review_id == bookmark.newest_id or is_older:
            return place
    return None


def _ending(page: Page, place: int) -> str | None:
    """None while pages remain."""
    if page.is_cut_short:
        return Outcome.CAPPED if place else None
    if page.reviews and page.has_next is not False:
        return None
    return Outcome.CAPPED if place < (page.total or 0) * (1 - SHORTFALL) else Outcome.FINISHED
