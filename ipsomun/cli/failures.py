"""One message for a failure that no step foresaw."""

import tempfile
import traceback

import sqlalchemy as sa

from ipsomun.messages.system_faults import system_fault
from scoring.notes import Note


def explain_failure(error: Exception) -> Note:
    if isinstance(error, sa.exc.OperationalError) or type(error) is sa.exc.DatabaseError:
        return Note("operations.failure.warehouse", cause=str(error.orig).strip().splitlines()[0])
    if isinstance(error, OSError) and error.errno:
        return Note("operations.failure.system", cause=[system_fault(error), str(error.filename or "")])
    if isinstance(error, MemoryError):
        return Note("operations.failure.memory")
    with tempfile.NamedTemporaryFile("w", prefix="ipsomun-fault-", suffix=".log", delete=False) as details:
        traceback.print_exception(error, file=details)
    return Note("operations.failure.own", kind=type(error).__name__, log=details.name)
