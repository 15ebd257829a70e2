"""A view's rows, streamed from one snapshot."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa

from crawlers.files.tables.continued import part_names, parts
from ipsomun.errors import UserError
from ipsomun.messages.suggestions import did_you_mean
from ipsomun.messages.wording import Wording
from ipsomun.warehouse.schema import VIEWS, load_declarations
from ipsomun.warehouse.tables.runs import publications
from ipsomun.workspace import Workspace

ROWS_PER_FETCH = 2_000
ENGLISH = Wording("en")


@contextmanager
def view_rows(
    workspace: Workspace,
    name: str,
    method: str | None = None,
    wording: Wording = ENGLISH,
    is_for_excel: bool = False,
) -> Iterator[tuple[Iterator[Mapping[str, Any]], list[str]]]:
    """The rows and the column names. A view of results gives one method's rows."""
    load_declarations()
    if (view := VIEWS.get(name.lower().replace("-", "_"))) is None:
        raise UserError(
            "operations.export.no_view", name=name, views=list(VIEWS), suggestion=did_you_mean(name, VIEWS)
        )
    messages = {} if wording.language == "en" else view.messages
    stored = view.rows_with_messages if messages else view.rows
    query = sa.select(stored).order_by(*(_portable_order(workspace, stored.c[part]) for part in view.order))
    with workspace.warehouse.read() as connection:
        if "method" in stored.c and "blog_id" in stored.c:
            method = method or workspace.settings.ranking.method
            if not connection.scalar(sa.select(publications.c.run_id).where(publications.c.name == method)):
                raise UserError("operations.export.no_ranking", method=method)
            query = query.where(stored.c.method == method)
        has_parts = is_for_excel and "text" in stored.c
        longest = connection.scalar(sa.select(sa.func.max(sa.func.length(stored.c.text)))) if has_parts else 0
        result = connection.execute(query, execution_options={"yield_per": ROWS_PER_FETCH})
        columns = [column.name for column in stored.c]
        rows = (dict(zip(columns, row, strict=True)) for row in result)
        worded = (row | {name: wording(row[name]) or None for name in messages} for row in rows)
        if len(names := part_names(longest or 0)) > 1:
            yield (row | parts(row["text"], names) for row in worded), [*columns, *names[1:]]
        else:
            yield worded, columns


def _portable_order(workspace: Workspace, column: Any) -> Any:
    """The order that SQLite gives, whatever the PostgreSQL server's locale."""
    if not workspace.warehouse.is_sqlite and isinstance(column.type, sa.String):
        column = column.collate("C")
    return column.asc().nulls_first()
