"""Who gets a petition's letters, and where its steps are recorded."""

from datetime import date
from typing import Any

from casework.acts import Act
from casework.cases.models import Case, Party
from casework.hearings.pleading import copy_for
from casework.land.models import Ownership
from casework.land.owners import owner_of
from idde.discharges.models import Discharge
from idde.petitions.models import Petition


def party_to(discharge: Discharge) -> Party | None:
    """An owner can be billed for an abatement although nobody was found responsible."""
    return discharge.parties.current().leading().first()


def owners(case: Case) -> list[Ownership]:
    found = (owner_of(parcel) for parcel in case.parcels.in_force())
    return list({owner.full_name: owner for owner in found if owner}.values())


def respondent(petition: Petition) -> Party | None:
    """The discharge's responsible party, if someone else is contesting a decision on it."""
    discharge = petition.concerns
    return party_to(discharge) if discharge.known_on and not petition.by_party else None


def copies(petition: Petition) -> list[Party]:
    """The responsible party and, since the lien falls on their land, the owners in a protest."""
    party = respondent(petition)
    found = [copy_for(party)] if party else []
    told = {who.full_name.casefold() for who in (petition.addressee, *found)}
    return found + [
        Party(takes_email=owner.takes_email, **owner.details())
        for owner in (owners(petition) if petition.is_protest else ())
        if owner.full_name.casefold() not in told
    ]


def write(
    petition: Petition, act: Act, kind: str, title: str, summary: str, **context: Any
) -> None:
    act.notify(kind, title, summary, copies=copies(petition), officer=None, **context)


def record_on_both(
    petition: Petition, act: Act, code: str, summary: str, on: date | None = None
) -> None:
    for case in (petition, petition.concerns):
        act.on(case).record(f"petition.{code}", summary.strip(), on=on)
