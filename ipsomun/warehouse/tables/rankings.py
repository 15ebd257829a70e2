"""The results of a ranking run, and the views that show the published ones."""

from typing import Any

import sqlalchemy as sa

from ipsomun.warehouse.schema import Json, Moment, blog_key, column, key, post_key, view
from ipsomun.warehouse.tables.corrections import blogger_overrides
from ipsomun.warehouse.tables.products import products
from ipsomun.warehouse.tables.runs import published, result_table, runs
from scoring.influencers.settings import TOP

STORED_PLACES = 100


def _product_key() -> sa.Column[Any]:
    return key("product_key", sa.Text, "The product's row in products.")


def _scores() -> tuple[sa.Column[Any], ...]:
    return (
        column("text_score", sa.Float, "How the writing reads, 0 to 1; null where no text was read."),
        column("reach_score", sa.Float, "Comments, likes, visitors and neighbours, 0 to 1."),
        column("tone_score", sa.Float, "The share of sentences in the tone that suits the product's kind."),
        column("pcr_score", sa.Float, "Text, reach and tone together, 0 to 1. An index, not a rate."),
    )


def _forecasts(kind: str) -> tuple[sa.Column[Any], ...]:
    return (
        column(f"{kind}_likes", sa.Float, f"The likes forecast for their next {kind} post."),
        column(
            f"{kind}_comments",
            sa.Float,
            f"The comments forecast for their next {kind} post, less the courtesy ones. "
            "Where real_comment_share is null none of theirs was read, and other blogs' share stands in.",
        ),
    )


result_post_scores = result_table(
    "result_post_scores",
    "A post that counts for a product, and its score. A part that is unknown is null, and is left out.",
    *post_key(),
    _product_key(),
    column("relevance", sa.Float, "How surely the post is about the product, 0 to 1."),
    column("is_sponsored", sa.Boolean, "The method took it for a paid post."),
    column("word_frequency_score", sa.Float, "Words of direct reviews against words of paid ones."),
    column("tfidf_score", sa.Float, "Closeness to the direct reviews, less closeness to the paid ones."),
    column("noun_josa_score", sa.Float, "Nouns to postpositions; best a little above the mean."),
    column("length_score", sa.Float, "Shorter is better."),
    column("image_score", sa.Float, "More photos are better."),
    column("video_score", sa.Float, "1 where the post has a video."),
    column("gif_score", sa.Float, "More GIFs are better."),
    column("sticker_score", sa.Float, "More stickers are better."),
    column("characters_per_image_score", sa.Float, "Fewer characters for each photo are better."),
    column("directness_score", sa.Float, "1 less the ad-likeness. Replaces noun_josa_score in `improved`."),
    *_scores(),
    sa.Index(None, "run_id", "product_key", "blog_id", "log_no"),
)

result_cells = result_table(
    "result_cells",
    "The mean over one blogger's posts on one product.",
    blog_key(),
    _product_key(),
    *_scores(),
    column("post_count", sa.Integer, "The posts behind it.", nullable=False),
    sa.Index(None, "run_id", "product_key"),
)

