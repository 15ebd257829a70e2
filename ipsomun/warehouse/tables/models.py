"""Models trained in this workspace. They live here so that every worker uses the same one."""

import sqlalchemy as sa

from ipsomun.warehouse.schema import Json, Moment, column, key, table

trained_models = table(
    "trained_models",
    "One attempt to improve a model. The newest promoted one is in use; with none, the shipped model.",
    key("model", sa.Text, "The model's name."),
    key("language", sa.Text, "The language that it reads."),
    key("number", sa.Integer, "Counts the model's attempts, from 1."),
    column("version", sa.Text, "A hash of the weights.", nullable=False),
    column("state", sa.Text, "promoted, rejected or rolled_back.", nullable=False),
    column("trained_at", Moment, "When.", nullable=False),
    column("source", sa.Text, "What it learned from."),
    column("trial", Json, "Its held-out scores beside those of the model then in use, and the verdict."),
    column("weights", sa.LargeBinary, "An npz archive of plain arrays; null unless it was promoted."),
)
