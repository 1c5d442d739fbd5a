"""Each entry against its hash, its own text and the entry before it; the last against its end."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from datetime import UTC
from typing import Any

from casework.history.models import ChainEnd, HistoryEntry


def said_by(entry: HistoryEntry) -> dict[str, Any] | None:
    """The entry's canonical text, if that still fits its hash."""
    if hashlib.sha256(entry.canonical.encode()).hexdigest() != entry.sha256:
        return None
    try:
        said = json.loads(entry.canonical)
    except ValueError:
        return None
    return said if isinstance(said, dict) and isinstance(said.get("facts"), dict) else None


def check_chain(
    number: str | None,
    chain: Sequence[tuple[HistoryEntry, dict[str, Any] | None]],
    end: ChainEnd | None,
) -> Iterator[str]:
    position, previous = 0, None
    for entry, said in chain:
        if entry.position > position + 1:
            yield _removed(position + 1, entry.position - 1)
        elif said and said.get("previous") != previous:
            yield f"History entry {entry.position} does not follow from the one before it."
        if said is None:
            yield f"History entry {entry.position} was altered: its text does not fit its hash."
        elif changed := _changed_columns(entry, number, said):
            yield f"History entry {entry.position} was altered: {', '.join(changed)}."
        position, previous = entry.position, entry.sha256
    if end is None:
        if chain or number:
            yield (
                "The mark of its last history entry was removed." if chain else "It has no history."
            )
    elif end.position > position:
        yield _removed(position + 1, end.position)
    elif (end.position, end.sha256) != (position, previous):
        yield f"The history was altered at or after entry {end.position}, which was its last."


def _removed(first: int, last: int) -> str:
    which = f"entry {first} was" if first == last else f"entries {first} to {last} were"
    return f"History {which} removed."


def _changed_columns(entry: HistoryEntry, number: str | None, said: dict[str, Any]) -> list[str]:
    columns = {
        "case": number,
        "position": entry.position,
        "code": entry.code,
        "summary": entry.summary,
        "actor_name": entry.actor_name,
        "legal_date": str(entry.legal_date),
        "recorded_at": entry.recorded_at and entry.recorded_at.astimezone(UTC).isoformat(),
        "staff_only": entry.staff_only,
    }
    changed = [name for name, value in columns.items() if said.get(name) != value]
    # People change their addresses, so only whether there was an actor can be compared.
    if (said.get("actor") is None) != (entry.actor_id is None):
        changed.append("actor")
    return changed
