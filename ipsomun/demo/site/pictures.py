"""The practice site's images. Few are distinct, so that drawing them and reading them both stay quick."""

import io
import random
import textwrap
from functools import cache

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from scoring.text.fonts import korean_fonts

DISTINCT_PHOTOS = 6


@cache
def banner(words: str) -> bytes:
    lines = textwrap.wrap(words, 22)
    image = Image.new("RGB", (800, 70 + 52 * len(lines)), "#fdf6e9")
    draw = ImageDraw.Draw(image)
    font = ImageFont.truetype(korean_fonts()[0], 32)
    draw.multiline_text((400, image.height / 2), "\n".join(lines), "#333333", font, "mm", 18, "center")
    return _encoded(image, "PNG")


@cache
def photo(variant: int) -> bytes:
    dice = random.Random(variant)
    patches = Image.frombytes("RGB", (4, 3), dice.randbytes(36))
    return _encoded(patches.resize((400, 300), Image.Resampling.BICUBIC), "JPEG")


@cache
def sticker() -> bytes:
    image = Image.new("RGB", (185, 160), "white")
    ImageDraw.Draw(image).ellipse((30, 18, 155, 143), "#ffd54f")
    return _encoded(image, "PNG")


def blurred(content: bytes) -> bytes:
    """The placeholder that a lazy page shows first."""
    image = Image.open(io.BytesIO(content))
    image.thumbnail((80, 80))
    return _encoded(image.filter(ImageFilter.GaussianBlur(3)), "JPEG")


def _encoded(image: Image.Image, kind: str) -> bytes:
    image.save(file := io.BytesIO(), kind)
    return file.getvalue()
