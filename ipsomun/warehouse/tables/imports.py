"""The files that were imported."""

import sqlalchemy as sa

from ipsomun.warehouse.schema import Moment, column, key, table

imports = table(
    "imports",
    "One imported file. Facts name it as their source.",
    key("import_id", sa.Integer, "Its number, from 1."),
    column("imported_at", Moment, "When it began.", nullable=False),
    column("imported_by", sa.Text, "Who imported it.", nullable=False),
    column("kind", sa.Text, "What it was read as, such as posts.", nullable=False),
    column("file", sa.Text, "The file's name, without its folder.", nullable=False),
    column("product", sa.Text, "The product or campaign that the user gave for it."),
    column("state", sa.Text, "unfinished, imported or undone.", nullable=False),
    column("read", sa.Integer, "Rows read. The counts are null until it has finished."),
    column("added", sa.Integer, "Rows that were new."),
    column("updated", sa.Integer, "Rows that changed something."),
    column("unchanged", sa.Integer, "Rows that changed nothing."),
    column("rejected", sa.Integer, "Rows that were not stored."),
    column("changed_values", sa.Integer, "Values from earlier imports and crawls that it replaced."),
    column("undone_at", Moment, "When it was taken back."),
    column("undone_by", sa.Text, "Who took it back."),
)
