"""The corpus's Korean reviews and some posts, each kept for training, validation or the test."""

from functools import cache
from pathlib import Path

import pandas as pd

from research.models.corpus import blog_posts, read_table, text_key
from scoring.text.normalise import content_key

HELD_OUT_CATEGORY = "monitors"
TEST_SHARE_OF_BRANDS = 6  # One in this many.
POSTS = 1_500
_REVIEWS = "files/reviews"


@cache
def corpus_texts(corpus: Path) -> pd.DataFrame:
    """`text`, `source`, `stars` and `use`, by `text_key`, which is a fixed random order."""
    parts = [_shop(corpus), *_cosmetics(corpus), *_single_products(corpus), *_posts(corpus)]
    texts = pd.concat(parts, ignore_index=True)
    texts = texts[texts.text.str.contains("[가-힣]", na=False)]
    texts = texts[texts.is_test | ~texts.text.str.contains("모니터")]
    texts = texts.assign(key=texts.text.map(text_key), stars=pd.to_numeric(texts.stars, errors="coerce"))
    # A text that stands on both sides is the test's.
    texts = texts.sort_values("is_test", ascending=False, kind="stable").drop_duplicates("key")
    use = (
        pd.Series("train", texts.index).mask(texts.key % 100 >= 92, "validation").mask(texts.is_test, "test")
    )
    return texts.assign(use=use).set_index("key").sort_index()[["text", "source", "stars", "use"]]


def _part(source: str, texts: object, stars: object, is_test: object) -> pd.DataFrame:
    return pd.DataFrame({"text": texts, "source": source, "stars": stars, "is_test": is_test})


def _is_test_brand(brand: str) -> bool:
    return content_key(brand) % TEST_SHARE_OF_BRANDS == 0


def _shop(corpus: Path) -> pd.DataFrame:
    """These name no product. The test's are those that the sentiment model is tested on."""
    table = read_table(corpus, "labelled/shopping.csv.gz", "text", "rating")
    return _part("shop", table.text, table.rating, table.text.map(text_key) % 100 < 15)


def _cosmetics(corpus: Path) -> list[pd.DataFrame]:
    folder = f"{_REVIEWS}/oliveyoung_sunscreen"
    table = read_table(corpus, f"{folder}/reviews.parquet", "review_text", "rating", "goods_no")
    products = pd.read_json(corpus / folder / "products_20251221.jsonl", lines=True)
    brands = table.goods_no.map(dict(zip(products.goods_no, products.brand, strict=True))).fillna("")
    parts = [_part("sunscreens", table.review_text, table.rating, brands.map(_is_test_brand))]
    folder = f"{_REVIEWS}/oliveyoung_matrix"
    for path in sorted((corpus / folder).glob("table1_*.csv")):
        table = read_table(corpus, f"{folder}/{path.name}", "review_text", "user_rating", "product_id")
        listing = f"{folder}/table2_{path.name.split('_')[1]}_basic.csv"
        brands = table.product_id.map(
            read_table(corpus, listing, "product_id", "brand").set_index("product_id").brand
        )
        parts.append(
            _part("skin care", table.review_text, table.user_rating, brands.fillna("").map(_is_test_brand))
        )
    return parts


def _single_products(corpus: Path) -> list[pd.DataFrame]:
    folder = corpus / _REVIEWS
    noodles = pd.read_csv(folder / "coupang/shin_ramyun_2025-01.csv")
    chicken = pd.read_excel(folder / "smartstore_crawler.xlsx", engine="calamine")
    monitors = pd.concat(pd.read_csv(path, header=None) for path in sorted(folder.glob("coupang/noheader_*")))
    others = pd.concat(
        pd.read_excel(path, engine="calamine") for path in sorted(folder.glob("coupang/*.xlsx"))
    )
    return [
        _part("food", noodles.review, noodles.rating, False),
        _part("food", chicken["리뷰내용"], chicken["리뷰점수"], False),
        _part("hoodies and snacks", others["리뷰 내용"].to_numpy(), None, False),
        _part(HELD_OUT_CATEGORY, monitors[3].to_numpy(), monitors[0].to_numpy(), True),
    ]


def _posts(corpus: Path) -> list[pd.DataFrame]:
    return [
        _part("posts", blog_posts(corpus, is_test=is_test)[:count], None, is_test)
        for is_test, count in ((False, POSTS), (True, POSTS // 10))
    ]
