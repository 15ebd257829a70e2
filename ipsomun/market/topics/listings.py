"""Which shop products' reviews come together under one product."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.messages.suggestions import did_you_mean
from ipsomun.products.watch_list import checked_name
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.products import StoredProduct, all_products, find_product, merged_keys
from ipsomun.warehouse.provenance.product_log import merge_product_rows
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.imports import imports
from ipsomun.warehouse.tables.market.topics import listing_choices, listing_words
from ipsomun.warehouse.tables.shop import fact_listings, fact_reviews, product_brands
from ipsomun.workspace import Workspace
from scoring.consumers.listing_names import without_offers
from scoring.market.product_kinds import product_kinds, words_of_a_file
from scoring.text.normalise import shortened, squeezed
from scoring.text.phrases import find_phrases


class Basis(StrEnum):
    PERSON = "person"
    FILE = "file"
    """The reviews were imported under the product."""
    SHOP_PAGE = "shop_page"
    NAME = "name"
    CALLED = "called"
    """Its reviewers call it so, and it came in one file with a shop product that is named so."""
    KIND = "kind"
    """No product takes it, so it stands with the shop products of its kind."""


class Listing(NamedTuple):
    name: str
    brand: str | None
    review_count: int
    category: str | None
    filed_under: frozenset[str]
    numbers: frozenset[str]
    imports: frozenset[int]


class Market(NamedTuple):
    name: str
    listings: dict[str, Basis]


class ListingLine(NamedTuple):
    name: str
    brand: str | None
    review_count: int
    basis: Basis | None
    """None where it does not count for the product."""
    elsewhere: list[str]
    """The other products that it counts for."""


def reviewed_listings(connection: sa.Connection) -> list[Listing]:
    """Each name of the `reviews` view's products, the most reviewed first."""
    review, listed = fact_reviews.c, fact_listings.c
    parts = review.shop, review.listing_id, review.product, review.brand, review.import_id
    counted = sa.select(*parts, sa.func.count().label("count")).group_by(*parts).subquery()
    query = sa.select(counted, listed.name, listed.brand, listed.category).outerjoin_from(
        counted, fact_listings, (counted.c.shop == listed.shop) & (counted.c.listing_id == listed.listing_id)
    )
    joined = {row.product: row.brand for row in connection.execute(sa.select(product_brands))}
    found: dict[str, Listing] = {}
    for _, number, filed, own_brand, source, count, name, brand, category in sorted(
        connection.execute(query), key=str
    ):
        if name := name or filed or number:
            was = found.get(name, Listing(name, None, 0, None, frozenset(), frozenset(), frozenset()))
            found[name] = Listing(
                name,
                joined.get(name, was.brand or brand or own_brand),
                was.review_count + count,
                was.category or category,
                was.filed_under | {squeezed(filed or "")},
                was.numbers | {number or ""},
                was.imports | {source},
            )
    return sorted(found.values(), key=lambda listing: (-listing.review_count, listing.name))


def review_markets(
    connection: sa.Connection, listings: list[Listing], called: Mapping[str, str]
) -> dict[str, Market]:
    """By key: every product of the watch list, and a kind for each shop product that none of them takes."""
    products, moved = all_products(connection), merged_keys(connection)
    chosen: dict[str, dict[str, bool]] = defaultdict(dict)
    for row in connection.execute(sa.select(listing_choices).order_by(listing_choices.c.corrected_at)):
        chosen[moved.get(row.product_key, row.product_key)][row.name_key] = row.is_counted
    spelt = [(listing, _name_key(listing.name), squeezed(listing.category or "")) for listing in listings]
    markets = {
        product["product_key"]: Market(
            product["name"], _members(product, spelt, chosen[product["product_key"]])
        )
        for product in products
    }
    taken = {name for market in markets.values() for name in market.listings}
    given = sa.select(imports.c.product).where(imports.c.kind == "reviews", imports.c.undone_at.is_(None))
    typed = {squeezed(name): name for name in sorted(filter(None, connection.scalars(given)))}
    kinds, reserved = product_kinds({each.name: each.brand for each in listings}), {*markets, *moved}
    guessed = {}
    for listing in (listing for listing in listings if listing.name not in taken):
        filed = [typed[key] for key in sorted(listing.filed_under) if key in typed]
        names = filter(None, (*filed, listing.category, kinds.get(listing.name), listing.name))
        if home := next((name for name in names if _name_key(name) not in reserved), ""):
            market = markets.setdefault(_name_key(home), Market(home, {}))
            market.listings[listing.name] = Basis.FILE if home in filed else Basis.KIND
        if home not in (*filed, listing.category):
            guessed[listing] = _name_key(home)
    files = _files_of(markets, listings)
    named = {squeezed(alias): each for each in products for alias in each["aliases"]}
    named |= {each["product_key"]: each for each in products}
    for listing, was in guessed.items():
        product = named.get(word := called.get(_name_key(listing.name), ""))
        key = product["product_key"] if product else word
        is_barred = _name_key(listing.name) in chosen[key] or (
            product and _holds(listing.name, product["excluded_words"])
        )
        if key != was and not is_barred and not listing.imports.isdisjoint(files.get(key, ())):
            markets[key].listings[listing.name] = Basis.CALLED
            if was:
                del markets[was].listings[listing.name]
    return markets


def _files_of(markets: Mapping[str, Market], listings: list[Listing]) -> dict[str, set[int]]:
    sources = {listing.name: listing.imports for listing in listings}
    return {
        key: {number for name in market.listings for number in sources[name]}
        for key, market in markets.items()
    }


