"""Printing words that came from someone else's file."""

import re

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def shown(text: str) -> str:
    """A terminal would obey a control character, and could be made to redraw a finding."""
    return CONTROL.sub("\ufffd", text)
