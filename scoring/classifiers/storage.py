"""A model as bytes: plain arrays in an npz archive, read without pickle."""

import io
from functools import cache
from pathlib import Path

import numpy as np
import xxhash

Arrays = dict[str, np.ndarray]
WEIGHTS = Path(__file__).with_name("weights")


def pack(arrays: Arrays) -> bytes:
    buffer = io.BytesIO()
    np.savez_compressed(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def unpack(packed: bytes) -> Arrays:
    with np.load(io.BytesIO(packed), allow_pickle=False) as archive:
        return dict(archive)


def version_of(packed: bytes) -> str:
    return xxhash.xxh3_64_hexdigest(packed)[:12]


@cache
def shipped_version(path: Path) -> str:
    return version_of(path.read_bytes())


def quantised(name: str, values: np.ndarray) -> Arrays:
    """One byte a value. The steps are even in the square root, so the many small values keep their detail."""
    roots = np.sign(values) * np.sqrt(np.abs(values))
    step = np.float32(np.abs(roots).max(initial=0) / 127 or 1)
    return {name: np.rint(roots / step).astype(np.int8), f"{name}_step": np.array(step)}


def dequantised(arrays: Arrays, name: str) -> np.ndarray:
    roots = arrays[name].astype(np.float32) * arrays[f"{name}_step"]
    return roots * np.abs(roots)
