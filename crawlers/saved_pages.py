"""Pages and replies that a person saved or a crawl kept, of whichever site."""

import errno
from datetime import datetime
from email import message_from_bytes
from pathlib import Path

from crawlers.engine.replies import Reply, SavedPage, understanding
from crawlers.errors import InputError
from crawlers.files.tables import limits
from crawlers.files.tables.formats import text_encoding
from crawlers.korean_time import SEOUL
from crawlers.naver_blog import saved as naver_blog
from crawlers.shops import saved as shops

UTF_8 = {"content-type": "text/html; charset=utf-8"}


def read_saved_page(path: Path, encoding: str | None = None) -> SavedPage:
    """Raises InputError for a file that cannot be read, and `Unread` for a page that holds no records.

    The records are undated, so that an old file never overwrites what a crawl has seen.
    """
    try:
        status = path.stat()
        if status.st_size > limits.PAGE_BYTES:
            raise InputError("collecting.saved.too_large", mb=limits.PAGE_BYTES // limits.MB)
        content = path.read_bytes()
    except FileNotFoundError:
        raise InputError("collecting.saved.missing") from None
    except OSError as error:
        raise InputError("collecting.saved.unreadable", fault=errno.errorcode.get(error.errno or 0)) from None
    if not content.strip():
        raise InputError("collecting.saved.empty")
    limits.check_json_size(content)
    saved_at = datetime.fromtimestamp(int(status.st_mtime), SEOUL)
    if path.suffix.lower() in (".mhtml", ".mht"):
        with understanding():
            reply = _from_archive(content, saved_at)
    else:
        # The page's own word on its encoding is not taken: saving tools change one and not the other.
        text = content.decode(text_encoding(path, encoding), "replace").removeprefix("\ufeff")
        reply = Reply("", text.encode(), saved_at, headers=UTF_8)
    reply.is_saved_file = True
    page = parse_saved_page(reply)
    for record in page.records:
        for name in ("observed_at", "page_read_at"):
            if hasattr(record, name):
                setattr(record, name, None)
    return page


def parse_saved_page(reply: Reply) -> SavedPage:
    with understanding():
        return shops.parse_saved(reply) or naver_blog.parse_saved(reply)


def _from_archive(content: bytes, saved_at: datetime) -> Reply:
    """A browser's "single file". It holds the frames too, and a desktop post stands in one."""
    pages = [part for part in message_from_bytes(content).walk() if part.get_content_type() == "text/html"]
    if not pages:
        raise InputError("collecting.saved.empty_archive")
    page = next((page for page in pages if "PostView" in str(page["Content-Location"])), pages[0])
    body = page.get_payload(decode=True)
    return Reply(str(page["Content-Location"] or ""), body if isinstance(body, bytes) else b"", saved_at)
