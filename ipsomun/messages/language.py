"""The `language` setting, read by itself: commands need it even to refuse the other settings."""

import os
import tomllib
from contextlib import suppress
from contextvars import ContextVar

from ipsomun.home import PREFIX, SETTINGS_FILE, home_folder
from ipsomun.messages.wording import LANGUAGES, Wording

_OPTION: ContextVar[str | None] = ContextVar("language_option", default=None)


def override_language(language: str | None) -> str | None:
    """The callback of a `--language` option, which then holds for the command's notes and refusals too."""
    _OPTION.set(language)
    return language


def configured_language() -> str:
    chosen = os.environ.get(f"{PREFIX}LANGUAGE")
    if not chosen:
        with suppress(OSError, ValueError):
            chosen = tomllib.loads((home_folder() / SETTINGS_FILE).read_text("utf-8-sig")).get("language")
    chosen = str(chosen).strip().lower()
    return chosen if chosen in LANGUAGES else "en"


def terminal_wording(language: str | None = None) -> Wording:
    """For commands, logs and notices, whose reader can run a command."""
    return Wording(language or _OPTION.get() or configured_language(), at_terminal=True)
