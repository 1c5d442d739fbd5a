from casework.acts import Act
from casework.cases.models import Party
from casework.land.owners import owner_of
from idde.discharges.models import Discharge


def owners_to_copy(discharge: Discharge, act: Act) -> list[Party]:
    """The owners of record other than the party, each once. None is saved, or gets access."""
    party = discharge.addressee
    copies: dict[str, Party] = {}
    for owner in filter(None, map(owner_of, discharge.parcels.in_force())):
        if party.goes_by(owner.name, owner.organization):
            continue
        if owner.address or owner.takes_email:
            copy = Party(role=Party.Role.OWNER, takes_email=owner.takes_email, **owner.details())
            copies.setdefault(owner.full_name.casefold(), copy)
        else:
            act.warn(f"{owner}, who owns {owner.parcel}, has no address on file and gets no copy.")
    return list(copies.values())
