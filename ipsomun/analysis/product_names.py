"""The paper's method takes a name letter by letter, so it alone searches the texts for names."""

import sqlalchemy as sa

from ipsomun.analysis.shards import EVERYTHING
from ipsomun.analysis.text_batches import text_batches, unread_keys
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.products import all_products
from ipsomun.warehouse.tables.profiles import analysis_names
from ipsomun.workspace import Workspace
from scoring.influencers.posts.mentions import name_keys
from scoring.influencers.product import Product
from scoring.text.normalise import content_key
from scoring.text.phrases import PhraseCounter, spellings

TEXTS_PER_BATCH = 2_000


def search_for_names(workspace: Workspace) -> None:
    """Search the new texts, or all of them after a name changed."""
    with workspace.warehouse.read() as connection:
        keys = name_keys(map(Product.from_row, all_products(connection)))
    version, counter = f"{content_key(chr(10).join(keys)):x}", PhraseCounter(keys)
    unread = unread_keys(workspace, analysis_names, version, EVERYTHING)
    for texts in text_batches(workspace, unread, TEXTS_PER_BATCH):
        rows = [
            {"text_key": key, "version": version, "names": counter.count(*spellings(body))}
            for key, body in texts.items()
        ]
        with workspace.warehouse.write() as connection:
            insert_rows(connection, analysis_names, rows, "replace")


def names_by_text(connection: sa.Connection) -> dict[int, bytes]:
    return dict(connection.execute(sa.select(analysis_names.c.text_key, analysis_names.c.names)).all())