result_bloggers = result_table(
    "result_bloggers",
    "What a run found about a blogger, whatever the product.",
    blog_key(),
    column("position", sa.Integer, "Their place in the arrays of result_models.", nullable=False),
    column("daily_visitors", sa.Float, "Daily visitors; null where hidden or not read."),
    column("size_band", sa.Text, "nano (under 100 visitors a day), micro, mid (from 1,000), macro (5,000)."),
    column("post_count", sa.Integer, "Posts known.", nullable=False),
    column("last_post_at", Moment, "The newest post known, which may not be their newest."),
    column("posts_per_month", sa.Float, "Over the last half year; null unless the post list was fetched."),
    column("sponsored_share", sa.Float, "The share of their judged posts that are paid for."),
    column("real_comment_share", sa.Float, "The share of readers' labelled comments that are real."),
    *_forecasts("organic"),
    *_forecasts("sponsored"),
    column("reactions_low", sa.Float, "A sponsored post's likes + comments: low end, 80% interval."),
    column("reactions_high", sa.Float, "The high end."),
    column("expected_clicks", sa.Float, "The median clicks of one post; null without enough outcomes."),
    column("clicks_low", sa.Float, "The low end of its 80% interval."),
    column("clicks_high", sa.Float, "The high end."),
    column(
        "conversion_rate", sa.Float, "Orders over clicks, from outcomes: theirs, drawn toward everyone's."
    ),
    column("conversion_low", sa.Float, "The low end of its 80% interval."),
    column("conversion_high", sa.Float, "The high end."),
    *_scores(),
    column("is_eligible", sa.Boolean, "Nothing bars them, or a person overruled it.", nullable=False),
    column("bars", Json, "Why they cannot be hired: codes with parameters and evidence; null for none."),
    column("warnings", Json, "What to look at before hiring them, in the same form."),
    column("niche", Json, "Words that tell what several of their posts are about; null where none do."),
    column("reactions_for_size", sa.Float, "Their likes and comments over those of blogs of their size."),
    column("ad_like_share", sa.Float, "The share of their posts with no payment found that read like ads."),
    sa.Index(None, "run_id", "position"),
)

result_copies = result_table(
    "result_copies",
    "A post that is nearly the same as an earlier one.",
    *post_key(),
    column("author_id", sa.Text, "The blog of the earlier post.", nullable=False),
    column("earlier_log_no", sa.Text, "The earlier post.", nullable=False),
    column("overlap", sa.Float, "The estimated share of their text that is common.", nullable=False),
)

result_products = result_table(
    "result_products",
    "What a run found about a product.",
    _product_key(),
    column("position", sa.Integer, "Its place in the arrays of result_models.", nullable=False),
    column("found_count", sa.Integer, "Posts that a search found or that name it.", nullable=False),
    column("post_count", sa.Integer, "Those that are about it.", nullable=False),
    column("blogger_count", sa.Integer, "Their bloggers.", nullable=False),
    column("as_of", Moment, "The date of the newest data on the product; null where none is dated."),
    column("similar_products", Json, "The nearest products: product_key and similarity.", nullable=False),
    column("notes", Json, "Remarks on its list, such as several senses, as codes.", nullable=False),
    column("subject_key", sa.Text, "A hash of the names and description that result_close_posts are for."),
    column("is_provisional", sa.Boolean, "The product's first crawl had not finished."),
)

result_close_posts = result_table(
    "result_close_posts",
    "A post that is close to a product's subject, though it neither names the product nor was found for it.",
    _product_key(),
    *post_key(),
    column("certainty", sa.Float, "How surely it is on the subject, 0 to 1.", nullable=False),
)

OF_NO_PRODUCT = ""
result_corrections = result_table(
    "result_corrections",
    "A person's correction that the run built on. One of a verdict or a comment has an empty product_key.",
    _product_key(),
    *post_key(),
    column("is_on_topic", sa.Boolean, "What the person said of the post and the product."),
    column("relevance", sa.Float, "What the method itself made of them, 0 to 1."),
)

result_rankings = result_table(
    "result_rankings",
    "The best eligible bloggers for a product. The view leaves out those whom a person has banned.",
    _product_key(),
    key("place", sa.Integer, "From 1, before bans."),
    column("blog_id", sa.Text, "The blog's id.", nullable=False),
    column("pcr_score", sa.Float, "expected_score, less discounts for subject and dormancy. An index."),
    column("score_low", sa.Float, "The low end of an 80% interval for the score of their next post."),
    column("score_high", sa.Float, "The high end, which supposes that the subject suits them."),
    column("expected_score", sa.Float, "What a post of theirs on the product is expected to score."),
    column("subject_fit", sa.Float, "How near their writing is to the product, 0 to 1."),
    column(
        "basis",
        sa.Text,
        "observed, close_posts, similar_products, similar_bloggers or baseline.",
        nullable=False,
    ),
    column("post_count", sa.Integer, "Their posts on the product.", nullable=False),
    column("nearest_key", sa.Text, "The nearest product that they wrote about, where they have none on it."),
    column("reasons", sa.Text, "Why, in plain words.", nullable=False),
)

