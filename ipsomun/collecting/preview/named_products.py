"""What an import of posts has to say of the products that they go under."""

from collections import Counter

import sqlalchemy as sa

from crawlers.files.tables.sheets import Sheet
from crawlers.notes import Note
from ipsomun.warehouse.products import StoredProduct, all_products, merged_keys
from scoring.text.normalise import squeezed

FEWEST_TO_JUDGE = 3


def as_called_now(connection: sa.Connection, counts: Counter[str]) -> tuple[Counter[str], list[Note]]:
    """A file may use a name that was since changed, merged or spelled otherwise."""
    known, called, notes = _by_any_key(connection), Counter[str](), []
    for name, count in counts.items():
        now = known[squeezed(name)]["name"] if squeezed(name) in known else name
        called[now] += count
        if squeezed(now) != squeezed(name):
            notes.append(Note("files.product_now", old=name, name=now))
    return called, notes


def never_named(connection: sa.Connection, product: str, sheet: Sheet) -> list[Note]:
    """A warning, where none of the first posts has every word of one of the product's names."""
    known = _by_any_key(connection).get(squeezed(product))
    names = [product, known["name"], *known["aliases"]] if known else [product]
    posts = [text for row in sheet.sample if (text := squeezed(row.raw("title") + row.raw("text")))]
    spellings = [[squeezed(word) for word in name.split()] for name in names]
    is_named = any(all(word in post for word in words) for words in spellings for post in posts)
    if is_named or len(posts) < FEWEST_TO_JUDGE:
        return []
    return [Note("files.product_unnamed", name=product, read=len(posts))]


def _by_any_key(connection: sa.Connection) -> dict[str, StoredProduct]:
    known = {product["product_key"]: product for product in all_products(connection)}
    return known | {old: known[key] for old, key in merged_keys(connection).items() if key in known}
