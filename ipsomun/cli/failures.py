"""One message for a failure that no step foresaw."""

import tempfile
import traceback

import sqlalchemy as sa


def explain_failure(error: Exception) -> str:
    if isinstance(error, sa.exc.OperationalError) or type(error) is sa.exc.DatabaseError:
        cause = str(error.orig).strip().splitlines()[0]
        return (
            f"The warehouse could not be used: {cause}. What was stored before is unchanged. Check the disk "
            "and, for PostgreSQL, the server and IPSOMUN_WAREHOUSE_URL, then try again."
        )
    if isinstance(error, OSError) and error.strerror:
        place = f": {error.filename}" if error.filename else ""
        return f"{error.strerror}{place}. Check the path, its permissions and the free space."
    if isinstance(error, MemoryError):
        return "The machine ran out of memory. Use a smaller file, or lower analysis.shards."
    with tempfile.NamedTemporaryFile("w", prefix="ipsomun-fault-", suffix=".log", delete=False) as details:
        traceback.print_exception(error, file=details)
    return f"Ipsomun met a fault of its own ({type(error).__name__}). Please report it with {details.name}."