result_models = result_table(
    "result_models",
    "The fitted fill, from which any cell is scored on demand. It holds numbers, and no name or id.",
    key("part", sa.Text, "Which arrays."),
    column("content", sa.LargeBinary, "The arrays, as a NumPy .npz file.", nullable=False),
)


def _of_known_products(results: sa.Table) -> sa.Join:
    return published(results).join(products, products.c.product_key == results.c.product_key)


def _without(results: sa.Table, *names: str) -> list[sa.Column[Any]]:
    return [part for part in results.c if part.name not in ("run_id", "product_key", *names)]


_product, _method = products.c.name.label("product"), runs.c.name.label("method")
_DOCS: dict[str, Any] = {"product": "The product's name.", "method": "improved or paper."}
_TRAITS = ("niche", "reactions_for_size", "ad_like_share")
_post, _cell, _place, _blogger = result_post_scores.c, result_cells.c, result_rankings.c, result_bloggers.c

post_scores = view(
    "post_scores",
    "Each post's score for each product that it is about. A part that is unknown is null.",
    sa.select(
        _post.blog_id, _post.log_no, _product, *_without(result_post_scores, "blog_id", "log_no"), _method
    ).select_from(_of_known_products(result_post_scores)),
    ("product", "blog_id", "log_no"),
    **_DOCS,
)

matrix = view(
    "matrix",
    "The observed cells of the influencer x product matrix.",
    sa.select(_cell.blog_id, _product, *_without(result_cells, "blog_id"), _method).select_from(
        _of_known_products(result_cells)
    ),
    ("product", "blog_id"),
    **_DOCS,
)

blogger_summaries = view(
    "blogger_summaries",
    "Each blogger's size, forecast, bars and warnings, as the published run found them.",
    sa.select(*_without(result_bloggers, "position", *_TRAITS), _method, *_blogger[_TRAITS]).select_from(
        published(result_bloggers)
    ),
    ("blog_id",),
    method=_DOCS["method"],
)

is_good_list = (result_products.c.blogger_count >= TOP) & result_products.c.is_provisional.is_not(True)
"""It is not provisional, and those who wrote on the product can fill it."""
is_banned = sa.exists().where(blogger_overrides.c.blog_id == _place.blog_id, ~blogger_overrides.c.is_eligible)
_listed = (
    sa.select(
        _product,
        sa.func.row_number(type_=sa.Integer)
        .over(partition_by=(runs.c.name, products.c.name), order_by=_place.place)
        .label("rank"),
        *_without(result_rankings, "place", "nearest_key", "reasons"),
        _blogger.daily_visitors,
        _blogger.size_band,
        _blogger.last_post_at,
        _blogger.is_eligible,
        _place.reasons,
        _method,
        result_products.c.as_of,
        runs.c.run_id,
        sa.func.coalesce(result_products.c.is_provisional, False).label("is_provisional"),
    )
    .select_from(_of_known_products(result_rankings))
    .join(result_bloggers, (_blogger.run_id == _place.run_id) & (_blogger.blog_id == _place.blog_id))
    .join(
        result_products,
        (result_products.c.run_id == _place.run_id) & (result_products.c.product_key == _place.product_key),
    )
    .where(~is_banned)
    .subquery("listed")
)

rankings = view(
    "rankings",
    f"The top {STORED_PLACES} bloggers who can be hired for each product.",
    sa.select(_listed).where(_listed.c.rank <= STORED_PLACES),
    ("product", "rank"),
    rank="From 1. Ties break on blog_id.",
    is_provisional="The product's first crawl had not finished, so the list will still change.",
    **_DOCS,
)