def called_words(
    connection: sa.Connection, listings: list[Listing], reviews: Mapping[str, list[str]]
) -> dict[str, str]:
    """What `listing_words` should hold, given some reviews of each shop product."""
    markets = review_markets(connection, listings, {})
    files: dict[frozenset[int], dict[str, list[str]]] = defaultdict(dict)
    products = [each for each in all_products(connection) if markets[each["product_key"]].listings]
    for listing in (listing for listing in listings if listing.name in reviews):
        files[listing.imports][listing.name] = reviews[listing.name]
    found: dict[str, str] = {}
    for sources, own in files.items():
        brands = {each.name: each.brand for each in listings if not sources.isdisjoint(each.imports)}
        present = (
            each for each in products if not brands.keys().isdisjoint(markets[each["product_key"]].listings)
        )
        names = [name for each in present for name in (each["name"], *each["aliases"])]
        found |= words_of_a_file(brands, own, names)
    return {_name_key(name): word for name, word in sorted(found.items())}


def stored_words(connection: sa.Connection) -> dict[str, str]:
    return {row.name_key: row.word for row in connection.execute(sa.select(listing_words))}


def listing_lines(workspace: Workspace, product: str, search: str = "") -> list[ListingLine]:
    """Every reviewed shop product whose name or brand holds `search`. Those that count come first."""
    with workspace.warehouse.read() as connection:
        listings = reviewed_listings(connection)
        markets = review_markets(connection, listings, stored_words(connection))
        key = _name_key(product)
        own = markets.pop(
            key if key in markets else find_product(connection, product)["product_key"]
        ).listings
    elsewhere = defaultdict(list)
    for market in markets.values():
        for name in market.listings.keys() - {market.name}:
            elsewhere[name].append(market.name)
    lines = [
        ListingLine(*listing[:3], own.get(listing.name), elsewhere[listing.name])
        for listing in listings
        if squeezed(search) in squeezed(f"{listing.name} {listing.brand or ''}")
    ]
    return sorted(lines, key=lambda line: line.basis is None)


def choose_listings(
    workspace: Workspace, product: str, counted: Mapping[str, bool], by: str | None = None
) -> str:
    """Say of shop products whether their reviews count. Returns the product's own name."""
    with workspace.warehouse.write() as connection:
        names = [listing.name for listing in reviewed_listings(connection)]
        known = set(map(_name_key, names))
        for name in (name for name in counted if _name_key(name) not in known):
            raise UserError("consumers.error.no_product", name=name, suggestion=did_you_mean(name, names))
        stored = as_product(connection, product)
        _store_choices(connection, stored, counted.items(), by)
    return stored["name"]


def markets_holding(workspace: Workspace, words: str) -> list[str]:
    """The products and kinds of the shop products whose name holds `words`."""
    with workspace.warehouse.read() as connection:
        markets = _markets(connection)
    return sorted(
        each.name for each in markets.values() if any(_holds(name, [words]) for name in each.listings)
    )


def find_kind(connection: sa.Connection, name: str) -> Market | None:
    """From the reviews as they stand, whether or not they were read."""
    return _markets(connection).get(_name_key(name))


def as_product(connection: sa.Connection, name: str) -> StoredProduct:
    """A kind becomes an unwatched product, with all its shop products, once a person says anything of it."""
    try:
        return find_product(connection, name)
    except UserError:
        if not (kind := find_kind(connection, name)):
            raise
    merge_product_rows(connection, [{"name": checked_name(kind.name)}])
    product = find_product(connection, kind.name)
    taken = _markets(connection)[product["product_key"]].listings
    _store_choices(
        connection, product, ((listing, True) for listing in kind.listings.keys() - taken.keys()), None
    )
    return product


def _markets(connection: sa.Connection) -> dict[str, Market]:
    return review_markets(connection, reviewed_listings(connection), stored_words(connection))


def _store_choices(
    connection: sa.Connection, product: StoredProduct, counted: Iterable[tuple[str, bool]], by: str | None
) -> None:
    signed = {"product_key": product["product_key"], "corrected_by": by, "corrected_at": now()}
    keyed = {_name_key(name): is_counted for name, is_counted in counted}
    rows = [signed | {"name_key": key, "is_counted": is_counted} for key, is_counted in keyed.items()]
    insert_rows(connection, listing_choices, rows, "replace")


def _members(
    product: StoredProduct, listings: Collection[tuple[Listing, str, str]], chosen: Mapping[str, bool]
) -> dict[str, Basis]:
    """Each listing comes with its name and category, squeezed."""
    names = {product["product_key"], *map(squeezed, product["aliases"])}
    pages = {number for url in product["shop_urls"] for number in re.findall(r"\w+", url)}
    members = {}
    for listing, key, category in listings:
        if key in chosen:
            if chosen[key]:
                members[listing.name] = Basis.PERSON
        elif not names.isdisjoint(listing.filed_under):
            members[listing.name] = Basis.FILE
        elif not pages.isdisjoint(listing.numbers):
            members[listing.name] = Basis.SHOP_PAGE
        elif any(name in key or name in category for name in names) and _is_named(product, listing):
            members[listing.name] = Basis.NAME
    return members


def _is_named(product: StoredProduct, listing: Listing) -> bool:
    """A gift, as in 토너 (+선크림 증정), does not make a toner a sunscreen."""
    said = f"{without_offers(listing.name)}\n{listing.category or ''}"
    return _holds(said, [product["name"], *product["aliases"]]) and not _holds(
        listing.name, product["excluded_words"]
    )


def _holds(text: str, phrases: list[str] | None) -> bool:
    return bool(phrases and find_phrases(phrases, text))


def _name_key(name: str) -> str:
    return shortened(squeezed(name))
