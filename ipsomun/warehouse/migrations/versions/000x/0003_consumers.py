"""The consumer models."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

MOMENT = sa.DateTime(timezone=True).with_variant(sa.Text(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "analysis_opinions",
        sa.Column("text_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("words", sa.Text(), nullable=False),
        sa.Column("clause_sentiments", sa.LargeBinary(), nullable=False),
        sa.Column("sentiment", sa.Float(), nullable=False),
        sa.Column("calm", sa.Float(), nullable=False),
        sa.Column("joy", sa.Float(), nullable=False),
        sa.PrimaryKeyConstraint("text_key"),
    )
    op.create_table(
        "fact_brands",
        sa.Column("brand", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("tags", sa.JSON(), nullable=True),
        sa.Column("description", sa.Text(), nullable=True),
        sa.Column("observed_at", MOMENT, nullable=True),
        sa.Column("older_fields", sa.JSON(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("brand"),
    )
    op.create_table(
        "fact_opinions",
        sa.Column("user", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("opinion_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("text", sa.Text(), nullable=True),
        sa.Column("brand", sa.Text(), nullable=True),
        sa.Column("age", sa.Text(), nullable=True),
        sa.Column("gender", sa.Text(), nullable=True),
        sa.Column("written_at", MOMENT, nullable=True),
        sa.Column("observed_at", MOMENT, nullable=True),
        sa.Column("older_fields", sa.JSON(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("user", "opinion_id"),
    )
    op.create_table(
        "fact_polar_words",
        sa.Column("word", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("polarity", sa.Float(), nullable=True),
        sa.Column("observed_at", MOMENT, nullable=True),
        sa.Column("older_fields", sa.JSON(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("word"),
    )
    op.create_table(
        "fact_sememes",
        sa.Column("sememe_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("parent_id", sa.Text(), nullable=True),
        sa.Column("observed_at", MOMENT, nullable=True),
        sa.Column("older_fields", sa.JSON(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("sememe_id"),
    )
    op.create_table(
        "fact_word_senses",
        sa.Column("word", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("definition", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("observed_at", MOMENT, nullable=True),
        sa.Column("older_fields", sa.JSON(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("word", "definition"),
    )
    op.create_table(
        "result_audiences",
        sa.Column("run_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("brand", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("rank", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("user", sa.Text(), nullable=True),
        sa.Column("compatibility", sa.Float(), nullable=True),
        sa.Column("mention_count", sa.Integer(), nullable=True),
        sa.Column("is_customer", sa.Boolean(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("run_id", "brand", "rank"),
    )
    op.create_table(
        "result_brand_preferences",
        sa.Column("run_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("user", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("basis", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("rank", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("brand", sa.Text(), nullable=True),
        sa.Column("score", sa.Float(), nullable=True),
        sa.Column("positive_tags", sa.JSON(), nullable=True),
        sa.Column("negative_tags", sa.JSON(), nullable=True),
        sa.Column("potential_tags", sa.JSON(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("run_id", "user", "basis", "rank"),
    )
    op.create_table(
        "result_brands",
        sa.Column("run_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("brand", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("tags", sa.JSON(), nullable=True),
        sa.Column("tag_source", sa.Text(), nullable=True),
        sa.Column("text_count", sa.Integer(), nullable=True),
        sa.Column("customer_count", sa.Integer(), nullable=True),
        sa.Column("rating", sa.Float(), nullable=True),
        sa.Column("sentiment", sa.Float(), nullable=True),
        sa.Column("audience_count", sa.Integer(), nullable=True),
        sa.Column("cloud", sa.JSON(), nullable=True),
        sa.PrimaryKeyConstraint("run_id", "brand"),
    )
    op.create_table(
        "result_consumers",
        sa.Column("run_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("user", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("text_count", sa.Integer(), nullable=True),
        sa.Column("product_count", sa.Integer(), nullable=True),
        sa.Column("calm", sa.Float(), nullable=True),
        sa.Column("joy", sa.Float(), nullable=True),
        sa.Column("intensity", sa.Float(), nullable=True),
        sa.Column("angle", sa.Float(), nullable=True),
        sa.Column("mood", sa.Text(), nullable=True),
        sa.Column("price_emphasis", sa.Float(), nullable=True),
        sa.Column("quality_emphasis", sa.Float(), nullable=True),
        sa.Column("look_emphasis", sa.Float(), nullable=True),
        sa.Column("nearest_brand", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("run_id", "user"),
    )
    op.create_table(
        "result_recommendations",
        sa.Column("run_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("user", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("rank", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("product", sa.Text(), nullable=True),
        sa.Column("brand", sa.Text(), nullable=True),
        sa.Column("score", sa.Float(), nullable=True),
        sa.Column("predicted_rating", sa.Float(), nullable=True),
        sa.Column("need_satisfaction", sa.Float(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("run_id", "user", "rank"),
    )
    op.create_table(
        "result_rules",
        sa.Column("run_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("level", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("rank", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("antecedent", sa.JSON(), nullable=True),
        sa.Column("consequent", sa.Text(), nullable=True),
        sa.Column("basket_count", sa.Integer(), nullable=True),
        sa.Column("support", sa.Float(), nullable=True),
        sa.Column("confidence", sa.Float(), nullable=True),
        sa.Column("lift", sa.Float(), nullable=True),
        sa.PrimaryKeyConstraint("run_id", "level", "rank"),
    )
