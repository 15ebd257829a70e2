"""Finding the lines of lettering in a picture, and redrawing each as Tesseract likes it.

Tesseract's own layout analysis is slow on photos and misses pale or outlined banners. A line of lettering is
a long, low run of upright edges on a calm ground, which array arithmetic finds in a few milliseconds.
"""

import heapq
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter, ImageOps
from scipy import ndimage

# Ordinary lettering, lettering over a photo, and pale lettering.
_EDGE_STRENGTHS = (28, 90, 5)
_CELL = 4
_LOWEST, _HIGHEST = 4, 150
_LINE_HEIGHT = 42
_SMALL = 18
_MARGIN = 6
# A patterned picture has thousands of runs, and they are compared in pairs.
_MOST_WORDS, _MOST_LINES = 1_200, 150


class Box(NamedTuple):
    top: int
    bottom: int
    left: int
    right: int

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def width(self) -> int:
        return self.right - self.left

    def shares_rows(self, other: "Box") -> bool:
        shared = min(self.bottom, other.bottom) - max(self.top, other.top)
        return shared > 0.55 * max(self.height, other.height)

    def overlaps(self, other: "Box") -> bool:
        rows = min(self.bottom, other.bottom) - max(self.top, other.top)
        return (
            rows > min(self.height, other.height) / 2 and self.left < other.right and other.left < self.right
        )


def find_lines(picture: np.ndarray) -> list[np.ndarray]:
    """Each line with a margin, in reading order, as ink from 0 (the ground) to 1."""
    if min(picture.shape) <= 2 * _CELL:
        return []
    edges = np.maximum(picture[:, 2:], picture[:, :-2]) - np.minimum(picture[:, 2:], picture[:, :-2])
    width = edges.shape[1] // _CELL * _CELL
    cells = np.maximum.reduce([edges[:, offset:width:_CELL] for offset in range(_CELL)])
    lines: dict[Box, np.ndarray] = {}
    for strength in _EDGE_STRENGTHS:
        blocks = _widest(_joined(_widest(_runs(cells >= strength), _MOST_WORDS)), _MOST_LINES)
        for box in (line for block in blocks for line in _parted(cells, block)):
            rivals = [other for other in lines if other.overlaps(box)]
            if _adds_to(rivals, box) and (ink := _line_ink(picture, box)) is not None:
                lines = {other: line for other, line in lines.items() if other not in rivals} | {box: ink}
    return [lines[box] for box in sorted(lines)]


def _widest(boxes: Iterable[Box], count: int) -> list[Box]:
    return heapq.nlargest(count, boxes, key=lambda box: box.width)


def _adds_to(rivals: list[Box], box: Box) -> bool:
    """Edges of another strength may show more of a line, but may also merge it with its surroundings."""
    is_taller = any(box.height > 1.6 * rival.height for rival in rivals)
    return box.width > (2 if is_taller else 1.15) * sum(rival.width for rival in rivals)


