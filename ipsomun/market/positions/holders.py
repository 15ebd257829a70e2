"""Whose a post in the results is: ours, a rival's, or of no known brand."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

import sqlalchemy as sa

from ipsomun.market.positions.readings import PostKey
from ipsomun.market.positions.tracks import HiredPost
from ipsomun.warehouse.products import StoredProduct
from scoring.notes import Note

Side = Literal["ours", "rival", "unknown"]
SIDES: tuple[Side, ...] = get_args(Side)


class Holder(NamedTuple):
    side: Side
    brand: str | None = None
    """A rival's."""

    @property
    def key(self) -> str:
        return f"{self.side}:{self.brand}" if self.brand else self.side

    @property
    def text(self) -> Note:
        return Note("common.text", text=self.brand) if self.brand else Note(f"positions.side.{self.side}")


@dataclass(frozen=True)
class Holders:
    hired: dict[PostKey, str]
    """With the campaign that hired each."""
    our_brands: list[str]

    @property
    def knows_ours(self) -> bool:
        """Otherwise our share is unknown, not zero."""
        return bool(self.hired or self.our_brands)

    def of_posts(self, connection: sa.Connection, keys: Collection[PostKey]) -> dict[PostKey, Holder]:
        return {key: Holder("ours" if key in self.hired else "unknown") for key in keys}


def read_holders(connection: sa.Connection, product: StoredProduct, hired: list[HiredPost]) -> Holders:
    return Holders({post.key: post.campaign for post in hired}, [])
