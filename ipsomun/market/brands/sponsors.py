"""The brands that bloggers were paid to write about."""

from collections.abc import Collection

import sqlalchemy as sa

from ipsomun.market.brands.posts import paid_posts_of
from ipsomun.market.brands.voice import Tally, grouped
from ipsomun.warehouse.bulk import KEYS_PER_QUERY, batched
from ipsomun.workspace import Workspace


class Sponsors(Tally):
    """One blogger's paid posts."""

    @property
    def brands(self) -> dict[str, Tally]:
        """The latest first."""
        return grouped(self.posts, lambda post: post.brand)

    @property
    def unnamed(self) -> Tally:
        return Tally([post for post in self.posts if not post.brand])


def sponsors_of(connection: sa.Connection, blog_ids: Collection[str]) -> dict[str, Sponsors]:
    posts = [post for batch in batched(blog_ids, KEYS_PER_QUERY) for post in paid_posts_of(connection, batch)]
    return {
        blog_id: Sponsors(own.posts) for blog_id, own in grouped(posts, lambda post: post.blog_id).items()
    }


def blogger_sponsors(workspace: Workspace, blog_id: str) -> Sponsors:
    with workspace.warehouse.read() as connection:
        return Sponsors(paid_posts_of(connection, [blog_id]))
