"""An image file as the grey pictures in which to look for lettering."""

import io
import warnings
from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageOps

from scoring.errors import ScoringError

LARGEST_FILE_BYTES = 30_000_000
MOST_MEGAPIXELS = 50
FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP", "TIFF", "AVIF")
_WIDEST = 1_400
_MOST_FRAMES = 8
# Every frame before the one wanted must be decoded too.
_MOST_ANIMATED_PIXELS = 150_000_000
_BAND, _BAND_OVERLAP = 2_400, 160


class UnreadableImageError(ScoringError):
    """The note says why."""


def grey_pictures(content: bytes) -> Iterator[np.ndarray]:
    """Each distinct frame, a very tall one in overlapping bands."""
    for frame in _frames(content):
        for top in range(0, max(1, len(frame) - _BAND_OVERLAP), _BAND - _BAND_OVERLAP):
            yield frame[top : top + _BAND]


def _frames(content: bytes) -> list[np.ndarray]:
    if len(content) > LARGEST_FILE_BYTES:
        raise UnreadableImageError(
            "analysis.image_failure.too_many_bytes", limit=LARGEST_FILE_BYTES // 1_000_000
        )
    too_large = UnreadableImageError("analysis.image_failure.too_many_pixels", limit=MOST_MEGAPIXELS)
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(content), formats=FORMATS) as image,
        ):
            if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
                raise too_large
            return list(_distinct_frames(image))
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, EOFError, SyntaxError, IndexError, TypeError, RuntimeError):
        # Pillow's decoders raise all of these on damaged data.
        raise UnreadableImageError("analysis.image_failure.damaged") from None


def _distinct_frames(image: Image.Image) -> Iterator[np.ndarray]:
    count = min(getattr(image, "n_frames", 1), _MOST_ANIMATED_PIXELS // (image.width * image.height))
    image.draft("L", (_WIDEST, 1))
    seen: list[np.ndarray] = []
    for index in np.unique(np.linspace(0, count - 1, _MOST_FRAMES).round()):
        image.seek(int(index))
        frame = _grey(image)
        if not any(np.array_equal(frame, earlier) for earlier in seen):
            seen.append(frame)
            yield frame


def _is_light_on_nothing(light: Image.Image, opacity: Image.Image) -> bool:
    """Such lettering would be lost on a white page. A light card with clear margins is not meant."""
    is_shown = np.asarray(opacity) > 32
    extent = is_shown.any(axis=0).sum() * is_shown.any(axis=1).sum()
    return bool(0 < is_shown.sum() < 0.7 * extent and np.mean(np.asarray(light)[is_shown] < 200) < 0.03)


def _grey(image: Image.Image) -> np.ndarray:
    image = ImageOps.exif_transpose(image)
    if image.has_transparency_data:
        light, opacity = image.convert("RGBA").convert("LA").split()
        page = Image.new("L", image.size, 0 if _is_light_on_nothing(light, opacity) else 255)
        image = Image.composite(light, page, opacity)
    elif image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    image = image.convert("L")
    if image.width > _WIDEST:
        image = image.resize((_WIDEST, max(1, image.height * _WIDEST // image.width)), Image.Resampling.BOX)
    return np.asarray(image)
