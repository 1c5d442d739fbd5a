"""Passing a permit to a new responsible party."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import date

from casework.acts import Act, official_act
from casework.cases.succession import Successor, offer_an_account, pass_to
from casework.documents.models import Document, Upload
from casework.inspections.actions.corrections import outstanding
from casework.parcels.models import Parcel
from casework.people.models import Role
from permits.construction import hooks
from permits.construction.models import Permit
from standards.profile import Provision


def may_pass(permit: Permit) -> bool:
    return permit.is_open and not permit.signed_closing


@official_act(by=Role.APPLICANT, when=may_pass)
def request_transfer(
    permit: Permit, act: Act, *, successor: Successor, reason: str, uploads: Sequence[Upload]
) -> None:
    """Ask the Town, since nobody can hand their duties to another by their own word."""
    permit.transfer_requests.filter(answered_on=None).update(answered_on=act.today)
    request = permit.transfer_requests.create(reason=reason, **asdict(successor))
    act.file(uploads, Document.Purpose.CORRESPONDENCE)
    text = f"Asked to pass the permit to {request}. {reason}"
    act.record("transfer.requested", text)
    act.email_staff("Request to transfer the permit", text)


@official_act(by=Role.DIRECTOR, when=lambda permit: permit.transfer_request is not None)
def decline_transfer(permit: Permit, act: Act, *, reason: str) -> None:
    request, section = permit.transfer_request, permit.law.sections.conditions
    permit.transfer_requests.filter(answered_on=None).update(answered_on=act.today)
    title, reasons = "Transfer declined", [Provision(section=section, text=reason)]
    decision = act.decide("transfer.declined", title, section, reasons=reasons)
    summary = "You remain the responsible party. The letter says why."
    act.notify("transfer_declined", title, summary, decision=decision, request=request)


@official_act(by=Role.DIRECTOR, when=may_pass)
def transfer(
    permit: Permit,
    act: Act,
    *,
    successor: Successor,
    on: date,
    reason: str,
    uploads: Sequence[Upload] = (),
) -> None:
    """The new holder takes the permit as it stands, with every condition and date."""
    act.file(uploads, Document.Purpose.CORRESPONDENCE, dated=act.true_date(on, "on"))
    former = pass_to(act, successor, on, reason)
    permit.transfer_requests.filter(answered_on=None).update(answered_on=act.today)
    act.notify(
        "transfer",
        "Permit transferred",
        f"The permit has passed from {former.name} to {successor.name}.",
        copies=[former],
        former=former,
        owed=outstanding(permit),
    )
    offer_an_account(act)
    for step in hooks.ON_TRANSFER:
        step(permit, act, successor, on)


def land_sold(permit: Permit, act: Act, parcel: Parcel, owner: Successor, on: date) -> None:
    """A permit does not run with the land, so staff are only told."""
    holder = permit.addressee
    if permit.is_open and owner.name != holder.name and permit.parcels.count() == 1:
        act.warn(f"Permit {permit.number} stays with {holder.name} until it is transferred.")
