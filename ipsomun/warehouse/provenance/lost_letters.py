"""Excel's Korean CSV turns emoji into question marks. Such a copy must not replace or double its original."""

from typing import Any, NamedTuple

import sqlalchemy as sa

from ipsomun.warehouse.bulk import KEYS_PER_QUERY, batched
from ipsomun.warehouse.provenance.versions import FactRow
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_comments, fact_posts, fact_texts
from ipsomun.warehouse.tables.shop import fact_reviews

EXCELS_ENCODING = "cp949"


class Originals(NamedTuple):
    rows: sa.FromClause
    place: tuple[str, ...]
    """A copy has these unchanged. It is looked up by the first."""
    texts: tuple[str, ...]
    identity: tuple[str, ...] = ()
    """Made from the text, where the file has none of its own."""


_posts = (
    sa.select(*fact_posts.c["blog_id", "log_no", "title"], fact_texts.c.text)
    .outerjoin_from(fact_posts, fact_texts, fact_posts.c.text_key == fact_texts.c.text_key)
    .subquery()
)
_ORIGINALS = {
    "Post": Originals(_posts, ("blog_id", "log_no"), ("title", "text")),
    "Blogger": Originals(fact_bloggers, ("blog_id",), ("nickname", "blog_name")),
    "Comment": Originals(fact_comments, ("blog_id", "log_no"), ("text",)),
    "Review": Originals(
        fact_reviews,
        ("listing_id", "shop", "reviewer", "written_at", "rating"),
        ("title", "text"),
        ("review_id",),
    ),
}


def restore_lost_letters(connection: sa.Connection, kind: str, rows: list[FactRow]) -> None:
    """Give each text that is only a stored one with letters lost its stored form."""
    if not (originals := _ORIGINALS.get(kind)):
        return
    doubtful = [row for row in rows if any("?" in (row[name] or "") for name in originals.texts)]
    written = "".join(row[name] or "" for row in doubtful for name in originals.texts)
    if not doubtful or _encodable(written) != written:
        return
    stored = {_likeness(row, originals): row for row in _stored_beside(connection, originals, doubtful)}
    for row in doubtful:
        original = stored.get(_likeness(row, originals))
        if original and _marks(row, originals) > _marks(original, originals):
            row |= {name: original[name] for name in (*originals.texts, *originals.identity) if row[name]}


def _stored_beside(connection: sa.Connection, originals: Originals, rows: list[FactRow]) -> list[Any]:
    columns, first = originals.rows.c, originals.place[0]
    query = sa.select(*columns[(*originals.place, *originals.texts, *originals.identity)])
    return [
        row
        for batch in batched({row[first] for row in rows} - {None}, KEYS_PER_QUERY)
        for row in connection.execute(query.where(columns[first].in_(batch))).mappings()
    ]


def _likeness(row: Any, originals: Originals) -> tuple[Any, ...]:
    # Spacing goes too, since a lost letter may have been a kind of space.
    text = "".join(row[name] or "" for name in originals.texts)
    return *(row[name] for name in originals.place), "".join(_encodable(text).replace("?", "").split())


def _marks(row: Any, originals: Originals) -> int:
    return sum((row[name] or "").count("?") for name in originals.texts)


def _encodable(text: str) -> str:
    return text.encode(EXCELS_ENCODING, "ignore").decode(EXCELS_ENCODING)
