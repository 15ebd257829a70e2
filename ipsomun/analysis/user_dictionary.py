"""The workspace's MeCab dictionary."""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import sqlalchemy as sa

from ipsomun.warehouse.tables.market.brands import brand_spellings
from ipsomun.workspace import Workspace
from scoring.text.user_dictionary import compile_user_words

# MeCab would find a shorter name inside everyday words.
SHORTEST_WHOLE_NAME = 3
KEPT_SECONDS = 7 * 24 * 3600


def user_dictionary(workspace: Workspace, more_words: Iterable[str] = ()) -> Path | None:
    words = [*more_words, *workspace.settings.analysis.user_words]
    return compile_user_words(words, workspace.folder("cache"))


def dictionary_with_brands(workspace: Workspace, more_words: Iterable[str] = ()) -> Path | None:
    """For words that are shown. Cached readings do without, so that a new brand has no text read again."""
    spelling = brand_spellings.c
    with workspace.warehouse.read() as connection:
        keys = connection.scalars(sa.select(spelling.name_key).where(spelling.is_vouched_for)).all()
    brands = [key for key in keys if len(key) >= SHORTEST_WHOLE_NAME and not key.isascii()]
    folder = workspace.folder("cache") / "brands"
    folder.mkdir(exist_ok=True)
    current = compile_user_words([*brands, *more_words, *workspace.settings.analysis.user_words], folder)
    for path in set(folder.glob("*.dic")) - {current}:
        with suppress(FileNotFoundError):
            if time.time() - path.stat().st_mtime > KEPT_SECONDS:
                path.unlink()
    return current
