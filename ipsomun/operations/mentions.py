"""Erasing a forgotten person's name from where it is only mentioned: messages, kept pages and files."""

import re
from collections import Counter

import sqlalchemy as sa

from ipsomun.warehouse.tables.crawls import crawl_reports, kept_pages
from ipsomun.warehouse.tables.imports import imports
from ipsomun.warehouse.tables.uploads import pending_uploads
from ipsomun.workspace import Workspace

ERASED = "***"


def mention_of(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", re.IGNORECASE)


def erase_stored_mentions(connection: sa.Connection, name: str) -> Counter[str]:
    mention, erased = mention_of(name), Counter[str]()
    for url in connection.scalars(sa.select(kept_pages.c.url)).all():
        content = connection.scalar(sa.select(kept_pages.c.content).where(kept_pages.c.url == url)) or b""
        if mention.search(content.decode(errors="replace")):
            erased[kept_pages.name] += connection.execute(kept_pages.delete().filter_by(url=url)).rowcount
    for number, file in connection.execute(sa.select(imports.c.import_id, imports.c.file)).all():
        if mention.search(file):
            connection.execute(
                imports.update().filter_by(import_id=number).values(file=mention.sub(ERASED, file))
            )
    names_them = sa.cast(crawl_reports.c.detail, sa.Text).icontains(name, autoescape=True)
    connection.execute(crawl_reports.update().where(names_them).values(detail=None))
    # These are encrypted, so nobody can tell whom they hold.
    connection.execute(pending_uploads.delete())
    return erased


def erase_rejected_mentions(workspace: Workspace, name: str) -> None:
    """A reason for rejecting a row can quote a cell."""
    mention = mention_of(name)
    for path in workspace.folder("rejected").glob("*.csv"):
        if mention.search(text := path.read_text(encoding="utf-8", errors="replace")):
            path.write_text(mention.sub(ERASED, text), encoding="utf-8")
        if mention.search(path.stem):
            path.rename(path.with_stem(mention.sub("_", path.stem)))
