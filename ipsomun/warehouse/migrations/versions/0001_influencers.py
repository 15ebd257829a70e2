"""Facts, analysis and rankings."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

MOMENT = sa.DateTime(timezone=True).with_variant(sa.Text(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "analysis_comments",
        sa.Column("text_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("real_probability", sa.Float(), nullable=True),
        sa.Column("positive_probability", sa.Float(), nullable=True),
        sa.PrimaryKeyConstraint("text_key"),
    )
    op.create_table(
        "analysis_images",
        sa.Column("content_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=True),
        sa.Column("failure", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("content_key"),
    )
    op.create_table(
        "analysis_profiles",
        sa.Column("text_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("character_count", sa.Integer(), nullable=False),
        sa.Column("word_count", sa.Integer(), nullable=False),
        sa.Column("noun_count", sa.Integer(), nullable=False),
        sa.Column("josa_count", sa.Integer(), nullable=False),
        sa.Column("sentence_count", sa.Integer(), nullable=False),
        sa.Column("objective_share", sa.Float(), nullable=True),
        sa.Column("ad_likeness", sa.Float(), nullable=True),
        sa.Column("terms", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("text_key"),
    )
    op.create_table(
        "analysis_signals",
        sa.Column("text_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("phrases", sa.LargeBinary(), nullable=False),
        sa.Column("fingerprint", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("text_key"),
    )
    op.create_table(
        "analysis_verdicts",
        sa.Column("blog_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("log_no", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("post_revision", sa.Integer(), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("sponsorship", sa.Text(), nullable=False),
        sa.Column("sponsorship_evidence", sa.Text(), nullable=True),
        sa.Column("is_ad_by_paper", sa.Boolean(), nullable=True),
        sa.Column("disclosure_finding", sa.Text(), nullable=True),
        sa.Column("disclosure_reason", sa.Text(), nullable=True),
        sa.Column("disclosure_code", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("blog_id", "log_no"),
    )
    op.create_table(
        "awaited_images",
        sa.Column("blog_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("log_no", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("url", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("image_revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("blog_id", "log_no", "url"),
    )
    op.create_table(
        "blogger_overrides",
        sa.Column("blog_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("is_eligible", sa.Boolean(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.Column("corrected_by", sa.Text(), nullable=True),
        sa.Column("corrected_at", MOMENT, nullable=False),
        sa.PrimaryKeyConstraint("blog_id"),
    )
    op.create_table(
        "comment_corrections",
        sa.Column("comment_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("is_real", sa.Boolean(), nullable=True),
        sa.Column("is_positive", sa.Boolean(), nullable=True),
        sa.Column("corrected_by", sa.Text(), nullable=True),
        sa.Column("corrected_at", MOMENT, nullable=False),
        sa.PrimaryKeyConstraint("comment_id"),
    )
    op.create_table(
        "crawl_reports",
        sa.Column("source", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("target", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("ended_at", MOMENT, autoincrement=False, nullable=False),
        sa.Column("outcome", sa.Text(), nullable=True),
        sa.Column("detail", sa.Text(), nullable=True),
        sa.Column("request_count", sa.Integer(), nullable=True),
        sa.Column("record_count", sa.Integer(), nullable=True),
        sa.Column("fill_rates", sa.JSON(), nullable=True),
        sa.Column("observed_at", MOMENT, nullable=True),
        sa.Column("older_fields", sa.JSON(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("source", "target", "ended_at"),
    )
    op.create_table(
        "fact_bloggers",
        sa.Column("blog_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("blog_no", sa.Text(), nullable=True),
        sa.Column("nickname", sa.Text(), nullable=True),
        sa.Column("blog_name", sa.Text(), nullable=True),
        sa.Column("category", sa.Text(), nullable=True),
        sa.Column("neighbor_count", sa.BigInteger(), nullable=True),
        sa.Column("total_visitors", sa.BigInteger(), nullable=True),
        sa.Column("mean_daily_visitors", sa.Float(), nullable=True),
        sa.Column("is_counter_hidden", sa.Boolean(), nullable=True),
        sa.Column("state", sa.Text(), nullable=True),
        sa.Column("post_list_read_at", MOMENT, nullable=True),
        sa.Column("observed_at", MOMENT, nullable=True),
        sa.Column("older_fields", sa.JSON(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("blog_id"),
    )
    op.create_table(
        "fact_bookmarks",
        sa.Column("shop", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("listing_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("stars", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("newest_id", sa.Text(), nullable=True),
        sa.Column("newest_at", MOMENT, nullable=True),
        sa.Column("read_count", sa.Integer(), nullable=True),
        sa.Column("ending", sa.Text(), nullable=True),
        sa.Column("observed_at", MOMENT, nullable=True),
        sa.Column("older_fields", sa.JSON(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("shop", "listing_id", "stars"),
    )
    op.create_table(
        "fact_comments",
        sa.Column("comment_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("blog_id", sa.Text(), nullable=False),
        sa.Column("log_no", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("text_key", sa.BigInteger(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=True),
        sa.Column("author_id", sa.Text(), nullable=True),
        sa.Column("is_owner", sa.Boolean(), nullable=True),
        sa.Column("is_reply", sa.Boolean(), nullable=True),
        sa.Column("written_at", MOMENT, nullable=True),
        sa.Column("observed_at", MOMENT, nullable=True),
        sa.Column("older_fields", sa.JSON(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("comment_id"),
    )
    op.create_index(
        op.f("ix_fact_comments_blog_id_log_no"), "fact_comments", ["blog_id", "log_no"], unique=False
    )
    op.create_table(
        "fact_images",
        sa.Column("url", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("outcome", sa.Text(), nullable=True),
        sa.Column("content_key", sa.BigInteger(), nullable=True),
        sa.Column("observed_at", MOMENT, nullable=True),
        sa.Column("older_fields", sa.JSON(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("url"),
    )
    op.create_table(
        "fact_listings",
        sa.Column("shop", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("listing_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("url", sa.Text(), nullable=True),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("brand", sa.Text(), nullable=True),
        sa.Column("category", sa.Text(), nullable=True),
        sa.Column("price", sa.Float(), nullable=True),
        sa.Column("currency", sa.Text(), nullable=True),
        sa.Column("review_count", sa.Integer(), nullable=True),
        sa.Column("observed_at", MOMENT, nullable=True),
        sa.Column("older_fields", sa.JSON(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("shop", "listing_id"),
    )
    op.create_table(
        "fact_posts",
        sa.Column("blog_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("log_no", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("text_length", sa.Integer(), nullable=True),
        sa.Column("text_key", sa.BigInteger(), nullable=True),
        sa.Column("posted_at", MOMENT, nullable=True),
        sa.Column("image_count", sa.Integer(), nullable=True),
        sa.Column("sticker_count", sa.Integer(), nullable=True),
        sa.Column("gif_count", sa.Integer(), nullable=True),
        sa.Column("video_count", sa.Integer(), nullable=True),
        sa.Column("paragraph_count", sa.Integer(), nullable=True),
        sa.Column("map_count", sa.Integer(), nullable=True),
        sa.Column("comment_count", sa.Integer(), nullable=True),
        sa.Column("like_count", sa.Integer(), nullable=True),
        sa.Column("tags", sa.JSON(), nullable=True),
        sa.Column("links", sa.JSON(), nullable=True),
        sa.Column("images", sa.JSON(), nullable=True),
        sa.Column("claims_own_purchase", sa.Boolean(), nullable=True),
        sa.Column("ad_mark", sa.Text(), nullable=True),
        sa.Column("state", sa.Text(), nullable=True),
        sa.Column("page_read_at", MOMENT, nullable=True),
        sa.Column("comments_read_at", MOMENT, nullable=True),
        sa.Column("comment_count_when_read", sa.Integer(), nullable=True),
        sa.Column("observed_at", MOMENT, nullable=True),
        sa.Column("older_fields", sa.JSON(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("blog_id", "log_no"),
    )
    op.create_index(op.f("ix_fact_posts_text_key"), "fact_posts", ["text_key"], unique=False)
    op.create_table(
        "fact_reviews",
        sa.Column("shop", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("review_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("listing_id", sa.Text(), nullable=True),
        sa.Column("product", sa.Text(), nullable=True),
        sa.Column("brand", sa.Text(), nullable=True),
        sa.Column("option", sa.Text(), nullable=True),
        sa.Column("reviewer", sa.Text(), nullable=True),
        sa.Column("reviewer_name", sa.Text(), nullable=True),
        sa.Column("is_reviewer_masked", sa.Boolean(), nullable=True),
        sa.Column("is_top_reviewer", sa.Boolean(), nullable=True),
        sa.Column("reviewer_traits", sa.JSON(), nullable=True),
        sa.Column("rating", sa.Float(), nullable=True),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("text", sa.Text(), nullable=True),
        sa.Column("written_at", MOMENT, nullable=True),
        sa.Column("is_sponsored", sa.Boolean(), nullable=True),
        sa.Column("helpful_count", sa.Integer(), nullable=True),
        sa.Column("parent_review_id", sa.Text(), nullable=True),
        sa.Column("observed_at", MOMENT, nullable=True),
        sa.Column("older_fields", sa.JSON(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("shop", "review_id"),
    )
    op.create_table(
        "fact_search_hits",
        sa.Column("blog_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("log_no", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("product_key", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("position", sa.Integer(), nullable=True),
        sa.Column("observed_at", MOMENT, nullable=True),
        sa.Column("older_fields", sa.JSON(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("blog_id", "log_no", "product_key"),
    )
    op.create_index(
        op.f("ix_fact_search_hits_product_key"), "fact_search_hits", ["product_key"], unique=False
    )
    op.create_table(
        "fact_texts",
        sa.Column("text_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("text_key"),
    )
    op.create_table(
        "fact_visitors",
        sa.Column("blog_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("day", sa.Date(), autoincrement=False, nullable=False),
        sa.Column("visitors", sa.BigInteger(), nullable=True),
        sa.Column("observed_at", MOMENT, nullable=True),
        sa.Column("older_fields", sa.JSON(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("blog_id", "day"),
    )
    op.create_table(
        "forgotten_people",
        sa.Column("person_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("person_key"),
    )
    op.create_table(
        "host_pauses",
        sa.Column("host", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("resume_at", MOMENT, nullable=True),
        sa.Column("observed_at", MOMENT, nullable=True),
        sa.Column("older_fields", sa.JSON(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("host"),
    )
    op.create_table(
        "image_files",
        sa.Column("content_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("stored_at", MOMENT, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("content_key"),
    )
    op.create_table(
        "kept_pages",
        sa.Column("url", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("source", sa.Text(), nullable=True),
        sa.Column("target", sa.Text(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.Column("content", sa.LargeBinary(), nullable=True),
        sa.Column("observed_at", MOMENT, nullable=True),
        sa.Column("older_fields", sa.JSON(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("url"),
    )
    op.create_table(
        "post_corrections",
        sa.Column("blog_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("log_no", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("sponsorship", sa.Text(), nullable=False),
        sa.Column("corrected_by", sa.Text(), nullable=True),
        sa.Column("corrected_at", MOMENT, nullable=False),
        sa.PrimaryKeyConstraint("blog_id", "log_no"),
    )
    op.create_table(
        "product_merges",
        sa.Column("merged_key", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("product_key", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("merged_key"),
    )
    op.create_table(
        "products",
        sa.Column("product_key", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("named_by", sa.Integer(), nullable=True),
        sa.Column("is_watched", sa.Boolean(), nullable=False),
        sa.Column("is_it", sa.Boolean(), nullable=True),
        sa.Column("description", sa.Text(), nullable=True),
        sa.Column("search_phrases", sa.JSON(), nullable=False),
        sa.Column("aliases", sa.JSON(), nullable=False),
        sa.Column("excluded_words", sa.JSON(), nullable=False),
        sa.Column("shop_urls", sa.JSON(), nullable=False),
        sa.Column("properties", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("product_key"),
    )
    op.create_table(
        "result_bloggers",
        sa.Column("run_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("blog_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("daily_visitors", sa.Float(), nullable=True),
        sa.Column("size_band", sa.Text(), nullable=True),
        sa.Column("post_count", sa.Integer(), nullable=False),
        sa.Column("last_post_at", MOMENT, nullable=True),
        sa.Column("posts_per_month", sa.Float(), nullable=True),
        sa.Column("sponsored_share", sa.Float(), nullable=True),
        sa.Column("real_comment_share", sa.Float(), nullable=True),
        sa.Column("organic_likes", sa.Float(), nullable=True),
        sa.Column("organic_comments", sa.Float(), nullable=True),
        sa.Column("sponsored_likes", sa.Float(), nullable=True),
        sa.Column("sponsored_comments", sa.Float(), nullable=True),
        sa.Column("reactions_low", sa.Float(), nullable=True),
        sa.Column("reactions_high", sa.Float(), nullable=True),
        sa.Column("expected_clicks", sa.Float(), nullable=True),
        sa.Column("clicks_low", sa.Float(), nullable=True),
        sa.Column("clicks_high", sa.Float(), nullable=True),
        sa.Column("conversion_rate", sa.Float(), nullable=True),
        sa.Column("conversion_low", sa.Float(), nullable=True),
        sa.Column("conversion_high", sa.Float(), nullable=True),
        sa.Column("text_score", sa.Float(), nullable=True),
        sa.Column("reach_score", sa.Float(), nullable=True),
        sa.Column("tone_score", sa.Float(), nullable=True),
        sa.Column("pcr_score", sa.Float(), nullable=True),
        sa.Column("is_eligible", sa.Boolean(), nullable=False),
        sa.Column("bars", sa.JSON(), nullable=True),
        sa.Column("warnings", sa.JSON(), nullable=True),
        sa.PrimaryKeyConstraint("run_id", "blog_id"),
    )
    op.create_index(
        op.f("ix_result_bloggers_run_id_position"), "result_bloggers", ["run_id", "position"], unique=False
    )
    op.create_table(
        "result_cells",
        sa.Column("run_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("blog_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("product_key", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("text_score", sa.Float(), nullable=True),
        sa.Column("reach_score", sa.Float(), nullable=True),
        sa.Column("tone_score", sa.Float(), nullable=True),
        sa.Column("pcr_score", sa.Float(), nullable=True),
        sa.Column("post_count", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("run_id", "blog_id", "product_key"),
    )
    op.create_index(
        op.f("ix_result_cells_run_id_product_key"), "result_cells", ["run_id", "product_key"], unique=False
    )
    op.create_table(
        "result_copies",
        sa.Column("run_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("blog_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("log_no", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("author_id", sa.Text(), nullable=False),
        sa.Column("earlier_log_no", sa.Text(), nullable=False),
        sa.Column("overlap", sa.Float(), nullable=False),
        sa.PrimaryKeyConstraint("run_id", "blog_id", "log_no"),
    )
    op.create_table(
        "result_models",
        sa.Column("run_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("part", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("run_id", "part"),
    )
    op.create_table(
        "result_post_scores",
        sa.Column("run_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("blog_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("log_no", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("product_key", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("relevance", sa.Float(), nullable=True),
        sa.Column("is_sponsored", sa.Boolean(), nullable=True),
        sa.Column("word_frequency_score", sa.Float(), nullable=True),
        sa.Column("tfidf_score", sa.Float(), nullable=True),
        sa.Column("noun_josa_score", sa.Float(), nullable=True),
        sa.Column("length_score", sa.Float(), nullable=True),
        sa.Column("image_score", sa.Float(), nullable=True),
        sa.Column("video_score", sa.Float(), nullable=True),
        sa.Column("gif_score", sa.Float(), nullable=True),
        sa.Column("sticker_score", sa.Float(), nullable=True),
        sa.Column("characters_per_image_score", sa.Float(), nullable=True),
        sa.Column("directness_score", sa.Float(), nullable=True),
        sa.Column("text_score", sa.Float(), nullable=True),
        sa.Column("reach_score", sa.Float(), nullable=True),
        sa.Column("tone_score", sa.Float(), nullable=True),
        sa.Column("pcr_score", sa.Float(), nullable=True),
        sa.PrimaryKeyConstraint("run_id", "blog_id", "log_no", "product_key"),
    )
    op.create_table(
        "result_products",
        sa.Column("run_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("product_key", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("found_count", sa.Integer(), nullable=False),
        sa.Column("post_count", sa.Integer(), nullable=False),
        sa.Column("blogger_count", sa.Integer(), nullable=False),
        sa.Column("similar_products", sa.JSON(), nullable=False),
        sa.Column("notes", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("run_id", "product_key"),
    )
    op.create_table(
        "result_rankings",
        sa.Column("run_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("product_key", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("place", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("blog_id", sa.Text(), nullable=False),
        sa.Column("pcr_score", sa.Float(), nullable=True),
        sa.Column("score_low", sa.Float(), nullable=True),
        sa.Column("score_high", sa.Float(), nullable=True),
        sa.Column("expected_score", sa.Float(), nullable=True),
        sa.Column("subject_fit", sa.Float(), nullable=True),
        sa.Column("basis", sa.Text(), nullable=False),
        sa.Column("post_count", sa.Integer(), nullable=False),
        sa.Column("nearest_key", sa.Text(), nullable=True),
        sa.Column("reasons", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("run_id", "product_key", "place"),
    )
    op.create_table(
        "runs",
        sa.Column("run_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("sequence", sa.Integer(), nullable=False),
        sa.Column("as_of", MOMENT, nullable=True),
        sa.Column("published_at", MOMENT, nullable=False),
        sa.Column("settings", sa.JSON(), nullable=False),
        sa.Column("models", sa.JSON(), nullable=False),
        sa.Column("summary", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("run_id"),
    )
    op.create_table(
        "sent_notices",
        sa.Column("subject", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("sent_at", MOMENT, nullable=False),
        sa.PrimaryKeyConstraint("subject"),
    )
    op.create_table(
        "trained_models",
        sa.Column("model", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("language", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("trained_at", MOMENT, nullable=False),
        sa.Column("source", sa.Text(), nullable=True),
        sa.Column("trial", sa.JSON(), nullable=True),
        sa.Column("weights", sa.LargeBinary(), nullable=True),
        sa.PrimaryKeyConstraint("model", "language", "number"),
    )
    op.create_table(
        "publications",
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("run_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id"],
            ["runs.run_id"],
        ),
        sa.PrimaryKeyConstraint("name"),
    )
