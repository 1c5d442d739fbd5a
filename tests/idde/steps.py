"""Discharges at each early stage, for the tests of everything that follows."""

from django.db import transaction
from django.utils import timezone

from casework.cases.succession import Successor
from casework.parcels.models import Parcel
from idde.discharges import classifying, naming, opening
from idde.discharges.models import Discharge
from standards.places import Place

HERE = Place.read("43.7812, -87.7705")
PARCEL = "59024000777"
LAUNDRY = {"name": "Suds Example Laundry", "address": "12 Rinse Road\nSheboygan, WI 53083"}


def opened(user=None, source=Discharge.Source.STAFF, **particulars):
    particulars = {"address": "Ditch on Rinse Road", "place": HERE} | particulars
    with transaction.atomic():
        return opening.begin(user, source, **particulars)[0]


def confirmed(director, party=None, finding=Discharge.Finding.CONNECTION):
    """Ready for a notice. With no `party` to give an account, its letters go by mail."""
    discharge = opened(director)
    online = {"email": party.email, "takes_email": True} if party else {}
    naming.name_party(
        discharge,
        director,
        successor=Successor(**LAUNDRY, **online),
        site="12 Rinse Road",
        parcels=[Parcel(number=PARCEL)],
    )
    nature = "A floor drain is piped to the ditch."
    classifying.confirm(
        discharge, director, finding=finding, nature=nature, on=timezone.localdate()
    )
    return discharge.reread()
