"""Labelled texts to train and test on: from a user's file, or from corrections and rated reviews."""

import logging

import numpy as np
import sqlalchemy as sa

from crawlers.errors import InputError
from crawlers.files.tables.columns import Field, header_key
from crawlers.files.tables.rows import Row
from crawlers.values import parse_rating
from ipsomun.errors import UserError
from ipsomun.models.labelling import SCRIPTS
from ipsomun.models.text_files import TextFile
from ipsomun.warehouse.tables.blog import fact_comments, fact_posts, fact_texts
from ipsomun.warehouse.tables.corrections import comment_corrections, post_corrections
from ipsomun.warehouse.tables.shop import fact_reviews
from ipsomun.workspace import Workspace
from scoring.classifiers.catalogue import Entry
from scoring.classifiers.promotion import TooFewExamplesError
from scoring.classifiers.recipe import Examples
from scoring.notes import Note

log = logging.getLogger(__name__)

MOST_REVIEWS_PER_RATING = 10_000
FIVE_STARS_PER_ONE_STAR = 3
ROWS_NAMED = 10
_FIRST, _SECOND = "1 1.0 true yes y o 예", "0 0.0 -1 false no n x 아니오"
_SYNONYMS = {
    "real": "진짜",
    "fake": "가짜",
    "positive": "pos 긍정 긍정적 正面 好评",
    "negative": "neg 부정 부정적 负面 差评",
    "objective": "객관 객관적 사실",
    "subjective": "주관 주관적 의견",
    "ad_like": "ad 광고 sponsored",
    "direct": "내돈내산 selfpaid",
    "sponsored": "협찬 광고",
    "affiliate": "제휴",
    "self_paid": "내돈내산",
    "none_found": "none 없음",
}


def file_examples(entry: Entry, file: TextFile) -> Examples:
    texts, labels = file_labels(entry, file)
    return Examples(texts, np.array(labels) == entry.labels[0])


def file_labels(entry: Entry, file: TextFile) -> tuple[list[str], list[str]]:
    """A label is the model's own word, or 1 for its first label and 0 for its second."""
    first = entry.labels[0]
    fields = [Field("label", "라벨, 레이블, 정답", f"class, target, {first}, is {first}, {entry.name}")]
    if entry.name == "sentiment":
        fields.append(Field("rating", "stars, 별점, 평점"))
    spellings, texts, labels, faults = _spellings(entry), [], [], []
    with file.sheet(fields) as sheet:
        for row in sheet.rows:
            if row.fault:
                faults.append(Note("models.file.bad_row", number=row.number, cause=row.fault))
                continue
            try:
                if label := _label(row, entry, spellings) if sheet.has("label") else _by_stars(row, entry):
                    texts.append(row.required("text"))
                    labels.append(label)
            except InputError as error:
                faults.append(Note("models.file.bad_row", number=row.number, cause=error.note))
    for fault in faults[:ROWS_NAMED]:
        log.info(fault)
    if len(faults) > len(texts) or not texts:
        cause = faults[0] if faults else Note("models.file.no_labels")
        raise UserError(
            "models.file.unusable", name=file.path.name, usable=len(texts), bad=len(faults), cause=cause
        )
    if faults:
        log.info(Note("models.file.left_out", count=len(faults), name=file.path.name))
    return texts, labels


def warehouse_examples(workspace: Workspace, entry: Entry) -> Examples:
    """Corrections come last, so that they win over a review with the same text."""
    pairs: list[tuple[str, bool]] = []
    if entry.name == "comment":
        pairs = _corrected_comments(workspace, "is_real")
    elif entry.name == "sentiment":
        pairs = _rated_reviews(workspace) + _corrected_comments(workspace, "is_positive")
        pairs = [pair for pair in pairs if _language(pair[0]) == entry.language]
    elif entry.name == "ad-likeness":
        verdicts = zip(*warehouse_verdicts(workspace), strict=True)
        pairs = [(text, said == "sponsored") for text, said in verdicts if said in ("sponsored", "self_paid")]
    if not pairs:
        raise TooFewExamplesError(f"models.no_examples.{entry.name}", model=entry.title)
    return Examples([text for text, _ in pairs], np.array([label for _, label in pairs], bool))


def warehouse_verdicts(workspace: Workspace) -> tuple[list[str], list[str]]:
    post, said = fact_posts.c, post_corrections.c
    query = (
        sa.select(fact_texts.c.text, said.sponsorship)
        .join_from(
            post_corrections, fact_posts, (post.blog_id == said.blog_id) & (post.log_no == said.log_no)
        )
        .join(fact_texts, fact_texts.c.text_key == post.text_key)
        .order_by(said.corrected_at, said.blog_id, said.log_no)
    )
    rows = workspace.warehouse.rows(query)
    return [row["text"] for row in rows], [row["sponsorship"] for row in rows]


def _spellings(entry: Entry) -> dict[str, str]:
    words = {label: f"{header_key(label)} {_SYNONYMS.get(label, '')}" for label in entry.labels}
    if len(entry.labels) == 2:
        words = {
            label: f"{words[label]} {more}"
            for label, more in zip(entry.labels, (_FIRST, _SECOND), strict=True)
        }
    return {word: label for label in words for word in words[label].split()}


def _label(row: Row, entry: Entry, spellings: dict[str, str]) -> str:
    said = row.required("label").lower()
    if label := spellings.get(said) or spellings.get(header_key(said)):
        return label
    raise InputError("models.file.unknown_label", label=said[:20], choices=list(entry.labels))


def _by_stars(row: Row, entry: Entry) -> str | None:
    return {5.0: entry.labels[0], 1.0: entry.labels[1]}.get(row.parsed("rating", parse_rating) or 0)


def _corrected_comments(workspace: Workspace, column: str) -> list[tuple[str, bool]]:
    said = comment_corrections.c
    query = (
        sa.select(fact_comments.c.text, said[column])
        .join(comment_corrections, said.comment_id == fact_comments.c.comment_id)
        .where(said[column].is_not(None))
        .order_by(said.corrected_at, said.comment_id)
    )
    return [(row["text"], row[column]) for row in workspace.warehouse.rows(query)]


def _rated_reviews(workspace: Workspace) -> list[tuple[str, bool]]:
    """Shops are nearly all praise, and learning from all of it would teach that nothing is negative."""
    review = fact_reviews.c

    def texts(stars: int, most: int) -> list[str]:
        query = sa.select(review.text).where(review.rating == stars, review.text != "")
        query = query.where(review.is_sponsored.is_not(True)).order_by(review.review_id, review.shop)
        return [row["text"] for row in workspace.warehouse.rows(query.limit(most))]

    bad = texts(1, MOST_REVIEWS_PER_RATING)
    good = texts(5, min(FIVE_STARS_PER_ONE_STAR * len(bad), MOST_REVIEWS_PER_RATING))
    return [(text, False) for text in bad] + [(text, True) for text in good]


def _language(text: str) -> str | None:
    return next((language for language, script in SCRIPTS.items() if script.search(text)), None)
