from datetime import date
from typing import NamedTuple

from standards.wording import short_date


class Fault(NamedTuple):
    """Something that is not as it was recorded, and the primary key of its case if it has one."""

    case_id: int | None
    text: str


def day_in_words(stored: object) -> str:
    """An altered record may hold anything where its date was."""
    try:
        return short_date(date.fromisoformat(str(stored)))
    except ValueError:
        return "an unreadable date"
