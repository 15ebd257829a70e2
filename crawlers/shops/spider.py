"""The spider of every shop. What differs between them is in each shop's own module."""

from collections.abc import Awaitable, Callable
from typing import Any

from crawlers.engine.process import Job
from crawlers.engine.replies import Unread, understanding
from crawlers.engine.spider import PoliteSpider
from crawlers.shops.saved import SHOPS
from crawlers.shops.visit import Errand, Visit


class ShopSpider(PoliteSpider):
    """Its plan is a list of errands, all in one shop."""

    def __init__(self, job: Job, send: Callable[[Any], None]) -> None:
        self.shop = SHOPS[job.plan[0].address.shop]
        self.site = self.shop.site  # type: ignore[misc]
        super().__init__(job, send)

    async def follow(self, plan: list[Errand]) -> None:
        visits = [Visit(errand) for errand in plan]
        # All product pages come first, as a sign-in wall on one list of reviews ends the shop's crawl.
        firsts: dict[str, tuple[Visit, Unread | None]] = {}
        for visit in visits:
            if (url := visit.errand.address.url) not in firsts:
                firsts[url] = visit, await self._read("products", visit, self.shop.read_product)
        for visit in visits:
            first, unread = firsts[visit.errand.address.url]
            visit.product = first.product
            await self._read(
                "reviews", visit, self.shop.read_reviews, unread if self.shop.needs_product else None
            )

    async def _read(
        self,
        part: str,
        visit: Visit,
        read: Callable[[Visit], Awaitable[None]],
        hindrance: Unread | None = None,
    ) -> Unread | None:
        with (
            self.reading(f"{self.site.name} {part}", visit.errand.address.url) as visit.reading,
            understanding(),
        ):
            if hindrance:
                raise hindrance.again()
            await read(visit)
        return visit.reading.unread
