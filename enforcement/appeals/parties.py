"""Who besides the appellant follows an appeal, and who gets its letters."""

from collections.abc import Sequence
from typing import Any

from casework.acts import Act
from casework.cases.models import Party
from casework.hearings.pleading import copy_for
from casework.land.owners import owner_of
from casework.notices.models import Notice
from enforcement.appeals.models import Appeal


def respondent(appeal: Appeal) -> Party | None:
    """Whoever answers for the case appealed today, unless the appeal is their own."""
    lead = appeal.concerns.parties.current().leading().first() if appeal.concerns else None
    return None if lead == appeal.as_party else lead


def copies(appeal: Appeal) -> Sequence[Party]:
    """The party appealed or, on land with no case, its owners of record."""
    if party := respondent(appeal):
        return [copy_for(party)]
    if appeal.concerns:
        return []
    owners = {owner.name: owner for parcel in appeal.parcels.all() if (owner := owner_of(parcel))}
    return [
        Party(takes_email=owner.takes_email, **owner.details())
        for owner in owners.values()
        if owner.name.casefold() != appeal.addressee.name.casefold()
    ]


def write(appeal: Appeal, act: Act, kind: str, title: str, summary: str, **context: Any) -> Notice:
    """A letter to the appellant, with a copy to every other party."""
    return act.notify(kind, title, summary, copies=copies(appeal), **context)
