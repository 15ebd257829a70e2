"""What the consumer models publish, and the views of it."""

from typing import Any

import sqlalchemy as sa

from ipsomun.warehouse.schema import Json, column, key, view
from ipsomun.warehouse.tables.runs import published, result_table

RUN_NAME = "consumers"


def _reason_note() -> sa.Column[Any]:
    return column("reason_note", Json, "The reason as a code with values, to be worded for a reader.")


result_brands = result_table(
    "result_brands",
    "A brand, its tags and what reviewers say of it.",
    key("brand", sa.Text, "The brand."),
    column("tags", Json, "The topics that its audience is matched on."),
    column("tag_source", sa.Text, "given, description or reviews; null where it has no tags."),
    column("text_count", sa.Integer, "Reviews and opinions about it."),
    column("customer_count", sa.Integer, "Named users who wrote them."),
    column("rating", sa.Float, "Its mean stars."),
    column("sentiment", sa.Float, "The mean sentiment of those texts, 0 to 1."),
    column("audience_count", sa.Integer, "The users on its list in `audiences`."),
    column("cloud", Json, "Its 100 commonest words, each as [word, clauses, sentiment]."),
    column("favourable_count", sa.Integer, "Users above the neutral 0.5, whether or not the list has room."),
)

result_brand_texts = result_table(
    "result_brand_texts",
    "The reviews and opinions behind a brand's figures and tags.",
    key("brand", sa.Text, "The brand."),
    key("tag", sa.Text, "One of its tags, which the text praises; empty in the list of all its texts."),
    key("place", sa.Integer, "0 is the newest."),
    column("shop", sa.Text, "A review's shop."),
    column("review_id", sa.Text, "A review's id."),
    column("user", sa.Text, "An opinion's writer."),
    column("opinion_id", sa.Text, "An opinion's id."),
)

result_audiences = result_table(
    "result_audiences",
    "The users who best match a brand.",
    key("brand", sa.Text, "The brand."),
    key("rank", sa.Integer, "1 is the best match."),
    column("user", sa.Text, "The reviewer or writer."),
    column("compatibility", sa.Float, "The Compatibility Index: 0 to 1, and 0.5 is neutral."),
    column("mention_count", sa.Integer, "Mentions of the brand's tags in the user's clauses."),
    column("is_customer", sa.Boolean, "The user has already written about the brand."),
    column("reason", sa.Text, "The tags that the user likes and dislikes."),
    _reason_note(),
)

result_consumers = result_table(
    "result_consumers",
    "A named reviewer or writer.",
    key("user", sa.Text, "Their name; with the shop in brackets where two shops have that name."),
    column("text_count", sa.Integer, "Their distinct texts."),
    column("product_count", sa.Integer, "The products that they reviewed."),
    column("calm", sa.Float, "Their emotion from afraid, -1, to relaxed, 1; later texts weigh more."),
    column("joy", sa.Float, "Their emotion from angry or sad, -1, to happy, 1."),
    column("intensity", sa.Float, "That point's distance from neutral."),
    column("angle", sa.Float, "Its angle in degrees: 0 relaxed, 90 happy, 180 afraid, -90 angry."),
    column("mood", sa.Text, "happy, relaxed, afraid, angry or neutral; null with no text."),
    column("price_emphasis", sa.Float, "The share of their attention that goes to price."),
    column("quality_emphasis", sa.Float, "The share that goes to quality."),
    column("look_emphasis", sa.Float, "The share that goes to look."),
    column("nearest_brand", sa.Text, "The brand of the customers who feel most like them about the tags."),
)

result_brand_preferences = result_table(
    "result_brand_preferences",
    "The brands that a user wrote about, and those that they are likely to try next.",
    key("user", sa.Text, "The reviewer or writer."),
    key("basis", sa.Text, "observed or predicted."),
    key("rank", sa.Integer, "1 is the best within that basis."),
    column("brand", sa.Text, "The brand."),
    column("score", sa.Float, "Observed: liking, 0 to 1. Predicted: its share of the user's list."),
    column("positive_tags", Json, "Tags that the user praised in this brand."),
    column("negative_tags", Json, "Tags that the user faulted in it."),
    column("potential_tags", Json, "Tags that the user has not used for it, but is likely to praise."),
    column("reason", sa.Text, "Why it is listed."),
    _reason_note(),
)

result_recommendations = result_table(
    "result_recommendations",
    "Products that a user has not reviewed and is likely to choose next.",
    key("user", sa.Text, "The reviewer or writer."),
    key("rank", sa.Integer, "1 is the best."),
    column("product", sa.Text, "The product."),
    column("brand", sa.Text, "Its brand."),
    column("score", sa.Float, "Its share of the user's list, 0 to 1."),
    column("predicted_rating", sa.Float, "The stars that the user would give."),
    column("need_satisfaction", sa.Float, "How far it exceeds what the user expects, -1 to 1."),
    column("reason", sa.Text, "The signal that raised it most."),
    _reason_note(),
)

result_rules = result_table(
    "result_rules",
    "Association rules with a lift above 1, beyond chance. A basket is all that one user reviewed and did "
    "not dislike.",
    key("level", sa.Text, "product or brand."),
    key("rank", sa.Integer, "By the lift that the evidence can bear."),
    column("antecedent", Json, "Who has all of these..."),
    column("consequent", sa.Text, "...tends to have this."),
    column("basket_count", sa.Integer, "Baskets that hold both sides."),
    column("support", sa.Float, "Their share of all baskets."),
    column("confidence", sa.Float, "Their share of the baskets that hold the antecedent."),
    column("lift", sa.Float, "Confidence over the consequent's own support."),
)


def _published_view(results: sa.Table, *order: str) -> sa.TableClause:
    columns = [*(each for each in results.c if each.name not in ("run_id", "reason_note")), results.c.run_id]
    query = sa.select(*columns).select_from(published(results))
    return view(results.name.removeprefix("result_"), results.info["doc"], query, order)


brands = _published_view(result_brands, "brand")
audiences = _published_view(result_audiences, "brand", "rank")
consumers = _published_view(result_consumers, "user")
brand_preferences = _published_view(result_brand_preferences, "user", "basis", "rank")
recommendations = _published_view(result_recommendations, "user", "rank")
rules = _published_view(result_rules, "level", "rank")
