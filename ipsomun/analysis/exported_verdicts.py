"""Verdicts that came back in an export. It has no images, so its text alone could not reach them all."""

from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from crawlers.records.blog import ExportedVerdict
from ipsomun.messages.wording import LANGUAGES, Wording
from scoring.notes import Note
from scoring.sponsorship.evidence import PAID, VERDICTS
from scoring.sponsorship.findings import FINDINGS, disclosure_reason

if TYPE_CHECKING:  # The rules load NumPy, which an import does not need.
    from scoring.sponsorship.verdict import Verdict

_CORRECTED = Note("analysis.evidence.corrected")


def adds_to_text(said: ExportedVerdict) -> bool:
    """That nothing was found is no evidence, unless a person said so."""
    return said["sponsorship"] in VERDICTS and (
        said["sponsorship"] in (*PAID, "self_paid") or _is_corrected(said)
    )


def with_exported(own: "Verdict", said: ExportedVerdict | None, is_crawled: bool) -> "Verdict":
    """The export's verdict stands until the post's page is read here. A person's stands even then."""
    if said is None or (is_crawled and not _is_corrected(said)):
        return own
    sponsorship = next(name for name in VERDICTS if name == said["sponsorship"])
    code = _codes().get(said["reason"] or "") if sponsorship in PAID else None
    if _is_corrected(said):
        evidence = _CORRECTED
    elif own.sponsorship == sponsorship:
        return replace(own, disclosure_code=code or own.disclosure_code)
    elif sponsorship in PAID or own.sponsorship not in PAID:
        evidence = Note("analysis.evidence.exported", said=said["evidence"] or "")
    else:
        return own
    is_paid = sponsorship in PAID
    return replace(
        own, sponsorship=sponsorship, evidence=evidence, disclosure_code=code, is_ad_by_paper=is_paid
    )


def _is_corrected(said: ExportedVerdict) -> bool:
    return said["evidence"] in _wordings_of_corrected()


@cache
def _wordings_of_corrected() -> set[str]:
    return {Wording(language)(_CORRECTED) for language in LANGUAGES}


@cache
def _codes() -> dict[str, str]:
    return {Wording(language)(disclosure_reason(code)): code for code in FINDINGS for language in LANGUAGES}
