"""Whose a post in the results is: ours, a rival's, or of no known brand."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple

import sqlalchemy as sa

from ipsomun.market.brands.ours import brands_of_ours
from ipsomun.market.positions.readings import PostKey
from ipsomun.market.positions.tracks import HiredPost
from ipsomun.warehouse.products import StoredProduct
from ipsomun.warehouse.tables.market.brands import brand_links
from scoring.notes import Note

Side = Literal["ours", "rival", "branded", "unknown"]
"""A post is only `branded` until somebody says which brand is ours."""


class Holder(NamedTuple):
    side: Side
    brand: str | None = None
    """Ours are counted together, under all their names."""

    @property
    def key(self) -> str:
        return self.side if self._is_a_side else f"{self.side}:{self.brand}"

    @property
    def text(self) -> Note:
        return (
            Note(f"positions.side.{self.side}") if self._is_a_side else Note("common.text", text=self.brand)
        )

    @property
    def _is_a_side(self) -> bool:
        return self.side in ("ours", "unknown")


@dataclass(frozen=True)
class Holders:
    hired: dict[PostKey, str]
    """With the campaign that hired each."""
    our_brands: list[str]

    @property
    def knows_ours(self) -> bool:
        """Otherwise our share is unknown, not zero."""
        return bool(self.hired or self.our_brands)

    @property
    def other_side(self) -> Side:
        return "rival" if self.our_brands else "branded"

    @property
    def sides(self) -> tuple[Side, Side, Side]:
        return "ours", self.other_side, "unknown"

    def of_posts(self, connection: sa.Connection, keys: Collection[PostKey]) -> dict[PostKey, Holder]:
        link = brand_links.c
        query = sa.select(link.blog_id, link.log_no, link.brand).where(
            link.is_main,
            link.blog_id.in_({key[0] for key in keys}),
            link.log_no.in_({key[1] for key in keys}),
        )
        brands = {(blog_id, log_no): brand for blog_id, log_no, brand in connection.execute(query)}
        return {key: self._holder(key, brands.get(key)) for key in keys}

    def _holder(self, key: PostKey, brand: str | None) -> Holder:
        if key in self.hired or brand in self.our_brands:
            return Holder("ours", ", ".join(self.our_brands) or None)
        return Holder(self.other_side, brand) if brand else Holder("unknown")


def read_holders(connection: sa.Connection, product: StoredProduct, hired: list[HiredPost]) -> Holders:
    ours = sorted(brands_of_ours(connection, product["product_key"]))
    return Holders({post.key: post.campaign for post in hired}, ours)
