"""A facility, and the steps that most tests of one need."""

from datetime import date

from django.utils import timezone

from casework.cases.succession import Successor
from casework.parcels.models import Parcel
from idde.facilities.actions import entering, inspecting, registering, requiring, submitting
from tests import builders
from tests.idde.steps import HERE, PARCEL

FOUNDRY = {"name": "Castaway Example Foundry", "address": "4 Ladle Lane\nSheboygan, WI 53083"}


def listed(staff, operator=None, **details):
    """With no `operator` to give an account, its letters go by mail."""
    online = {"email": operator.email, "takes_email": True} if operator else {}
    usual = {"title": "Ladle Lane plant", "activity": "industrial", "site": "4 Ladle Lane"}
    land = {"place": HERE, "parcels": [Parcel(number=PARCEL)]}
    successor = Successor(**FOUNDRY, **online)
    return registering.register(staff, successor=successor, **usual | land | details).reread()


def required(facility, staff, kind="practice", due="2027-06-01", **more):
    more = {"text": "Cover the scrap bins."} | more
    requiring.require(facility, staff, kind=kind, due_on=date.fromisoformat(due), **more)
    return facility.requirements.latest("pk")


def handed_in(facility, staff, about="proof", received_on=None):
    submitting.submit(
        facility,
        staff,
        about=about,
        uploads=[builders.upload(staff, "coverage.pdf")],
        received_on=received_on or timezone.localdate(),
    )
    return facility.submissions.latest("pk")


def proven(facility, staff, expires_on=date(2027, 5, 31)):
    proof = handed_in(facility, staff)
    permit = {"wpdes_number": "WI-S000000-1", "wpdes_expires_on": expires_on}
    submitting.review(facility, staff, submission=proof, accepted=True, **permit)
    return proof


def failed(facility, staff, **more):
    found = {"inspected_on": timezone.localdate(), "findings": "Coolant runs to the inlet."}
    inspecting.record_inspection(facility, staff, passed=False, **found | more)
    return facility.visits.latest("pk")


def refused(facility, staff, kind="refused"):
    what = {"by_whom": "Gil Gatekeeper", "account": "He would not open the yard."}
    entering.record_refusal(facility, staff, kind=kind, on=timezone.localdate(), **what)
    return facility.refusals.latest("pk")
