"""The two steps of an upload: a preview that can be changed, then one import.

A page with uploads posts them to a handler that calls `show_preview` inside `previewing`. The preview's
button posts to a second handler, which calls `import_once`. Both read the user's choices with `readings`.
"""

import json
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request
from starlette.datastructures import FormData, UploadFile
from starlette.responses import Response

from ipsomun.collecting.preview.pending import KEPT_MINUTES, Pending
from ipsomun.collecting.preview.understanding import Reading, Understood
from ipsomun.web.pages.collecting.column_menus import column_menus, posted_menus
from ipsomun.web.refusal import Refusal
from ipsomun.web.rendering import Page
from ipsomun.web.uploads import saved, upload_folder, without_folders
from scoring.text.normalise import storable

MOST_FILES = 50
PATIENCE_SECONDS = 300
ACCOUNT_PATH, TICKET_COOKIE = "/imports/account", "ipsomun_ticket"
_OPTIONS = ("kind", "product", "post", "encoding", "date_order", "headerless")


async def _form(request: Request) -> FormData:
    return await request.form()


PostedForm = Annotated[FormData, Depends(_form)]


@dataclass(frozen=True)
class Steps:
    """Where one page's preview leads. `hidden` values, such as a campaign's name, go with both posts."""

    preview: str
    confirm: str
    back: str
    """The page that the upload came from, as `Page.url` gives it."""
    hidden: Mapping[str, str]
    kinds: Sequence[str] = ()
    """Those that the user may choose among. With none there is no menu, and no product or post is asked."""
    section: str = "products"


@contextmanager
def previewing(current: Page, form: FormData) -> Iterator[list[Path]]:
    """The files of a new upload, or of the pending one that is previewed again."""
    if ticket := _text(form, "ticket"):
        with upload_folder() as (folder, paths):
            paths += _pending(current, ticket).write_files(folder)
            yield paths
        return
    uploads = [each for each in form.getlist("files") if isinstance(each, UploadFile)]
    if len(uploads) > MOST_FILES:
        raise Refusal(400, "files.preview.too_many", most=MOST_FILES)
    with saved(uploads) as paths:
        yield paths


def readings(form: FormData, paths: Sequence[Path], kind: str | None = None) -> list[tuple[Path, Reading]]:
    """`kind` is for a page that takes only one."""
    choices = [(menus.kind, menus.choice) for menus in posted_menus(form) if menus.is_a_choice]
    files = []
    for number, path in enumerate(paths):
        said = {name: _text(form, f"{name}.{number}") or None for name in _OPTIONS}
        own_kind = kind or said["kind"]
        reading = Reading(
            own_kind,
            said["product"],
            said["post"] if own_kind == "comments" else None,
            said["encoding"],
            said["date_order"],
            is_headerless=bool(said["headerless"]),
            choices=[choice for of_kind, choice in choices if of_kind == own_kind],
        )
        files.append((path, reading))
    return files


def show_preview(current: Page, form: FormData, files: Sequence[Understood], steps: Steps) -> Response:
    """A new upload is held from here on, unless nothing of it could ever be imported."""
    paths = [file.path for file in files]
    ticket = _text(form, "ticket")
    if not ticket and not all(file.is_hopeless for file in files):
        ticket = Pending.hold(current.workspace.warehouse, current.user, paths).ticket
    for report in (report for file in files for report in file.reports):
        report.file, report.error = without_folders(report.file, paths), without_folders(report.error, paths)
        if report.rejected_file:
            report.rejected_file.unlink(missing_ok=True)
    values = {
        "files": files,
        "menus": column_menus(files, posted_menus(form)),
        "ticket": ticket,
        "steps": steps,
    }
    return current.show("imports/preview", 200 if ticket else 400, **values)


def import_once(current: Page, form: FormData, step: Callable[[list[Path]], Response]) -> Response:
    """A second click, at whichever server, gets the answer of the first. A step that fails can be retried.

    The answer is shown at an address of its own, so that Reload and Back post nothing again.
    """
    pending = _pending(current, _text(form, "ticket"))
    deadline = time.monotonic() + PATIENCE_SECONDS
    while pending.answer() is None:
        if pending.take():
            return _imported(current, form, pending, step)
        if time.monotonic() > deadline:
            raise Refusal(409, "files.preview.running")
        time.sleep(0.2)
    return _to_account(current, pending)


def kept_account(current: Page) -> Response:
    """Once it has expired, the list of imports stands in for it."""
    ticket = current.request.cookies.get(TICKET_COOKIE)
    if not (answer := ticket and _pending(current, ticket).answer()):
        return current.go("/imports")
    status, headers, body = json.loads(answer)
    return Response(body, status, headers)


def cancel(current: Page, form: FormData) -> None:
    _pending(current, _text(form, "ticket")).drop()


def _imported(
    current: Page, form: FormData, pending: Pending, step: Callable[[list[Path]], Response]
) -> Response:
    try:
        with previewing(current, form) as paths:
            response = step(paths)
    except BaseException:
        pending.give_back()
        raise
    if response.status_code >= 400:
        pending.give_back()
        return response
    answer = response.status_code, dict(response.headers), bytes(response.body).decode()
    pending.finish(json.dumps(answer).encode())
    return _to_account(current, pending)


def _to_account(current: Page, pending: Pending) -> Response:
    """The ticket is a key, so it goes in a cookie: addresses are logged."""
    path = f"{ACCOUNT_PATH}/{pending.upload_id}"
    response, is_secure = current.go(path), current.request.url.scheme == "https"
    response.set_cookie(
        TICKET_COOKIE,
        pending.ticket,
        KEPT_MINUTES * 60,
        path=current.url(path),
        secure=is_secure,
        httponly=True,
    )
    return response


def _pending(current: Page, ticket: str) -> Pending:
    return Pending(current.workspace.warehouse, current.user, ticket)


def _text(form: FormData, name: str) -> str:
    value = form.get(name)
    return storable(value).strip() if isinstance(value, str) else ""
