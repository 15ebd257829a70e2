"""Taking an import back."""

import getpass
from typing import NamedTuple

import sqlalchemy as sa

from ipsomun.collecting.exported_rows import take_back_labels
from ipsomun.collecting.import_log import CONSUMER_KINDS, Import, State, find_import
from ipsomun.consumers.product_brands import join_brands
from ipsomun.errors import UserError
from ipsomun.market.brands.upkeep import settle_brands
from ipsomun.warehouse.campaigns.order_sums import refresh_order_sums
from ipsomun.warehouse.checks import expect_fall
from ipsomun.warehouse.erasing import drop_unowned_texts_and_verdicts
from ipsomun.warehouse.facts import take_back_facts
from ipsomun.warehouse.market.stale_topics import drop_stale_topics
from ipsomun.warehouse.products import all_products
from ipsomun.warehouse.provenance.product_log import take_back_products
from ipsomun.warehouse.publishing import drop_runs, result_tables
from ipsomun.warehouse.schema import fact_tables, now
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_posts
from ipsomun.warehouse.tables.consumers.facts import fact_opinions
from ipsomun.warehouse.tables.consumers.results import RUN_NAME
from ipsomun.warehouse.tables.imports import imports
from ipsomun.warehouse.tables.runs import runs
from ipsomun.warehouse.tables.shop import fact_reviews
from ipsomun.workspace import Workspace


class Undone(NamedTuple):
    entry: Import
    removed_products: list[str]
    """Those that only this import had made."""


def undo_import(workspace: Workspace, number: int, user: str | None = None) -> Undone:
    """Leave the facts as if the import had never been, in one transaction. Results follow at the next run."""
    with workspace.warehouse.write() as connection:
        if find_import(connection, number)["state"] == State.UNDONE:
            raise UserError("files.undo.already", number=str(number))
        names_before = {product["product_key"]: product["name"] for product in all_products(connection)}
        for table in fact_tables():
            take_back_facts(connection, table, number)
        take_back_products(connection, number)
        take_back_labels(connection, number)
        join_brands(connection)
        drop_unowned_texts_and_verdicts(connection)
        settle_brands(connection)
        drop_stale_topics(connection)
        _withdraw_baseless_results(connection)
        expect_fall(connection)
        signed = {"state": State.UNDONE, "undone_at": now(), "undone_by": user or getpass.getuser()}
        connection.execute(imports.update().where(imports.c.import_id == number).values(signed))
        left = {product["product_key"] for product in all_products(connection)}
        entry = find_import(connection, number)
    refresh_order_sums(workspace.warehouse)
    return Undone(entry, [name for key, name in names_before.items() if key not in left])


def is_read_by_consumers(entry: Import) -> bool:
    return entry["kind"] in CONSUMER_KINDS


def _withdraw_baseless_results(connection: sa.Connection) -> None:
    """Bloggers who are gone leave the lists at once. With no input left, no run would replace the rest."""
    is_of_consumers = runs.c.name == RUN_NAME
    for results, inputs in (
        (~is_of_consumers, [fact_posts]),
        (is_of_consumers, [fact_reviews, fact_opinions]),
    ):
        if not any(connection.scalar(sa.select(sa.exists().select_from(table))) for table in inputs):
            drop_runs(connection, list(connection.scalars(sa.select(runs.c.run_id).where(results))))
    for table in result_tables():
        if "blog_id" in table.c:
            connection.execute(
                table.delete().where(~sa.exists().where(fact_bloggers.c.blog_id == table.c.blog_id))
            )
