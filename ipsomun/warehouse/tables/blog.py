"""Facts about Naver Blog."""

import sqlalchemy as sa

from ipsomun.warehouse.schema import Json, Moment, blog_key, column, fact_table, key, post_key, table

fact_bloggers = fact_table(
    "fact_bloggers",
    "A blog.",
    blog_key(),
    column("blog_no", sa.Text, "Naver's number for the blog."),
    column("nickname", sa.Text, "The name that the blogger shows."),
    column("blog_name", sa.Text, "The blog's title."),
    column("category", sa.Text, "The blog's subject in Naver's directory."),
    column("neighbor_count", sa.BigInteger, "Neighbours (이웃)."),
    column("total_visitors", sa.BigInteger, "Visitors since the blog began."),
    column("mean_daily_visitors", sa.Float, "Daily visitors as a file gave them."),
    column("is_counter_hidden", sa.Boolean, "The blogger hides the visitor counter."),
    column("state", sa.Text, "live, private or gone."),
    column("post_list_read_at", Moment, "When the list of the blog's posts was last fetched."),
    record="Blogger",
)

fact_visitors = fact_table(
    "fact_visitors",
    "A blog's visitors on one finished day.",
    blog_key(),
    key("day", sa.Date, "The day, in Korean time."),
    column("visitors", sa.BigInteger, "Visitors on that day."),
    record="VisitorReading",
)

fact_texts = table(
    "fact_texts",
    "The text of posts, kept apart so that reading their other columns stays quick.",
    key("text_key", sa.BigInteger, "A hash of the text."),
    column("text", sa.Text, "The post's text. A file may have appended OCR output.", nullable=False),
)

fact_posts = fact_table(
    "fact_posts",
    "A post, or as much of it as has been seen.",
    *post_key(),
    column("title", sa.Text, "The title."),
    column("text_length", sa.Integer, "Characters in the text."),
    column("text_key", sa.BigInteger, "The text's row in fact_texts; null until it is read.", index=True),
    column("posted_at", Moment, "When it was posted."),
    column("image_count", sa.Integer, "Photos."),
    column("sticker_count", sa.Integer, "Stickers."),
    column("gif_count", sa.Integer, "GIFs."),
    column("video_count", sa.Integer, "Videos."),
    column("paragraph_count", sa.Integer, "Paragraphs."),
    column("map_count", sa.Integer, "Maps."),
    column("comment_count", sa.Integer, "Comments as Naver counts them, the blogger's own included."),
    column("like_count", sa.Integer, "Likes (공감), all reactions together."),
    column("tags", Json, "The post's tags."),
    column("links", Json, "Addresses that the post links to."),
    column("images", Json, "Images that may carry a disclosure, each with its place."),
    column("claims_own_purchase", sa.Boolean, "The blogger ticked Naver's 내돈내산 mark."),
    column("ad_mark", sa.Text, "The AD column of an imported file."),
    column("exported_verdict", Json, "The verdict that an imported export gave, with its evidence."),
    column("state", sa.Text, "live, private or gone."),
    column("page_read_at", Moment, "When the post's page was last fetched."),
    column("comments_read_at", Moment, "When its comments were last fetched."),
    column(
        "comment_count_when_read", sa.Integer, "comment_count at that time; a change has them fetched again."
    ),
    record="Post",
    followers={"text_length": "text_key"},
)

fact_search_hits = fact_table(
    "fact_search_hits",
    "A search for a product found this post. That does not prove that the post is about the product.",
    *post_key(),
    key("product_key", sa.Text, "The product's row in products."),
    column("position", sa.Integer, "Its place in the results, from 1."),
    column("is_drawn", sa.Boolean, "Its blogger was read by lot, and stands for those who are not read yet."),
    sa.Index(None, "product_key"),
    record="SearchHit",
)

fact_comments = fact_table(
    "fact_comments",
    "A comment or reply.",
    key("comment_id", sa.Text, "A hash of the post and the text, so imported and crawled copies are one."),
    column("blog_id", sa.Text, "The blog that it stands on.", nullable=False),
    column("log_no", sa.Text, "The post that it stands under.", nullable=False),
    column("text", sa.Text, "The comment.", nullable=False),
    column("text_key", sa.BigInteger, "A hash of the text.", nullable=False),
    column("position", sa.Integer, "Its place under the post."),
    column("author_id", sa.Text, "The writer's blog id."),
    column("is_owner", sa.Boolean, "The blogger wrote it; null where the source does not say."),
    column("is_reply", sa.Boolean, "It answers another comment."),
    column("written_at", Moment, "When it was written."),
    sa.Index(None, "blog_id", "log_no"),
    record="Comment",
    followers={"text": "text_key"},
)

fact_comment_readings = fact_table(
    "fact_comment_readings",
    "A crawl or a dated file gave a post's comments from the first on. One that it lacks has left the site.",
    *post_key(),
    key("day", sa.Date, "The day of the reading, in Korean time."),
    column("began_at", Moment, "A comment last seen before this was not in it."),
    column("first_written_at", Moment, "A file's oldest comment. If that is new, the file only adds."),
    column("unordered_count", sa.Integer, "The rows of a file that gave neither their places nor dates."),
    record="CommentReading",
)

fact_images = fact_table(
    "fact_images",
    "A candidate image.",
    key("url", sa.Text, "Its address in the post."),
    column("outcome", sa.Text, "How fetching it ended."),
    column("content_key", sa.BigInteger, "A hash of its bytes; null where there are none."),
    record="Image",
)

image_files = table(
    "image_files",
    "The bytes of candidate images. Dropped some days after OCR has read them.",
    key("content_key", sa.BigInteger, "A hash of the bytes."),
    column("stored_at", Moment, "When they were stored.", nullable=False),
    column("content", sa.LargeBinary, "The image file.", nullable=False),
)
