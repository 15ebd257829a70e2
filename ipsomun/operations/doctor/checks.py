"""What a check reports, and the checks of the machine."""

import platform
import shutil
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from crawlers.engine.browser.programs import find_browser
from ipsomun.errors import EXPLAINED_ERRORS
from ipsomun.messages.wording import Message
from ipsomun.operations.channels import deliver, setting_mistakes, undelivered
from ipsomun.workspace import Workspace
from scoring.notes import Note

GB = 1e9
LEAST_FREE_GB = 1


class Check(NamedTuple):
    item: str
    state: str
    detail: Message
    remedy: Message | None = None
    weight: Literal["fine", "limits", "stops"] = "fine"
    """Whether it only limits what the nightly job can do, or stops it."""


def machine_checks(workspace: Workspace) -> Iterator[Check]:
    system = {"python": platform.python_version(), "system": f"{platform.system()} {platform.machine()}"}
    yield Check("system", "ok", Note("operations.doctor.system", **system))
    free = Note("operations.doctor.free", gb=(gb := shutil.disk_usage(workspace.home).free / GB))
    if gb >= LEAST_FREE_GB:
        yield Check("disk", "ok", free)
    else:
        yield Check("disk", "failed", free, Note("operations.doctor.make_room"), "stops")
    yield _tried("text models", lambda: _read_korean(workspace), "stops")
    yield _tried("OCR", _find_ocr, "stops")
    yield _tried("fonts", _find_fonts, "limits")
    if find_browser(workspace.settings.crawl):
        yield Check("browser", "ok", Note("operations.doctor.installed"))
    else:
        yield Check(
            "browser",
            "missing",
            Note("operations.doctor.no_browser"),
            Note("collecting.browser.missing"),
            "limits",
        )


def notice_checks(workspace: Workspace, *, send: bool) -> Iterator[Check]:
    settings = workspace.settings
    if not (mistakes := setting_mistakes(settings.notices)):
        yield Check(
            "notices",
            "none",
            Note("operations.doctor.no_channel"),
            Note("operations.doctor.set_channel"),
            "limits",
        )
    elif not send and any(mistakes.values()):
        for channel, mistake in mistakes.items():
            if mistake:
                yield Check("notices", "failed", undelivered(channel, mistake), weight="limits")
    elif not send:
        yield Check(
            "notices", "untried", Note("operations.doctor.channel_set"), Note("operations.doctor.try_notice")
        )
    else:
        test = Note("operations.doctor.test_subject"), Note("operations.doctor.test_text")
        for channel, failure in deliver(settings, *test).items():
            if failure:
                yield Check("notices", "failed", failure, weight="limits")
            else:
                yield Check("notices", "ok", Note(f"operations.doctor.sent.{channel}"))


def _tried(item: str, use: Callable[[], object], weight: Literal["limits", "stops"]) -> Check:
    try:
        use()
    except EXPLAINED_ERRORS as error:
        return Check(item, "missing", Note("operations.doctor.not_installed"), error.note, weight)
    return Check(item, "ok", Note("operations.doctor.installed"))


def _read_korean(workspace: Workspace) -> None:
    from ipsomun.models.versions import active_model

    active_model(workspace, "comment", "ko").probabilities(["어디서 사셨어요?"])


def _find_ocr() -> None:
    from scoring.sponsorship.ocr import require_tesseract

    require_tesseract()


def _find_fonts() -> None:
    from scoring.text.fonts import korean_fonts

    korean_fonts()
