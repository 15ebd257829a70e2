"""The demo's workspace, which is marked as made up and can reach no site but the practice site."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from pydantic import TypeAdapter

from ipsomun.demo.site import PracticeSite, practice_site
from ipsomun.demo.site.server import NOTICE
from ipsomun.demo.site.writing import PracticeBlog
from ipsomun.errors import UserError
from ipsomun.home import PREFIX, SETTINGS_FILE
from ipsomun.messages.language import configured_language
from ipsomun.workspace import MADE_UP_FILE, Workspace

BLOGS_FILE = "practice-blogs.json"
_BLOGS = TypeAdapter(dict[str, PracticeBlog])


@contextmanager
def practising(home: Path, *, is_resumed: bool = False) -> Iterator[tuple[Workspace, PracticeSite]]:
    """Serve the practice site for `home`. The user's own settings, keys and warehouse are set aside."""
    if home.exists() and not (home / MADE_UP_FILE).exists() and (home.is_file() or any(home.iterdir())):
        raise UserError("operations.demo.not_ours", home=str(home))
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    (home / MADE_UP_FILE).write_text(NOTICE + "\n", encoding="utf-8")
    others = {name: value for name, value in os.environ.items() if not name.startswith(PREFIX)}
    others[f"{PREFIX}LANGUAGE"] = configured_language()
    with practice_site() as site, patch.dict(os.environ, others | site.environment, clear=True):
        site.is_search_restless = True
        if is_resumed and (home / BLOGS_FILE).exists():
            site.blogs = _BLOGS.validate_json((home / BLOGS_FILE).read_bytes())
        if not (home / SETTINGS_FILE).exists():
            (home / SETTINGS_FILE).write_text(
                "# The products here are made up. With a stand-in named, no real site is ever contacted.\n"
                f'[crawl.base_urls]\nall = "{site.url}"\n'
            )
        yield Workspace.open(home), site


def keep_blogs(home: Path, site: PracticeSite) -> None:
    """So that the campaign's posts are still there when the workspace is served again."""
    (home / BLOGS_FILE).write_bytes(_BLOGS.dump_json(site.blogs))
