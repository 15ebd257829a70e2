"""Reading the text in images: their lines of lettering go to one Tesseract process together."""

import os
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
import pytesseract
from PIL import Image

from scoring.errors import ScoringError
from scoring.notes import Note
from scoring.sponsorship.evidence import ImageReading
from scoring.sponsorship.garbled_text import banner_likeness, has_denial, is_disclosure
from scoring.sponsorship.image_frames import UnreadableImageError, grey_pictures
from scoring.sponsorship.lettering import find_lines, other_drawings, plain_drawing

MOST_LINES = 200
_FEW_LINES = 5
_LONG = 4
_SURE = 88
_GIBBERISH = 25
# Each page is one line, already dark on light.
_CONFIG = "--psm 7 -c tessedit_do_invert=0 -c preserve_interword_spaces=1 -c tessedit_create_tsv=1"
_SECONDS, _SECONDS_PER_LINE = 30, 2


class _Attempt(NamedTuple):
    confidence: float
    text: str


@dataclass
class _Line:
    ink: np.ndarray
    attempts: list[_Attempt] = field(default_factory=list)

    @property
    def best(self) -> _Attempt:
        return max(self.attempts, default=_Attempt(0, ""))


def read_images(contents: Sequence[bytes]) -> list[ImageReading]:
    """Raises ScoringError if there is lettering to read and no Tesseract with Korean."""
    found = [_lines_or_failure(content) for content in contents]
    try:
        _read([lines for lines in found if isinstance(lines, list)])
    except RuntimeError as error:  # pytesseract's crashes and time-outs.
        require_tesseract()
        if len(contents) > 1:
            return [read_images([content])[0] for content in contents]
        failure = (
            "analysis.image_failure.timeout" if "timeout" in str(error) else "analysis.image_failure.crash"
        )
        return [ImageReading(failure=Note(failure), is_passing=True)]
    except pytesseract.TesseractNotFoundError:
        raise ScoringError("analysis.ocr.no_tesseract") from None
    return [ImageReading(_text(lines)) if isinstance(lines, list) else lines for lines in found]


def _lines_or_failure(content: bytes) -> list[_Line] | ImageReading:
    try:
        inks = [ink for picture in grey_pictures(content) for ink in find_lines(picture)]
    except UnreadableImageError as error:
        return ImageReading(failure=error.note)
    # Frames of an animation repeat their lines.
    inks = list({(ink.shape, ink.tobytes()): ink for ink in inks}.values())
    if len(inks) > MOST_LINES:
        inks = inks[: MOST_LINES // 2] + inks[-MOST_LINES // 2 :]
    return [_Line(ink) for ink in inks]


def _read(images: list[list[_Line]]) -> None:
    _attempt([(line, plain_drawing(line.ink)) for lines in images for line in lines])
    doubtful = [line for lines in images for line in _worth_another_look(lines)]
    _attempt([(line, drawing) for line in doubtful for drawing in other_drawings(line.ink)])


def _worth_another_look(lines: list[_Line]) -> list[_Line]:
    if is_disclosure(text := _text(lines)):
        return []
    unsure = [line for line in lines if line.best.confidence < _SURE]
    long = [line for line in unsure if line.ink.shape[1] > _LONG * len(line.ink)]
    if banner_likeness(text):
        return unsure
    return long if len(long) <= _FEW_LINES else []


def _text(lines: list[_Line]) -> str:
    """The surest reading of each line. Sureness says little of hard lines, so there the formula decides."""
    surest = "\n".join(dict.fromkeys(line.best.text for line in lines if line.best.confidence > _GIBBERISH))
    everything = "\n".join(attempt.text for line in lines for attempt in line.attempts)
    if is_disclosure(surest) or has_denial(everything):
        return surest
    likeliest = (max((text for _, text in line.attempts), key=banner_likeness, default="") for line in lines)
    text = "\n".join(filter(None, likeliest))
    return text if is_disclosure(text) else surest


def _attempt(drawings: list[tuple[_Line, Image.Image]]) -> None:
    if not drawings:
        return
    # Threads make parallel runs many times slower. The limit is for Tesseract alone, as NumPy obeys it too.
    pytesseract.pytesseract.environ = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.pgm") for number in range(len(drawings))]
        for path, (_, drawing) in zip(paths, drawings, strict=True):
            drawing.save(path)
        listing = Path(folder, "lines.txt")
        listing.write_text("\n".join(map(str, paths)), encoding="utf-8")
        timeout = _SECONDS + _SECONDS_PER_LINE * len(drawings)
        output = Path(folder, "read")
        pytesseract.pytesseract.run_tesseract(
            str(listing), str(output), "txt", "kor", _CONFIG, timeout=timeout
        )
        texts = output.with_suffix(".txt").read_text(encoding="utf-8").split("\f")
        confidences = _confidences(output.with_suffix(".tsv").read_text(encoding="utf-8"))
    for page, confidence in confidences.items():
        drawings[page][0].attempts.append(_Attempt(confidence, " ".join(texts[page].split())))


def _confidences(table: str) -> dict[int, float]:
    """The mean over the words of each page that has any."""
    of_words = defaultdict(list)
    for row in table.splitlines()[1:]:
        _, page, *_, confidence, word = row.split("\t")
        if any(map(str.isalnum, word)):
            of_words[int(page) - 1].append(float(confidence))
    return {page: fmean(confidences) for page, confidences in of_words.items()}


def require_tesseract() -> None:
    try:
        languages = pytesseract.get_languages()
    except pytesseract.TesseractNotFoundError:
        raise ScoringError("analysis.ocr.no_tesseract") from None
    if "kor" not in languages:
        raise ScoringError("analysis.ocr.no_korean")
