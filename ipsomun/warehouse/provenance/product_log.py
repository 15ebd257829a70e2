"""Changing products. Each change is logged, and `products` always holds what the log adds up to."""

from collections.abc import Iterable, Sequence
from typing import Any

import sqlalchemy as sa

from ipsomun.warehouse.bulk import delete_by_key, insert_rows
from ipsomun.warehouse.facts import Change, refile_facts
from ipsomun.warehouse.products import SaidOfProduct, all_products, merged_keys
from ipsomun.warehouse.provenance.product_history import Action, NamedBy, ProductChange, ProductHistory
from ipsomun.warehouse.provenance.versions import NOT_IMPORTED, Key
from ipsomun.warehouse.tables.blog import fact_search_hits
from ipsomun.warehouse.tables.products import product_changes, product_merges, products
from scoring.text.normalise import squeezed

_log = product_changes.c


def merge_product_rows(
    connection: sa.Connection,
    rows: Sequence[SaidOfProduct],
    named_by: NamedBy = NamedBy.SHEET,
    source: int = NOT_IMPORTED,
) -> list[Change]:
    """Add or extend products. These are a user's choices, not observations, so the last word stands."""
    return change_products(connection, [_extension(row, named_by, source) for row in rows])


def product_keys(connection: sa.Connection, names: Iterable[str], source: int) -> dict[str, str]:
    """The product that each searched name belongs to. A new name makes a product that is not watched."""
    names = sorted(names)
    merge_product_rows(connection, [{"name": name} for name in names], NamedBy.SEARCH, source)
    merges = merged_keys(connection)
    return {name: merges.get(squeezed(name), squeezed(name)) for name in names}


def change_products(connection: sa.Connection, changes: Sequence[ProductChange]) -> list[Change]:
    history = _history(connection)
    moved_before, logged, effects = history.moved.copy(), [], []
    for change in changes:
        before = history.products.get(history.key_of(change.name))
        if not history.is_repeat(change):
            logged.append(change)
            history.apply(change)
        after = history.products.get(history.key_of(change.name))
        effects.append(Change.UNCHANGED if after == before else Change.UPDATED if before else Change.ADDED)
    if logged:
        first = (connection.scalar(sa.select(sa.func.max(_log.number))) or 0) + 1
        rows = [change._asdict() | {"number": number} for number, change in enumerate(logged, first)]
        insert_rows(connection, product_changes, rows)
        _store(connection, history, {key for key, _ in moved_before.items() ^ history.moved.items()})
    return effects


def standing_merges(connection: sa.Connection) -> dict[str, str]:
    """The names whose merge can be undone, each with the key of the product that it is now part of."""
    merges = merged_keys(connection)
    moves = sa.select(_log.name, _log.action).where(_log.action.in_((Action.MERGE, Action.RENAME)))
    latest = {squeezed(row.name): row for row in connection.execute(moves.order_by(_log.number))}
    return {
        row.name: merges[key] for key, row in latest.items() if row.action == Action.MERGE and key in merges
    }


def take_back_merge(connection: sa.Connection, name: str) -> None:
    _take_back(connection, (_log.action == Action.MERGE) & (_log.name == name))


def take_back_products(connection: sa.Connection, source: int) -> None:
    _take_back(connection, _log.source == source)


def _take_back(connection: sa.Connection, condition: Any) -> None:
    moved_before = _history(connection).moved
    connection.execute(product_changes.delete().where(condition))
    history = _history(connection)
    _store(connection, history, {*moved_before, *history.moved})


def _extension(said: SaidOfProduct, named_by: NamedBy, source: int) -> ProductChange:
    detail = {
        field: value for field, value in said.items() if field != "name" and value not in (None, [], {})
    }
    return ProductChange(Action.EXTEND, " ".join(said["name"].split()), detail, named_by, source)


def _history(connection: sa.Connection) -> ProductHistory:
    query = sa.select(*(_log[name] for name in ProductChange._fields)).order_by(_log.number)
    return ProductHistory(ProductChange(*row) for row in connection.execute(query))


def _store(connection: sa.Connection, history: ProductHistory, moved_keys: set[str]) -> None:
    """`moved_keys` are the names whose search hits may now belong to another product."""
    stored = {product["product_key"]: product for product in all_products(connection)}
    delete_by_key(connection, products, [(key,) for key in stored.keys() - history.products.keys()])
    changed = [product for key, product in history.products.items() if product != stored.get(key)]
    insert_rows(connection, products, changed, "replace")
    connection.execute(product_merges.delete())
    merges = [{"merged_key": key, "product_key": history.key_of(key)} for key in history.moved]
    insert_rows(connection, product_merges, [row for row in merges if row["product_key"] in history.products])
    if moved_keys:
        _refile_hits(connection, history, moved_keys)


def _refile_hits(connection: sa.Connection, history: ProductHistory, moved_keys: set[str]) -> None:
    """A hit remembers the name that was searched, and is filed under the product that the name leads to."""

    def home(_filed: Key, own: Key) -> Key:
        blog_id, log_no, searched = own
        return blog_id, log_no, history.key_of(searched)

    hit = fact_search_hits.c
    may_move = hit.product_key.in_(moved_keys) | hit.versions.is_not(None)
    keys = connection.execute(sa.select(*fact_search_hits.primary_key).where(may_move))
    refile_facts(connection, fact_search_hits, [tuple(key) for key in keys], home)
