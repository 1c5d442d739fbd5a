"""The headings under which a case page offers its acts."""

from dataclasses import dataclass

DECIDE = "Decide"
REVIEW = "Review"
INSPECT = "Inspect"
ENFORCE = "Enforce"
POWERS = "Emergency and other powers"
HEAR = "Hearing"
COSTS = "Recover costs"
GUARANTEE = "Financial guarantee"
KEEP = "Keep the record"
ENTER = "Enter from paper"
CORRECT = "Correct the record"
YOURS = "You can"

ORDER = (
    YOURS,
    DECIDE,
    REVIEW,
    INSPECT,
    ENFORCE,
    POWERS,
    HEAR,
    GUARANTEE,
    COSTS,
    KEEP,
    ENTER,
    CORRECT,
)


@dataclass(frozen=True)
class Offer:
    group: str
    title: str
    url: str
