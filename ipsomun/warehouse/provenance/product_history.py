"""The products that a sequence of changes adds up to. Spacing and letter case do not tell them apart."""

from collections.abc import Iterable
from enum import IntEnum, StrEnum
from typing import Any, NamedTuple, cast

from ipsomun.warehouse.products import LIST_FIELDS, SaidOfProduct, StoredProduct
from ipsomun.warehouse.provenance.versions import NOT_IMPORTED
from scoring.text.normalise import squeezed


class NamedBy(IntEnum):
    """Whose spelling of a name is shown: the highest."""

    SHEET = 0
    SEARCH = 1
    PERSON = 2


class Action(StrEnum):
    EXTEND = "extend"
    """Lists grow, and None leaves a value as it was."""
    EDIT = "edit"
    """Each given value replaces the old one, even with nothing."""
    MERGE = "merge"
    RENAME = "rename"
    """Also a merge from before changes were kept, since neither can be taken apart."""
    REMOVE = "remove"


class ProductChange(NamedTuple):
    action: Action
    name: str
    detail: dict[str, Any]
    """The values of `SaidOfProduct`; for a merge or a rename, `into`."""
    named_by: int = NamedBy.SHEET
    source: int = NOT_IMPORTED


class ProductHistory:
    def __init__(self, changes: Iterable[ProductChange]) -> None:
        self.products: dict[str, StoredProduct] = {}
        self.moved: dict[str, str] = {}
        """The name that each merged or former key leads to."""
        self._removed: set[str] = set()
        self._named: set[tuple[str, int, int]] = set()
        for change in changes:
            self.apply(change)

    def key_of(self, name: str) -> str:
        return squeezed(self.moved.get(squeezed(name), name))

    def is_repeat(self, change: ProductChange) -> bool:
        """Every batch of an import or a crawl names its products again."""
        is_bare = change.action == Action.EXTEND and not change.detail
        return is_bare and (change.name, change.named_by, change.source) in self._named

    def apply(self, change: ProductChange) -> None:
        if change.action == Action.REMOVE:
            if self.products.pop(key := self.key_of(change.name), None):
                self._removed.add(key)
            self._named.clear()
        elif change.action in (Action.MERGE, Action.RENAME):
            self._move(change)
        else:
            self._named.add((change.name, change.named_by, change.source))
            product = self._named_product(change.name, change.named_by)
            self.products[product["product_key"]] = (
                cast(StoredProduct, {**product, **change.detail})
                if change.action == Action.EDIT
                else _extended(product, cast(SaidOfProduct, change.detail))
            )

    def _named_product(self, name: str, named_by: int) -> StoredProduct:
        own_key = squeezed(name)
        if self.key_of(name) in self._removed:
            self.moved.pop(own_key, None)
            self._removed.discard(own_key)
        if own_key in self.moved:
            return self.products.get(self.key_of(name)) or _new_product(self.moved[own_key], NamedBy.PERSON)
        product = self.products.get(own_key) or _new_product(name, named_by)
        if named_by == NamedBy.PERSON or (named_by, name) > (product["named_by"], product["name"]):
            return product | {"name": name, "named_by": int(named_by)}
        return product

    def _move(self, change: ProductChange) -> None:
        """The old name leads to the new one even if an undone import has left neither as a product."""
        old_key, name = self.key_of(change.name), change.detail["into"]
        key = squeezed(name)
        if change.action == Action.MERGE:
            key, name = self.key_of(name), self.moved.get(key, name)
        self.moved = {each: name if squeezed(to) == old_key else to for each, to in self.moved.items()}
        self.moved[old_key] = name
        self.moved.pop(key, None)
        self._removed.discard(key)
        if source := self.products.pop(old_key, None):
            target = self.products.get(key) or _new_product(name, NamedBy.PERSON)
            old_names = [source["name"]] if old_key != key else []
            self.products[key] = _absorbing(target, source, old_names, change.action == Action.MERGE)


def _new_product(name: str, named_by: int) -> StoredProduct:
    return StoredProduct(
        product_key=squeezed(name),
        name=name,
        named_by=int(named_by),
        is_watched=False,
        is_it=None,
        description=None,
        search_phrases=[],
        aliases=[],
        excluded_words=[],
        shop_urls=[],
        properties={},
    )


def _absorbing(
    target: StoredProduct, source: StoredProduct, old_names: list[str], are_searched: bool
) -> StoredProduct:
    """An old name stays as an alias, so that the posts that use it still count."""
    said: SaidOfProduct = {
        "name": target["name"],
        "search_phrases": [*(old_names if are_searched else ()), *source["search_phrases"]],
        "aliases": [
            name for name in old_names + source["aliases"] if squeezed(name) != target["product_key"]
        ],
        "excluded_words": [w for w in source["excluded_words"] if squeezed(w) not in target["product_key"]],
        "shop_urls": source["shop_urls"],
        "is_watched": target["is_watched"] or source["is_watched"],
        "is_it": source["is_it"] if target["is_it"] is None else None,
        "description": target["description"] or source["description"],
        "properties": source["properties"] | target["properties"],
    }
    return _extended(target, said)


def _extended(product: StoredProduct, said: SaidOfProduct) -> StoredProduct:
    after = product.copy()
    if (is_watched := said.get("is_watched")) is not None:
        after["is_watched"] = is_watched
    if said.get("is_it") is not None:
        after["is_it"] = said["is_it"]
    if said.get("description") is not None:
        after["description"] = said["description"]
    for field in LIST_FIELDS:
        added = cast(list[str], said.get(field) or [])
        after[field] = list(dict.fromkeys(product[field] + added))
    after["properties"] = product["properties"] | (said.get("properties") or {})
    return after
