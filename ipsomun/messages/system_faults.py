"""The operating system's errors as notes, since its own words are English."""

import errno

from ipsomun.messages.entries import find_entry
from scoring.notes import Note


def system_fault(error: OSError) -> Note:
    name = errno.errorcode.get(error.errno or 0, type(error).__name__)
    code = f"common.system.{name}"
    return Note(code) if find_entry(code) else Note("common.system.other", name=name)
