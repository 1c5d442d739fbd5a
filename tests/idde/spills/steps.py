"""A spill, recorded in one call."""

from datetime import date

from django.utils import timezone

from casework.cases.succession import Successor
from idde.spills import opening
from idde.spills.opening import Word

DAIRY = {"name": "Curdle Example Dairy", "address": "9 Whey Way\nSheboygan, WI 53083"}
WHEY = {
    "hazardous": False,
    "material": "whey",
    "amount": "about 300 gallons",
    "site": "9 Whey Way",
    "from_business": True,
}


def word(method, day, at=None):
    return Word(method, date.fromisoformat(day), at)


def recorded(staff, *words, known=None, party=None, **details):
    online = {"email": party.email, "takes_email": True} if party else {}
    learned_on = date.fromisoformat(known) if known else timezone.localdate()
    usual = WHEY | {"learned_on": learned_on, "successor": Successor(**DAIRY, **online)}
    return opening.record(staff, words=words, **usual | details).reread()
