"""The workspace's MeCab dictionary."""

from collections.abc import Iterable
from pathlib import Path

from ipsomun.workspace import Workspace
from scoring.text.user_dictionary import compile_user_words


def user_dictionary(workspace: Workspace, more_words: Iterable[str] = ()) -> Path | None:
    words = [*more_words, *workspace.settings.analysis.user_words]
    return compile_user_words(words, workspace.folder("cache"))