def _parted(cells: np.ndarray, box: Box) -> list[Box]:
    """Lines that are set close, or beside one logo, part at a row with weak edges."""
    if box.width < 1.6 * box.height:
        return []
    if box.height < 2 * _LOWEST + 2 or box.width < 3 * box.height:
        return [box]
    counts = cells[box.top : box.bottom, box.left // _CELL : box.right // _CELL].sum(axis=1)
    peaks = np.minimum(np.maximum.accumulate(counts), np.maximum.accumulate(counts[::-1])[::-1])
    dips = (counts / np.maximum(peaks, 1))[_LOWEST:-_LOWEST]
    if dips.min() > 0.42:
        return [box]
    row = box.top + _LOWEST + int(dips.argmin())
    return [
        line
        for part in (box._replace(bottom=row), box._replace(top=row + 1))
        for line in _parted(cells, part)
    ]


def _runs(is_edge: np.ndarray) -> Iterator[Box]:
    spread = is_edge.copy()
    spread[:, 1:] |= is_edge[:, :-1]
    spread[:, :-1] |= is_edge[:, 1:]
    labels, _ = ndimage.label(spread)
    sizes = np.bincount(labels[spread])
    for label, (rows, columns) in enumerate(ndimage.find_objects(labels), 1):
        if sizes[label] < 16 or rows.stop - rows.start < _LOWEST:
            continue
        # Lines that touch each other, a frame or a logo part where few columns have an edge.
        cover = (labels[rows, columns] == label).sum(axis=1)
        is_full = np.diff(cover > 0.22 * cover.max(), prepend=False, append=False)
        for top, bottom in np.flatnonzero(is_full).reshape(-1, 2) + rows.start:
            if _LOWEST <= bottom - top <= _HIGHEST:
                used = np.flatnonzero((labels[top:bottom, columns] == label).any(axis=0)) + columns.start
                yield Box(int(top), int(bottom), int(used[0] + 1) * _CELL, int(used[-1]) * _CELL + 2)


def _joined(words: list[Box]) -> list[Box]:
    lines: list[Box] = []
    growing: list[int] = []
    for word in sorted(words, key=lambda box: box.left):
        growing = [at for at in growing if word.left - lines[at].right < 1.5 * lines[at].height + 2 * _CELL]
        at = next((at for at in growing if lines[at].shares_rows(word)), None)
        if at is None:
            growing.append(len(lines))
            lines.append(word)
        else:
            top, bottom, left, right = lines[at]
            lines[at] = Box(min(top, word.top), max(bottom, word.bottom), left, max(right, word.right))
    return lines


def _line_ink(picture: np.ndarray, box: Box) -> np.ndarray | None:
    ink = _ink(picture, box, max(2, round(box.height / 6)))
    if (
        ink is None and box.width > 10 * box.height
    ):  # The box may be a whole strip, on a page of another shade.
        return _ink(picture, box._replace(left=box.left + 2 * _CELL, right=box.right - 2 * _CELL), 0)
    return ink


def _ink(picture: np.ndarray, box: Box, margin: int) -> np.ndarray | None:
    """None unless strokes stand out from a calm ground, as often as they do in writing."""
    top, left = max(0, box.top - margin), max(0, box.left - 2 * margin)
    patch = picture[top : box.bottom + margin, left : box.right + 2 * margin].astype(np.float32)
    rim = patch[[0, -1]]
    if np.abs(rim[0].mean() - rim[1].mean()) > 12:
        rim = rim[[np.abs(rim.mean(axis=1) - np.median(patch)).argmin()]]
    darkest, ground, lightest = patch.min(), np.median(rim), patch.max()
    inner = patch[box.top - top : box.bottom - top] - ground
    is_dark = np.square(inner.clip(max=0)).sum() >= np.square(inner.clip(min=0)).sum()
    contrast = ground - darkest if is_dark else lightest - ground
    if contrast < 6 or np.median(np.abs(np.diff(rim))) > 0.06 * contrast:
        return None
    depth = ground - patch if is_dark else patch - ground
    ink = depth / max(float(np.percentile(depth, 98)), 1)
    is_ink = ink[box.top - top : box.bottom - top] > 0.45
    strokes = np.count_nonzero(is_ink[:, 1:] > is_ink[:, :-1]) / box.width
    is_calm = np.mean(np.abs(rim - ground) > 0.22 * contrast) < 0.2
    is_short = box.width < 4 * box.height
    if is_short and np.mean(np.abs(rim - ground) > 0.04 * contrast) > 0.2:
        return None
    return ink.clip(0, 1) if is_calm and strokes > 0.7 and 0.06 < is_ink.mean() < 0.9 else None


def plain_drawing(ink: np.ndarray) -> Image.Image:
    return _framed(_enlarged(ink, _LINE_HEIGHT))


def other_drawings(ink: np.ndarray) -> Iterator[Image.Image]:
    """For a line that read badly: outlined letters emptied, small ones sharpened, narrow ones widened."""
    large = np.asarray(_enlarged(ink, 64))
    is_light = large > 150
    inside = is_light & ndimage.binary_fill_holes(~is_light)
    if inside.sum() > 0.2 * (~is_light).sum():
        kept = np.where(ndimage.binary_dilation(inside, iterations=2), 255 - large, 255).astype(np.uint8)
        yield _framed(ImageOps.autocontrast(Image.fromarray(kept)))
    if len(ink) < _SMALL:
        yield _framed(_enlarged(ink**1.4, _LINE_HEIGHT).filter(ImageFilter.UnsharpMask(2, 120, 0)))
    line = _enlarged(ink, _LINE_HEIGHT)
    yield _framed(line.resize((round(line.width * 1.35), line.height), Image.Resampling.LANCZOS))


def _enlarged(ink: np.ndarray, height: int) -> Image.Image:
    line = Image.fromarray((255 - 255 * ink).astype(np.uint8))
    return line.resize((max(1, round(line.width * height / line.height)), height), Image.Resampling.LANCZOS)


def _framed(line: Image.Image) -> Image.Image:
    return ImageOps.expand(line, _MARGIN, 255)
