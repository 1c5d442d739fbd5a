"""An owner who is billed for what another did follows the case online, so as to protest."""

from casework.acts import Act
from casework.cases.models import Party
from casework.land.models import Ownership
from idde.assessments.models import Bill


def owner_billed(bill: Bill) -> Ownership | None:
    """Their entry as it now stands, since an e-mail address may have been corrected."""
    theirs = Ownership.objects.standing().filter(parcel__in=bill.parcels.all())
    return theirs.filter(name=bill.name, organization=bill.organization).last()


def admit(act: Act, bill: Bill, owner: Ownership) -> None:
    """The other parties are not given the owner's telephone or e-mail."""
    if not (account := owner.as_successor.account):
        return
    party = act.case.parties.current().filter(user=account).first()
    if party is None:
        named = {name: getattr(owner, name) for name in ("name", "organization", "address")}
        party = act.case.parties.create(role=Party.Role.OWNER, user=account, **named)
        owner.installed.add(party)
        act.case.reindex()
        act.record("assessment.owner_admitted", f"Opened the case to {owner}, the owner.")
    if party.role == Party.Role.OWNER:
        bill.reader = party
        bill.save(update_fields=["reader"])


def dismiss(act: Act, bill: Bill) -> None:
    """The notice may have gone to the wrong owner. One who was invited stays."""
    party = bill.reader
    if not party or party.until or is_billed(party):
        return
    if entry := Ownership.objects.standing().filter(installed=party).first():
        entry.installed.remove(party)
        party.until = act.today
        party.save()
        act.record("assessment.owner_dismissed", f"Closed the case to {party.full_name}.")


def is_billed(party: Party) -> bool:
    return party.role == Party.Role.OWNER and party.bills.standing().exists()


def may_protest(bill: Bill, who: Party) -> bool:
    """The right is the owner's (§ 266-30C): the one who was billed, or one who has bought since."""
    buyers = Ownership.objects.current().filter(parcel__in=bill.parcels.in_force())
    emails = {who.email.lower(), who.user.email if who.user else ""} - {""}
    return who.role == Party.Role.OWNER or any(
        who.goes_by(owner.name, owner.organization) or owner.email.lower() in emails
        for owner in (bill, *buyers)
    )
