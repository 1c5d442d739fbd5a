"""The number of a certified letter, and the address that shows through its envelope."""

import re
from textwrap import wrap

# The Postal Service's prefix, which some 20-digit labels count in their check digit.
IMPLIED_PREFIX = "91"

# For each size of type: the capitals that fit across a #10 envelope's window, and the lines.
WINDOW = {"roomy": (33, 5), "tight": (41, 6)}


def _checks(digits: str) -> bool:
    *body, check = map(int, digits)
    total = sum(digit * (1 if place % 2 else 3) for place, digit in enumerate(reversed(body)))
    return -total % 10 == check


def read_number(typed: str) -> str:
    """The bare digits. Raises `ValueError` with a message for the person who typed them."""
    digits = re.sub(r"[\s-]", "", typed)
    if not re.fullmatch(r"[0-9]+", digits):
        raise ValueError("A certified-mail number has only digits. Copy it from the label.")
    if len(digits) not in (20, 22):
        raise ValueError(f"A certified-mail number has 20 or 22 digits. This has {len(digits)}.")
    if not (_checks(digits) or (len(digits) == 20 and _checks(IMPLIED_PREFIX + digits))):
        raise ValueError("One of those digits is wrong: the number fails its check digit.")
    return digits


def in_groups(digits: str) -> str:
    """As the label prints it."""
    return " ".join(wrap(digits, 4))


def window_fit(lines: list[str]) -> str | None:
    """The largest size of type at which the whole address shows, if there is one."""
    for size, (across, down) in WINDOW.items():
        if sum(len(wrap(line, across)) for line in lines) <= down:
            return size
    return None
