"""Permits taken through construction, and the practices that they leave."""

from datetime import timedelta

from django.utils import timezone

from casework.cases.succession import Successor
from casework.inspections.actions import visits
from casework.inspections.models import Inspection
from casework.parcels.models import Parcel
from permits.construction.actions import closing
from permits.maintenance.actions import inventory
from permits.maintenance.models import Keeper
from tests import builders
from tests.permits.agreements.examples import recorded

BUYER = Successor("Blake Buyer", "9 Invented Way\nExampleton, WI")
BUYER_ONLINE = Successor(BUYER.name, BUYER.address, email="buyer@example.org", takes_email=True)


def file_as_builts(permit, user, **more):
    closing.file_as_builts(
        permit,
        user,
        engineer_name="Sam Sample",
        engineer_license="12345-6",
        certified_on=timezone.localdate(),
        uploads=[builders.upload(user, "as-built.pdf")],
        **more,
    )


def inspect(case, inspector, *changes, **more):
    """Passed, unless there are changes. Each is due in 30 days."""
    purpose = Inspection.Purpose.FINAL if case.kind == "permit" else Inspection.Purpose.MAINTENANCE
    today = timezone.localdate()
    answers = {"purpose": purpose, "inspected_on": today, "passed": not changes}
    required = [visits.Change(text, today + timedelta(days=30)) for text in changes]
    visits.record_inspection(case, inspector, changes=required, **answers | more)
    return case.inspections.latest("pk")


def make_ready_to_close(permit, director):
    recorded(permit, director)
    file_as_builts(permit, director, received_on=timezone.localdate())
    inspect(permit, director)


def close(permit, director):
    """Returns its first practice."""
    make_ready_to_close(permit, director)
    closing.close_permit(permit, director)
    return permit.built.order_by("pk").first()


def older_practice(user, **answers):
    usual = {
        "name": "Old Mill Pond",
        "kind": "wet_pond",
        "address": "5 Mill Lane",
        "parcels": [Parcel(number="59024000777")],
        "maintained_by": Keeper.OWNER,
        "successor": Successor("Morgan Miller", "5 Mill Lane\nExampleton, WI"),
    }
    return inventory.enter_practice(user, **usual | answers)
