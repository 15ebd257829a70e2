"""Files on their way in, and how people said that their columns are read."""

import sqlalchemy as sa

from ipsomun.warehouse.schema import Json, Moment, column, key, table

pending_uploads = table(
    "pending_uploads",
    "An upload between its preview and its import. It is encrypted with a key that only its page holds.",
    key("upload_id", sa.Text, "A hash of that key."),
    column("held_by", sa.Text, "Who uploaded it.", nullable=False),
    column("held_at", Moment, "When.", nullable=False),
    column("is_taken", sa.Boolean, "Its import has begun.", nullable=False),
    column("content", sa.LargeBinary, "The files; null once they are imported."),
    column("answer", sa.LargeBinary, "What the import answered, for a second click."),
)

column_choices = table(
    "column_choices",
    "The columns that a person chose for an import. They hold for later files with that header.",
    key("import_id", sa.Integer, "The import. Taking it back ends the choice."),
    key("layout", sa.Text, "A hash of the header."),
    column("positions", Json, "Each field's column, from 0.", nullable=False),
)
