"""Outfalls and their screenings, for the tests of whatever builds on them."""

from decimal import Decimal
from uuid import uuid4

from django.utils import timezone

from idde.outfalls import actions, inventory
from idde.outfalls.models import Outfall
from standards.places import Place
from standards.screening import Measured

# 0.001 degrees north of `tests.idde.steps.HERE`: 365 feet.
PIPE = Place.read("43.7822, -87.7705")
SOAPY = {"detergents": "1.5", "ammonia": "0.1", "potassium": "6"}
SUDSY = {
    "flow": "trickle",
    "indicators": {"floatables": {"severity": 3, "kind": "Suds"}},
    "readings": {key: Measured.read(value) for key, value in SOAPY.items()},
}


def outfall(user, code="PR-014", **particulars):
    """A major one, by its 36-inch pipe."""
    usual = {"location": "Rinse Road culvert", "place": PIPE, "diameter_in": Decimal(36)}
    usual["receiving_water"] = "Pigeon River"
    return inventory.add(user, code=code, **usual | particulars)


def screened(outfall, user, **entries):
    """Dry and clean, unless `entries` say otherwise."""
    usual = {"key": uuid4(), "screened_on": timezone.localdate(), "dry_hours": 72, "flow": "none"}
    return actions.screen(outfall, user, **usual | entries)


def reread(outfall):
    return Outfall.objects.with_screenings().get(pk=outfall.pk)
