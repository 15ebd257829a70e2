"""The vocabulary that tables and views are declared in. One declaration gives DDL and the data dictionary."""

import importlib
import pkgutil
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

import sqlalchemy as sa

from crawlers.korean_time import SEOUL

metadata = sa.MetaData(naming_convention={"ix": "ix_%(table_name)s_%(column_0_N_name)s"})

Json = sa.JSON(none_as_null=True)
BOOKKEEPING = ("observed_at", "older_fields", "revision", "import_id", "versions")
"""The columns that `fact_table` adds."""


class Moment(sa.TypeDecorator[datetime]):
    """A time with its offset, to the second. SQLite holds ISO 8601 text in Korean time, which sorts."""

    impl = sa.DateTime(timezone=True)
    cache_ok = True

    def load_dialect_impl(self, dialect: sa.Dialect) -> Any:
        return sa.Text() if dialect.name == "sqlite" else sa.DateTime(timezone=True)

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> Any:
        if value is None:
            return None
        if value.tzinfo is None:
            raise ValueError("A stored time needs an offset.")
        value = value.astimezone(SEOUL).replace(microsecond=0)
        return value.isoformat() if dialect.name == "sqlite" else value

    def process_result_value(self, value: Any, dialect: sa.Dialect) -> datetime | None:
        if value is None:
            return None
        return datetime.fromisoformat(value) if isinstance(value, str) else value.astimezone(SEOUL)


def now() -> datetime:
    return datetime.now(SEOUL).replace(microsecond=0)


def column(name: str, kind: Any, doc: str, *constraints: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *constraints, doc=doc, **options)


def key(name: str, kind: Any, doc: str) -> sa.Column[Any]:
    """A part of the primary key."""
    return column(name, kind, doc, primary_key=True, autoincrement=False)


def blog_key() -> sa.Column[Any]:
    return key("blog_id", sa.Text, "The blog's id, as in blog.naver.com/ID.")


def post_key() -> tuple[sa.Column[Any], sa.Column[Any]]:
    return blog_key(), key("log_no", sa.Text, "The post's number, as text.")


def table(name: str, doc: str, *parts: Any, **info: Any) -> sa.Table:
    return sa.Table(name, metadata, *parts, info={"doc": doc, **info})


def fact_table(name: str, doc: str, *parts: Any, **info: Any) -> sa.Table:
    """A table that `warehouse.facts` merges observations into. `info`: `record`, the class that it stores."""
    return table(
        name,
        doc,
        *parts,
        column("observed_at", Moment, "The newest observation; null where only undated files gave the row."),
        column("older_fields", Json, "When each field that the newest observation lacked was last seen."),
        column("revision", sa.Integer, "Rises whenever a value changes.", nullable=False, default=1),
        column(
            "import_id",
            sa.Integer,
            "The latest import that holds the row; 0 if only crawls or unnumbered imports do.",
            nullable=False,
            server_default="0",
        ),
        column("versions", Json, "Where several sources gave the row, how each one's differs from it."),
        **info,
    )


@dataclass(frozen=True)
class View:
    """A query that users know by name: the same in SQL, in `export` and in the data dictionary."""

    name: str
    doc: str
    query: Any
    order: tuple[str, ...]
    column_docs: dict[str, str]
    messages: dict[str, Any]
    """For each column of English text, the note or code that gives it in another language."""

    @property
    def rows(self) -> sa.TableClause:
        """The stored view, to select from."""
        return sa.table(self.name, *(sa.column(c.name, c.type) for c in self.query.selected_columns))

    @property
    def rows_with_messages(self) -> sa.Subquery:
        """The same columns, with the `messages` in place of their English."""
        columns = (self.messages.get(c.name, c).label(c.name) for c in self.query.selected_columns)
        return self.query.with_only_columns(*columns).subquery(self.name + "_with_messages")


VIEWS: dict[str, View] = {}


def view(
    name: str,
    doc: str,
    query: Any,
    order: tuple[str, ...],
    /,
    messages: dict[str, Any] | None = None,
    **column_docs: str,
) -> sa.TableClause:
    """Declare a view. `column_docs` describes the columns that no table describes."""
    VIEWS[name] = View(name, doc, query, order, column_docs, messages or {})
    return VIEWS[name].rows


def load_declarations() -> sa.MetaData:
    from ipsomun.warehouse import tables

    for module in pkgutil.walk_packages(tables.__path__, f"{tables.__name__}."):
        importlib.import_module(module.name)
    return metadata


@cache
def fact_tables() -> list[sa.Table]:
    return [table for table in load_declarations().sorted_tables if "older_fields" in table.c]
