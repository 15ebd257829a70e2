"""Facts from the shops."""

import sqlalchemy as sa

from ipsomun.warehouse.schema import Json, Moment, column, fact_table, key, table, view

fact_listings = fact_table(
    "fact_listings",
    "A product as one shop lists it.",
    key("shop", sa.Text, "The shop."),
    key("listing_id", sa.Text, "The shop's number for the product."),
    column("url", sa.Text, "The product's page."),
    column("name", sa.Text, "Its name in the shop."),
    column("brand", sa.Text, "Its brand."),
    column("category", sa.Text, "Its category in the shop."),
    column("price", sa.Float, "Its selling price."),
    column("currency", sa.Text, "The currency of the price."),
    column("review_count", sa.Integer, "How many reviews the shop says that it has."),
    record="Listing",
)

fact_reviews = fact_table(
    "fact_reviews",
    "A shop review.",
    key("shop", sa.Text, "The shop."),
    key("review_id", sa.Text, "The shop's id, or a hash of the review where a file has none."),
    column("listing_id", sa.Text, "The shop's number for the product."),
    column("product", sa.Text, "The product's name."),
    column("brand", sa.Text, "The product's brand."),
    column("option", sa.Text, "The option bought, such as a colour or size."),
    column("reviewer", sa.Text, "The shop's id for the reviewer, else the name shown."),
    column("reviewer_name", sa.Text, "The name shown, where the shop also gives an id."),
    column("is_reviewer_masked", sa.Boolean, "The name is masked, and so identifies nobody."),
    column("is_top_reviewer", sa.Boolean, "The shop ranks the reviewer as a top reviewer."),
    column("reviewer_traits", Json, "What the reviewer states, such as age, gender or skin type."),
    column("rating", sa.Float, "Stars, 1 to 5."),
    column("title", sa.Text, "The review's headline."),
    column("text", sa.Text, "The review."),
    column("written_at", Moment, "When it was written."),
    column("is_sponsored", sa.Boolean, "The shop or its own words mark it as a free trial (체험단)."),
    column("helpful_count", sa.Integer, "Helpful votes."),
    column("parent_review_id", sa.Text, "The first review, where this one follows it up a month later."),
    record="Review",
)

fact_bookmarks = fact_table(
    "fact_bookmarks",
    "How far a listing's reviews have been read, so that a crawl asks only for the rest.",
    key("shop", sa.Text, "The shop."),
    key("listing_id", sa.Text, "The shop's number for the product."),
    key("stars", sa.Integer, "The star filter; 0 for none."),
    column("newest_id", sa.Text, "The newest review of the unbroken run that has been read."),
    column("newest_at", Moment, "When that review was written."),
    column("read_count", sa.Integer, "Reviews in the run."),
    column("ending", sa.Text, "open, or at the shop's last page finished or capped."),
    record="Bookmark",
)

product_brands = table(
    "product_brands",
    "The brand of a reviewed product, where its reviews state none or a person corrected it.",
    key("product", sa.Text, "The product's name in the reviews view."),
    column("brand", sa.Text, "Its brand; null where a person said that it has none."),
    column(
        "basis", sa.Text, "person, table, same_name (as a product of that name) or in_name.", nullable=False
    ),
)

_review, _listing, _joined = fact_reviews.c, fact_listings.c, product_brands.c
_product = sa.func.coalesce(_listing.name, _review.product, _review.listing_id)
_listed_reviews = fact_reviews.outerjoin(
    fact_listings, (_review.shop == _listing.shop) & (_review.listing_id == _listing.listing_id)
)
stated_brands = sa.select(_product, sa.func.coalesce(_listing.brand, _review.brand)).select_from(
    _listed_reviews
)
"""Each review's product, and the brand that its own file or shop gives."""

reviews = view(
    "reviews",
    "Shop reviews, crawled or imported.",
    sa.select(
        _review.shop,
        _review.review_id,
        _product.label("product"),
        sa.case(
            (_joined.basis == "person", _joined.brand),
            (_joined.basis == "table", sa.func.coalesce(_listing.brand, _joined.brand)),
            else_=sa.func.coalesce(_listing.brand, _review.brand, _joined.brand),
        ).label("brand"),
        _review.reviewer,
        _review.rating,
        _review.text,
        _review.written_at,
        _review.is_sponsored,
        _review.is_reviewer_masked,
        _review.is_top_reviewer,
        _review.reviewer_traits,
        _review.reviewer_name,
        _review.title,
        _review.helpful_count,
        _review.parent_review_id,
        _review.option,
        _review.listing_id,
        _listing.category,
        _listing.price,
    ).select_from(_listed_reviews.outerjoin(product_brands, _joined.product == _product)),
    ("shop", "review_id"),
    product="The product's name, else the shop's number for it.",
    brand="The product's brand: as a person said, else as stated, else from the product's name.",
)
