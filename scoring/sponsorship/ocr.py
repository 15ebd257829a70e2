"""Reading the text in images with Tesseract."""

import io
from collections.abc import Sequence

import pytesseract
from PIL import Image

from scoring.errors import ScoringError
from scoring.sponsorship.evidence import ImageReading


def read_images(contents: Sequence[bytes]) -> list[ImageReading]:
    readings = []
    for content in contents:
        try:
            picture = Image.open(io.BytesIO(content)).convert("L")
            readings.append(ImageReading(pytesseract.image_to_string(picture, "kor", "--psm 6")))
        except pytesseract.TesseractNotFoundError:
            raise ScoringError("Tesseract is not installed. Install it with its Korean data.") from None
        except OSError:
            readings.append(ImageReading(failure="not an image, or a damaged one"))
    return readings
