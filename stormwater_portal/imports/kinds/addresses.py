"""A mailing address that a file spreads over several columns."""

import re
from typing import Any

from stormwater_portal.imports.columns import Column, Holds

PARTS = (
    Column("mailing_city", "Mailing city", spellings=("mail city", "owner city"), longest=60),
    Column("mailing_state", "Mailing state", spellings=("mail state", "owner state"), longest=20),
    Column("mailing_zip", "Mailing ZIP", Holds.IDENTIFIER, ("mail zip", "owner zip"), longest=10),
)
HELP = "Whole, or only the street if the next three columns have the rest."
IS_WHOLE = re.compile(r"\b[A-Z]{2},? +\d{5}(-\d{4})?$")


def join(values: dict[str, Any], street: str, between: str) -> None:
    """Move the parts onto the end of the column named `street`."""
    city, state, code = (values.pop(part.name, None) for part in PARTS)
    last_line = " ".join(filter(None, [", ".join(filter(None, [city, state])), code]))
    if last_line and values.get(street) and not IS_WHOLE.search(values[street]):
        values[street] += f"{between}{last_line}"
