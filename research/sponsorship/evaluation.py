"""How well disclosures are found in text and in images, beside the paper's rule."""

import io
import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pytesseract
from PIL import Image
from sklearn.metrics import accuracy_score, f1_score

from research.models.corpus import read_table
from research.sponsorship.corpus import corpus_posts
from research.sponsorship.made_up_images import Painter
from research.sponsorship.made_up_sentences import written_sentences
from research.sponsorship.sentences import labelled_sentences
from scoring.classifiers.measures import Figure, figure
from scoring.errors import ScoringError
from scoring.notes import Note
from scoring.sponsorship.evidence import PAID
from scoring.sponsorship.garbled_text import is_disclosure
from scoring.sponsorship.ocr import read_images
from scoring.sponsorship.verdict import Post, has_paper_keyword, judge
from scoring.text.appended_ocr import split_appended_ocr

log = logging.getLogger(__name__)

LABELS = Path(__file__).with_name("labels")
# Each set's file, and whether appended OCR output is part of its texts.
TEXT_SETS = {
    "posts with a trigger word": ("disclosure_test.csv", True),
    "fresh posts with a trigger word, OCR output cut off": ("disclosure_check.csv", False),
}
ORDINARY_IMAGES = 320
BANNERS_PER_STYLE = 10
_SEED = 2024


def text_figures(corpus: Path) -> Iterator[Figure]:
    texts = corpus_posts(corpus).drop_duplicates("key").set_index("key").text
    for name, (file, has_ocr) in TEXT_SETS.items():
        labelled = pd.read_csv(LABELS / file).join(texts, "text_key", how="inner")
        if labelled.empty:
            raise ScoringError("models.corpus.no_labelled_texts")
        if not has_ocr:
            labelled["text"] = [split_appended_ocr(text)[0] for text in labelled.text]
        verdicts = labelled.text.map(lambda text: judge(Post(text)).sponsorship)
        is_paid, count = labelled.label.isin(PAID), len(labelled)
        yield figure(name, "disclosure", "f1", f1_score(is_paid, verdicts.isin(PAID)), count)
        yield figure(
            name, "paper's keywords", "f1", f1_score(is_paid, labelled.text.map(has_paper_keyword)), count
        )
        yield figure(name, "disclosure", "accuracy", accuracy_score(labelled.label, verdicts), count)


def sentence_figures(corpus: Path) -> Iterator[Figure]:
    """Each is judged as a post by itself, and must come out as sponsored, affiliate or neither."""
    sets = {
        "real sentences of unseen fields": labelled_sentences(corpus, "sentences_test.csv"),
        "real sentences outside the formulas": labelled_sentences(corpus, "unusual_test.csv"),
        "made-up sentences, second set": written_sentences("made_up_check.txt"),
        "made-up unusual disclosures and look-alikes": written_sentences("made_up_test.txt"),
        "made-up development sentences": written_sentences("made_up_development.txt"),
    }
    for name, sentences in sets.items():
        verdicts = sentences.text.map(lambda text: judge(Post(text)).sponsorship)
        is_right = verdicts.where(verdicts.isin(PAID), "unpaid") == sentences.label
        yield figure(name, "disclosure", "accuracy", is_right.mean(), len(sentences))
        for measure, part in is_right.groupby(np.where(sentences.label == "unpaid", "passed_over", "found")):
            yield figure(name, "disclosure", str(measure), part.mean(), len(part))


def image_figures(corpus: Path) -> Iterator[Figure]:
    listed = read_table(corpus, "banners/labels.csv", "file", "label")
    banners = [(corpus / "banners" / file).read_bytes() for file in listed.file[listed.label == "disclosure"]]
    log.info(Note("models.corpus.real_banners"))
    name = "real plain banners"
    yield figure(name, "disclosure", "found", _share_found(banners), len(banners))
    found = sum(map(is_ad_by_paper, banners))
    yield figure(name, "paper's rule", "found", found / len(banners), len(banners))

    log.info(Note("models.corpus.made_up_images"))
    painter = Painter(_SEED)
    made_up = [painter.banner(style) for style in painter.styles for _ in range(BANNERS_PER_STYLE)]
    yield figure("made-up banners", "disclosure", "found", _share_found(made_up), len(made_up))
    ordinary = [painter.ordinary_image() for _ in range(ORDINARY_IMAGES)]
    yield figure(
        "made-up ordinary images", "disclosure", "false_alarms", _share_found(ordinary), len(ordinary)
    )


def is_ad_by_paper(content: bytes) -> bool:
    """The paper's check of one image: Tesseract as it comes, and four keywords."""
    return has_paper_keyword(pytesseract.image_to_string(Image.open(io.BytesIO(content)), "kor"))


def _share_found(contents: Sequence[bytes]) -> float:
    return sum(is_disclosure(reading.text or "") for reading in read_images(contents)) / len(contents)
