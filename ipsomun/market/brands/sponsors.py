"""The brands that bloggers were paid to write about."""

from itertools import islice

import sqlalchemy as sa

from ipsomun.market.brands.posts import paid_posts_of
from ipsomun.market.brands.voice import Tally, grouped
from ipsomun.workspace import Workspace
from scoring.notes import Note

MOST_LISTED, MOST_NOTED = 10, 4


class Sponsors(Tally):
    """One blogger's paid posts."""

    @property
    def brands(self) -> dict[str, Tally]:
        """The latest first."""
        return grouped(self.posts, lambda post: post.brand)

    @property
    def listed(self) -> list[tuple[str | None, Tally]]:
        """The latest brands, and under None all other paid posts."""
        latest = dict(islice(self.brands.items(), MOST_LISTED))
        rest = [post for post in self.posts if post.brand not in latest]
        return [*latest.items(), *([(None, Tally(rest))] if rest else [])]

    def notes(self) -> list[Note]:
        """For a campaign's vetting."""
        latest = {brand: own for brand, own in islice(self.brands.items(), MOST_NOTED) if own.last_day}
        if not latest:
            return []
        posts = [own.posts[0] for own in latest.values()]
        return [
            Note(
                "sponsors",
                brands=list(latest),
                day=str(posts[0].day),
                log_nos=[post.log_no for post in posts],
            )
        ]


def sponsors_of(connection: sa.Connection, blog_id: str) -> Sponsors:
    return Sponsors(paid_posts_of(connection, blog_id))


def blogger_sponsors(workspace: Workspace, blog_id: str) -> Sponsors:
    with workspace.warehouse.read() as connection:
        return sponsors_of(connection, blog_id)
