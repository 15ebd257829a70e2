"""What a maintainer needs to mend a parser: the shapes of misread replies, with no text, name or key."""

import io
import json
import platform
import re
import warnings
import zipfile
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any
from urllib.parse import urlsplit

from bs4 import BeautifulSoup, Tag

from crawlers.records.crawl import CrawlReport, KeptPage

MOST_PAGES = 20
ROWS_OF_A_LIST = 3
# These attributes say what an element is. Any other may say whose it is.
TELLING_ATTRIBUTES = ("class", "id", "property", "name", "type", "role", "data-template-id")
_VARIABLE = re.compile(r"\b(?:var|let|const) ([A-Za-z_]\w{0,40})\s*=")
_NAME = re.compile(r"[A-Za-z_][A-Za-z_:. -]{0,199}\d?")


def bundle_bytes(reports: Sequence[CrawlReport], misread: Sequence[KeptPage]) -> bytes:
    summary = {
        "ipsomun": version("ipsomun"),
        "python": platform.python_version(),
        "system": f"{platform.system()} {platform.machine()}",
        "sources": [
            {name: getattr(report, name) for name in ("source", "outcome", "endings", "fill_rates")}
            for report in reports
        ],
        "pages": [
            {"source": page.source, "host": urlsplit(page.url).hostname, "reason": page.reason["code"]}
            for page in misread[:MOST_PAGES]
        ],
    }
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as bundle:
        bundle.writestr("summary.json", json.dumps(summary, indent=1))
        for number, page in enumerate(misread[:MOST_PAGES], 1):
            bundle.writestr(f"page-{number}.txt", shape_of(page.content.decode(errors="replace")))
    return content.getvalue()


def shape_of(reply: str) -> str:
    try:
        return json.dumps(_json_shape(json.loads(reply, strict=False)), indent=1)
    except (ValueError, RecursionError):
        return _page_shape(reply)


def _json_shape(value: Any) -> Any:
    if isinstance(value, dict):
        return {_plain(name): _json_shape(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_json_shape(item) for item in value[:ROWS_OF_A_LIST]]
    return value if value is None or isinstance(value, bool) else type(value).__name__


def _page_shape(page: str) -> str:
    """A line for each element, indented by its depth."""
    lines: list[str] = []
    depths: dict[int, int] = {}
    # Beautiful Soup warns of a reply that is XML or looks like a file's name, and reads it all the same.
    with warnings.catch_warnings(action="ignore"):
        soup = BeautifulSoup(page, "lxml", multi_valued_attributes=None)
    for tag in soup.find_all():
        depths[id(tag)] = depth = depths.get(id(tag.parent), -1) + 1
        lines.append(" " * min(depth, 100) + _element_shape(tag))
    return "\n".join(lines)


def _element_shape(tag: Tag) -> str:
    parts = [
        f'{_plain(name)}="{_plain(str(value))}"' if name in TELLING_ATTRIBUTES else _plain(name)
        for name, value in tag.attrs.items()
    ]
    own_text = "".join(tag.find_all(string=True, recursive=False)).strip()
    variables = _VARIABLE.findall(own_text) if tag.name == "script" else []
    return " ".join([f"<{_plain(tag.name)}", *parts, f"> {len(own_text)}", *map(_plain, variables)])


def _plain(name: str) -> str:
    """Numbers and Korean in a name may identify someone."""
    return name if _NAME.fullmatch(name) else re.sub(r"[^A-Za-z_: -]+", "#", name)[:200]
