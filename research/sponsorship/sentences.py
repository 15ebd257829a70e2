"""The corpus's sentences that might say who paid, with their labels. Whole fields are held out."""

from functools import cache
from pathlib import Path

import pandas as pd

from research.models.corpus import read_table
from research.sponsorship.corpus import corpus_posts, product_fold
from research.sponsorship.made_up_sentences import FOLDER
from scoring.sponsorship.evidence import PAID
from scoring.sponsorship.sentences import candidate_spans
from scoring.sponsorship.trigger_rules import find_mentions
from scoring.text.appended_ocr import split_appended_ocr
from scoring.text.normalise import content_key, storable

TEST_FIELDS = ("restaurants_cafes", "local_other", "cars", "beauty", "products 2")


@cache
def _posts(corpus: Path) -> pd.DataFrame:
    """Distinct posts without appended OCR output, by their hash. `is_held_out` ones teach nothing."""
    listed = corpus_posts(corpus)
    fields = {keyword: f"products {product_fold(keyword)}" for keyword in set(listed.keyword) - {""}}
    wide = read_table(corpus, "blog/wide_posts.csv.gz", "field", "blog_id", "text")
    wide["text"] = wide.text.map(storable)
    posts = pd.concat([wide, listed.assign(field=listed.keyword.map(fields))[list(wide)]])
    posts["text"] = [split_appended_ocr(text)[0] for text in posts.text]
    posts["text_key"] = posts.text.map(content_key)

    def bloggers(table: pd.DataFrame, key: str, file: str) -> set[str]:
        return set(table.blog_id[table[key].isin(pd.read_csv(FOLDER / file).text_key)])

    tested = bloggers(posts, "text_key", "sentences_test.csv")
    tested |= bloggers(posts, "text_key", "unusual_test.csv")
    tested |= bloggers(listed, "key", "disclosure_test.csv") | bloggers(listed, "key", "disclosure_check.csv")
    posts["is_held_out"] = posts.field.isin(TEST_FIELDS) | posts.blog_id.isin(tested)
    posts["is_held_out"] = posts.groupby("text_key").is_held_out.transform("any")
    return posts.drop_duplicates("text_key").set_index("text_key")


def labelled_sentences(corpus: Path, file: str) -> pd.DataFrame:
    """The file gives each sentence as its post's hash and its place there."""
    rows = pd.read_csv(FOLDER / file).join(_posts(corpus), "text_key", how="inner")
    spans = zip(rows.text, rows.start, rows.end, strict=True)
    return rows.assign(text=[text[start:end] for text, start, end in spans])


def training_sentences(corpus: Path) -> pd.DataFrame:
    """Those that were read and labelled, and all the others with the rules' verdict as their label."""
    posts = _posts(corpus)
    rows = []
    for post in posts[~posts.is_held_out].itertuples():
        paid = [mention for mention in find_mentions(post.text) if mention.kind in PAID]
        for start, end in candidate_spans(post.text):
            label = next((mention.kind for mention in paid if start <= mention.start < end), "unpaid")
            rows.append((post.text[start:end], label, post.blog_id, post.Index, start, end))
    ruled = pd.DataFrame(rows, columns=["text", "label", "blog_id", "text_key", "start", "end"])
    read = labelled_sentences(corpus, "sentences_training.csv")
    read = read[~read.is_held_out][list(ruled)]
    both = pd.concat([read.assign(source="read"), ruled.assign(source="rules")], ignore_index=True)
    both = both[~both.text.str.replace("[^가-힣A-Za-z]", "", regex=True).duplicated()]
    both = both.drop_duplicates(["text_key", "start"])
    return both[both.label != "unclear"].reset_index(drop=True)
