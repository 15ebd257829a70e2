"""The file of sign-in passwords under `ipsomun up`, which the operator edits by hand."""

import json
from pathlib import Path

from ipsomun.errors import UserError
from scoring.notes import Note

USERS = {"admin": "admin", "viewer": "viewer"}
"""Each one's role."""


def password_path(home: Path) -> Path:
    return home / "airflow" / "passwords.json"


def read_passwords(path: Path) -> dict[str, str]:
    """As strictly as Airflow reads it. No message quotes the file."""
    try:
        passwords = json.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        line = getattr(error, "lineno", None)
        place = line and Note("operations.settings.line", number=line)
        raise UserError("operations.passwords.broken", path=str(path), place=place) from None
    if not isinstance(passwords, dict) or not all(isinstance(each, str) for each in passwords.values()):
        raise UserError("operations.passwords.broken", path=str(path), place=None)
    return passwords


def checked_passwords(path: Path) -> dict[str, str]:
    passwords = read_passwords(path)
    # The viewer may be left out on purpose, but beside an unknown name it was misspelt.
    missing = [user for user in USERS if user not in passwords]
    if "admin" in missing or (missing and passwords.keys() - USERS.keys()):
        raise UserError("operations.passwords.missing", path=str(path), users=missing)
    return passwords


def password_fault(path: Path) -> Note | None:
    try:
        checked_passwords(path)
    except UserError as error:
        return error.note
    return None
