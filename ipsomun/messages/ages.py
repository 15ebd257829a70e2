"""How long ago something was."""

from datetime import UTC, datetime

from scoring.notes import Note


def age(moment: datetime) -> Note:
    minutes = max(int((datetime.now(UTC) - moment).total_seconds() // 60), 0)
    if minutes < 2:
        return Note("common.age.now")
    if minutes < 120:
        return Note("common.age.minutes", count=minutes)
    if minutes < 48 * 60:
        return Note("common.age.hours", count=minutes // 60)
    return Note("common.age.days", count=f"{minutes // (24 * 60):,}")
