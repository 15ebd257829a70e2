"""The age of the results, the health of each source, and what is missing and how to get it."""

import shutil
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from ipsomun.collecting.source_health import source_health
from ipsomun.consumers.changes import needs_refresh
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_comments, fact_posts, fact_visitors
from ipsomun.warehouse.tables.products import products
from ipsomun.warehouse.tables.runs import publications, runs
from ipsomun.warehouse.tables.shop import fact_reviews
from ipsomun.workspace import Workspace

Row = dict[str, Any]
COLUMNS = ("item", "state", "detail", "remedy", "is_ok", "is_alarm", "checked_at")
# A source that its robots.txt bars is as expected: it is listed, but wakes nobody.
QUIET_STATES = ("disallowed", "hidden", "gone", "capped")


def status_rows(workspace: Workspace) -> list[Row]:
    """One row a topic. `is_alarm` marks what the operator gets a notice about."""
    with workspace.warehouse.read() as connection:
        rows = [*_results(workspace, connection), *_holdings(connection)]
    for source in source_health(workspace):
        is_alarm = not source["is_ok"] and source["state"] not in QUIET_STATES and bool(source["checked_at"])
        rows.append(source | {"item": source["source"], "is_alarm": is_alarm})
    if not shutil.which("tesseract"):
        remedy = "Install tesseract-ocr and tesseract-ocr-kor (Homebrew: tesseract and tesseract-lang)."
        rows.append(_row("OCR", "missing", "Tesseract is not installed, so images cannot be read.", remedy))
    return [{name: row.get(name) for name in COLUMNS} for row in rows]


def _row(item: str, state: str, detail: str, remedy: str | None = None, at: datetime | None = None) -> Row:
    health = {"is_ok": state == "ok", "is_alarm": state == "late"}
    return {"item": item, "state": state, "detail": detail, "remedy": remedy, "checked_at": at} | health


def _results(workspace: Workspace, connection: sa.Connection) -> Iterator[Row]:
    query = sa.select(runs).join(publications, publications.c.run_id == runs.c.run_id).order_by(runs.c.name)
    current = {run["name"]: run for run in read_rows(connection, query)}
    nightly = workspace.settings.ranking.method
    if nightly not in current:
        yield _row(f"ranking ({nightly})", "none", "No ranking is published yet.", "Run `ipsomun run`.")
    for name, run in current.items():
        item, age = name if name == "consumers" else f"ranking ({name})", now() - run["published_at"]
        detail = f"Computed {_spoken(age)} ago" + (
            f", from data up to {run['as_of']:%Y-%m-%d}." if run["as_of"] else "."
        )
        if name == "consumers" and needs_refresh(workspace):
            remedy = "consumers_refresh will catch up, or run `ipsomun consumers refresh`."
            yield _row(
                item, "behind", f"{detail} Its inputs have changed since.", remedy, run["published_at"]
            )
        elif name == nightly and age > timedelta(hours=workspace.settings.notices.late_hours):
            remedy = "Look at influencers_nightly in Airflow, or run `ipsomun run`."
            yield _row(item, "late", detail, remedy, run["published_at"])
        else:
            yield _row(item, "ok", detail, at=run["published_at"])
        if name == nightly:
            yield from (_row(item, "note", note) for note in run["summary"].get("notes", ()))


def _holdings(connection: sa.Connection) -> Iterator[Row]:
    def count(table: sa.Table, *conditions: Any) -> int:
        return connection.scalar(sa.select(sa.func.count()).select_from(table).where(*conditions)) or 0

    has_readings = sa.exists().where(fact_visitors.c.blog_id == fact_bloggers.c.blog_id)
    product_count, post_count, blogger_count = count(products), count(fact_posts), count(fact_bloggers)
    counted = count(fact_bloggers, fact_bloggers.c.mean_daily_visitors.is_not(None) | has_readings)
    holdings = (
        (
            "products",
            product_count,
            f", {count(products, products.c.is_watched):,} of them watched",
            "product add NAME",
        ),
        (
            "posts",
            post_count,
            f", {count(fact_posts, fact_posts.c.text_key.is_not(None)):,} with text",
            "crawl blogs PRODUCT` or `ipsomun import posts FILE",
        ),
        ("bloggers", blogger_count, f", {counted:,} with known visitors", "crawl blogger ID"),
        ("comments", count(fact_comments), " with text", "import comments FILE"),
        ("reviews", count(fact_reviews), "", "import reviews FILE"),
    )
    for item, number, more, command in holdings:
        if number:
            yield _row(item, "ok", f"{number:,}{more}.")
        else:
            yield _row(item, "none", f"No {item} yet.", f"Run `ipsomun {command}`.")


def _spoken(age: timedelta) -> str:
    minutes = max(int(age.total_seconds() // 60), 0)
    if minutes < 120:
        return f"{minutes} min"
    return f"{minutes // 60} hours" if minutes < 48 * 60 else f"{minutes // (24 * 60):,} days"
