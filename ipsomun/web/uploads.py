"""Uploaded files, on disk only while a step reads them."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import TypeVar

from starlette.datastructures import UploadFile

from crawlers.notes import rewritten
from ipsomun.errors import EXPLAINED_ERRORS
from ipsomun.web.refusal import Refusal
from scoring.text.normalise import storable

LARGEST_UPLOAD_MB = 50
LONGEST_NAME = 60
KEPT_END = 20
Said = TypeVar("Said")


@contextmanager
def saved(uploads: Sequence[UploadFile]) -> Iterator[list[Path]]:
    """Each file keeps its name, which importers read the product from and quote in their messages."""
    chosen = [upload for upload in uploads if upload.filename]
    if not chosen:
        raise Refusal(400, "pages.error.no_file")
    with upload_folder() as (folder, paths):
        paths += [Path(folder, str(number), _safe_name(upload)) for number, upload in enumerate(chosen)]
        for upload, path in zip(chosen, paths, strict=True):
            path.parent.mkdir()
            with path.open("wb") as copy:
                shutil.copyfileobj(upload.file, copy)
        yield paths


@contextmanager
def upload_folder() -> Iterator[tuple[Path, list[Path]]]:
    """A folder, and a list for the files that are put in it. No error names the folder."""
    paths: list[Path] = []
    with TemporaryDirectory(prefix="ipsomun-upload-") as folder:
        try:
            yield Path(folder), paths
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
    # The product stands at the start of a name, and the date and the ending at its end.
    if len(name := storable(name)) > LONGEST_NAME:
        name = f"{name[: LONGEST_NAME - KEPT_END]}{name[-KEPT_END:]}"
    return name or "upload"
