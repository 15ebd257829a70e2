"""Uploaded files, on disk only while a step reads them."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import TypeVar

from fastapi import UploadFile

from crawlers.notes import rewritten
from ipsomun.errors import EXPLAINED_ERRORS
from ipsomun.web.refusal import Refusal

LARGEST_UPLOAD_MB = 50
LONGEST_NAME = 60
Said = TypeVar("Said")


@contextmanager
def saved(uploads: Sequence[UploadFile]) -> Iterator[list[Path]]:
    """Each file keeps its name, which importers read the product from and quote in their messages."""
    chosen = [upload for upload in uploads if upload.filename]
    if not chosen:
        raise Refusal(400, "pages.error.no_file")
    with TemporaryDirectory(prefix="ipsomun-upload-") as folder:
        paths = [Path(folder, str(number), _safe_name(upload)) for number, upload in enumerate(chosen)]
        for upload, path in zip(chosen, paths, strict=True):
            path.parent.mkdir()
            with path.open("wb") as copy:
                shutil.copyfileobj(upload.file, copy)
        try:
            yield paths
        except EXPLAINED_ERRORS as error:
            error.note = without_folders(error.note, paths)
            raise


def without_folders(said: Said, paths: Sequence[Path]) -> Said:
    """A text or a note that names each upload as its sender does."""

    def shortened(text: str) -> str:
        for path in paths:
            text = text.replace(str(path), path.name)
        return text

    return rewritten(said, shortened)


def _safe_name(upload: UploadFile) -> str:
    # Windows' rules part a path at both kinds of slash.
    name = PureWindowsPath((upload.filename or "").replace("\0", "")).name.strip(". ")
    return name[-LONGEST_NAME:] or "upload"
