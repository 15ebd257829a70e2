"""Renaming and merging products. An old name stays as an alias, and later imports follow it."""

from collections.abc import Sequence

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.products.watch_list import checked_name
from ipsomun.warehouse.products import StoredProduct, all_products, find_product, merged_keys, subject_key
from ipsomun.warehouse.provenance.product_history import Action, ProductChange
from ipsomun.warehouse.provenance.product_log import change_products, standing_merges, take_back_merge
from ipsomun.warehouse.publishing import result_tables
from ipsomun.warehouse.tables.campaigns import campaigns
from ipsomun.warehouse.tables.rankings import result_products
from ipsomun.workspace import Workspace
from scoring.text.normalise import squeezed


def rename_product(workspace: Workspace, old: str, new: str) -> StoredProduct:
    new = checked_name(new)
    with workspace.warehouse.write() as connection:
        product = find_product(connection, old)
        key = merged_keys(connection).get(squeezed(new), squeezed(new))
        for other in all_products(connection):
            if other["product_key"] == key != product["product_key"]:
                raise UserError("products.name_taken", name=new, other=other["name"])
        change_products(connection, [ProductChange(Action.RENAME, product["name"], {"into": new})])
        # Letters to bloggers quote a brief's product.
        for code, brief in connection.execute(sa.select(campaigns.c.code, campaigns.c.brief)).all():
            if squeezed(brief["product"]) == product["product_key"]:
                renamed = campaigns.update().values(brief=brief | {"product": new})
                connection.execute(renamed.where(campaigns.c.code == code))
        renamed_product = find_product(connection, new)
        _carry_results(connection, product, renamed_product)
        return renamed_product


def _carry_results(connection: sa.Connection, old: StoredProduct, new: StoredProduct) -> None:
    """The published lists stay as they are until the next run."""
    listed = result_products.c
    was_current = (listed.product_key == old["product_key"]) & (listed.subject_key == subject_key(old))
    connection.execute(result_products.update().where(was_current).values(subject_key=subject_key(new)))
    if old["product_key"] == new["product_key"]:
        return
    for table in result_tables():
        if "product_key" in table.c:  # A run may still hold a product that had the new name.
            connection.execute(table.delete().where(table.c.product_key == new["product_key"]))
        for column in (table.c[name] for name in ("product_key", "nearest_key") if name in table.c):
            connection.execute(
                table.update().where(column == old["product_key"]).values({column: new["product_key"]})
            )


def merge_products(workspace: Workspace, sources: Sequence[str], into: str) -> StoredProduct:
    """Fold `sources` into one product, whose search phrases their names also become."""
    with workspace.warehouse.write() as connection:
        target = find_product(connection, into)
        for name in sources:
            source = find_product(connection, name)
            if source["product_key"] != target["product_key"]:
                merge = ProductChange(Action.MERGE, source["name"], {"into": target["name"]})
                change_products(connection, [merge])
            elif squeezed(name) == target["product_key"]:
                raise UserError("products.merged_into_itself", name=name)
        return find_product(connection, target["name"])


def merged_names(workspace: Workspace, product: StoredProduct) -> list[str]:
    """The names that `unmerge_product` can part from a product."""
    with workspace.warehouse.read() as connection:
        return [name for name, key in standing_merges(connection).items() if key == product["product_key"]]


def unmerge_product(workspace: Workspace, name: str) -> str:
    """Make a merged name a product again, with every post that was found under it, before or since."""
    with workspace.warehouse.write() as connection:
        merged = [each for each in standing_merges(connection) if squeezed(each) == squeezed(name)]
        if not merged:
            raise UserError("products.not_merged", name=name)
        key = standing_merges(connection)[merged[0]]
        take_back_merge(connection, merged[0])
        for target in all_products(connection):
            if target["product_key"] == key:
                _drop_name(connection, target, merged[0])
    return merged[0]


def _drop_name(connection: sa.Connection, product: StoredProduct, name: str) -> None:
    """A list that was edited after the merge still holds the name that the merge put there."""
    lists = {"aliases": product["aliases"], "search_phrases": product["search_phrases"]}
    left = {
        field: [word for word in words if word != name] for field, words in lists.items() if name in words
    }
    if left:
        change_products(connection, [ProductChange(Action.EDIT, product["name"], left)])
