"""Practices from the records kept before the portal. Nothing here writes to anyone."""

from collections.abc import Mapping, Sequence
from datetime import date

from casework.acts import Act
from casework.cases.models import CaseLink
from casework.cases.succession import Successor
from casework.parcels.models import Parcel
from casework.refusals import Refused
from permits.construction.actions.older import not_in_the_future
from permits.construction.models import Permit
from permits.maintenance import schedule
from permits.maintenance.actions import inventory
from permits.maintenance.actions.responsibility import weigh_handover
from permits.maintenance.models import Duty, Practice
from standards.wording import long_date


def check_dates(practice: Practice, act: Act) -> None:
    built_on, inspected_on = practice.built_on, practice.inspected_before
    not_in_the_future(act, built_on=built_on, last_inspected=inspected_on)
    if built_on and inspected_on and inspected_on < built_on:
        raise Refused(f"That is before it was built, on {long_date(built_on)}.", "last_inspected")


def enter_practice(
    practice: Practice,
    act: Act,
    *,
    party: Successor | None,
    parcels: Sequence[Parcel],
    rounds: Mapping[Duty.Kind, schedule.Round],
    source: str,
) -> None:
    check_dates(practice, act)
    practice.kind, practice.imported_on = "practice", act.today
    inventory.put_on_file(practice, act, parcels, party)
    if practice.old_id == practice.number:
        practice.old_id = ""
    act.record("practice.imported", f"Imported from {source}.", old_id=practice.old_id)
    schedule.start(practice, act, rounds)
    schedule.pass_over(practice, act)
    practice.save()


def note_inspection(practice: Practice, act: Act, on: date) -> None:
    """Correct the Town's last inspection before the import, and count the next from it."""
    if practice.inspections.by_town().exists() or not practice.imported_on:
        raise Refused("Record the inspection on the practice's page.", "last_inspected")
    practice.inspected_before = on
    practice.duties.filter(kind=Duty.Kind.TOWN_INSPECTION).update(counted_from=on)
    schedule.keep(practice, act)
    schedule.pass_over(practice, act)


def place_under(practice: Practice, act: Act, permit: Permit) -> None:
    """Say which permit it was built under. That permit's guarantee then secures its upkeep."""
    if permit.state != Permit.State.CLOSED:
        raise Refused(
            f"Permit {permit.number} is {permit.state_label.lower()}, and its practices join the "
            "inventory when it closes. Leave this row out, and list the practice on that permit.",
            "permit",
        )
    practice.under_permit = permit
    practice.save()
    practice.links_out.create(relation=CaseLink.Relation.PRACTICE, target=permit)
    weigh_handover(practice, act)


def put_under_agreement(
    practice: Practice, act: Act, *, document_number: str, recorded_on: date
) -> None:
    """Several practices may share one, and it lists each of them."""
    if standing := practice.standing_agreement:
        raise Refused(f"Enter the recording on agreement {standing.number}.", "document_number")
    inventory.cover(practice, act, document_number, recorded_on)
    practice.save()
    assert practice.under_agreement
    with act.also(practice.under_agreement) as (agreement, _):
        agreement.facilities.get_or_create(
            name=practice.name,
            defaults={"kind": practice.type, "drainage_sf": practice.drainage_sf},
        )
