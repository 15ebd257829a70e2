"""What people changed since a run. It puts the run behind, and it explains a fall in the next one."""

from collections.abc import Iterable, Mapping
from typing import Any

import sqlalchemy as sa

from ipsomun.collecting.undo import CONSUMER_KINDS
from ipsomun.warehouse.products import all_products
from ipsomun.warehouse.schema import load_declarations
from ipsomun.warehouse.tables.imports import imports
from ipsomun.warehouse.tables.runs import Edits, Run
from ipsomun.workspace import Workspace
from scoring.notes import Note
from scoring.text.normalise import content_key

_ONLY_CRAWLS_READ = ("is_watched", "shop_urls", "named_by")


def current_edits(workspace: Workspace) -> Edits:
    entry = imports.c
    is_ranked = entry.kind.not_in(CONSUMER_KINDS)
    changed_something = sa.func.coalesce(entry.added + entry.updated, 1) > 0
    with workspace.warehouse.read() as connection:
        made = connection.execute(sa.select(entry.import_id, entry.read).where(is_ranked, changed_something))
        undone = connection.scalars(sa.select(entry.import_id).where(is_ranked, entry.undone_at.is_not(None)))
        return Edits(
            imports=_mark(map(tuple, made)),
            undos=_mark(undone),
            corrections=_mark(tuple(row) for query in _corrections() for row in connection.execute(query)),
            products={
                product["product_key"]: _mark(
                    pair for pair in product.items() if pair[0] not in _ONLY_CRAWLS_READ
                )
                for product in all_products(connection)
            },
        )


def edits_since(workspace: Workspace, run: Run) -> list[Note]:
    """The kinds of edit that the run has not seen. A ban is not among them: lists obey it at once."""
    if not (seen := run["edits"]):
        return []
    edits = current_edits(workspace)
    kinds = {"import": seen["imports"] != edits["imports"], "undo": seen["undos"] != edits["undos"]}
    before, after = seen["products"], edits["products"]
    # Products come and go with the files that name them.
    keys = before.keys() & after.keys() if any(kinds.values()) else before.keys() | after.keys()
    kinds["product"] = any(before.get(key) != after.get(key) for key in keys)
    kinds["correction"] = seen["corrections"] != edits["corrections"]
    return [Note(f"operations.edit.{kind}") for kind, is_new in kinds.items() if is_new]


def explained_falls(
    last: Run | None, edits: Edits, settings: Mapping[str, Any], models: Mapping[str, str]
) -> set[str]:
    """The counts that may collapse. Editing a product, say, cannot lose posts, so those stay checked."""
    if last is None:
        return set()
    seen = last["edits"]
    if last["settings"].get("as_of") != settings["as_of"] or (seen and seen["undos"] != edits["undos"]):
        return {"posts", "bloggers", "products", "cells"}
    if seen is None or seen["products"].items() - edits["products"].items():
        return {"products", "cells"}
    before = seen["corrections"], last["settings"], last["models"]
    return set() if before == (edits["corrections"], settings, models) else {"cells"}


def _corrections() -> list[sa.Select[Any]]:
    """Every table of corrections to posts or comments, without who made them and when."""
    return [
        sa.select(*(column for column in table.c if not column.name.startswith("corrected_")))
        for table in load_declarations().tables.values()
        if "corrected_at" in table.c and ("log_no" in table.c or "comment_id" in table.c)
    ]


def _mark(values: Iterable[object]) -> str:
    return f"{content_key(repr(sorted(map(repr, values)))):x}"
