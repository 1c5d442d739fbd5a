"""Short ways to put a guarantee where a test needs it, through the real acts."""

import html
from datetime import date
from decimal import Decimal

from django.utils import timezone
from django.utils.html import strip_tags

from casework.acts import acting_on
from casework.costs.actions import Cost, account_for
from casework.costs.models import CostItem
from permits.guarantees.account import Account
from permits.guarantees.actions import drawing, posting
from permits.guarantees.actions.posting import Paper
from permits.guarantees.models import Instrument
from standards.guarantee import Guarantee, Part
from stormwater_portal.dashboard.agenda import Agenda
from tests import builders

CASH = Paper(Instrument.Kind.CASH)
BOND = Paper(Instrument.Kind.BOND, "Example Surety", "B-100", date(2028, 3, 1))
CREDIT = Paper(Instrument.Kind.LETTER_OF_CREDIT, "Sample Bank", "LC-7", date(2029, 3, 1))


def amounts(construction=0, maintenance=0):
    return Guarantee(Decimal(construction), Decimal(maintenance))


def held(permit):
    return Account.of(permit).held


def arrived(user, received_on=None):
    scan = builders.upload(user, "instrument.pdf")
    return {"received_on": received_on or timezone.localdate(), "uploads": [scan]}


def post(permit, clerk, paper, construction=0, maintenance=0, *, received_on=None):
    both = amounts(construction, maintenance)
    return posting.post(permit, clerk, paper=paper, amounts=both, **arrived(clerk, received_on))


def work(case, director, total=1500):
    costs = [
        Cost(CostItem.Kind.LABOR, "Two workers", Decimal(total) - 100),
        Cost(CostItem.Kind.MATERIALS, "Riprap", Decimal(100)),
    ]
    with acting_on(case, director) as act:
        done = {"description": "Rebuilt the outlet", "finished_on": act.today}
        return account_for(act, "§ 266-9D(7)", costs=costs, **done)


def notice(permit, director, **terms):
    drawing.give_notice(permit, director, failures=["The outlet is not as planned."], **terms)
    return permit.default_notices.last()


def draw(permit, director, work, part=Part.CONSTRUCTION, **terms):
    latest = permit.default_notices.last()
    return drawing.draw(permit, director, work=work, part=part, notice=latest, **terms)


def file_as_builts(permit):
    today = timezone.localdate()
    engineer = {"engineer_name": "Sam Sample", "engineer_license": "12345-6"}
    return permit.as_builts.create(certified_on=today, received_on=today, **engineer)


def change(permit, **fields):
    """Set what other apps' acts would."""
    type(permit).objects.filter(pk=permit.pk).update(**fields)
    return permit.reread()


def last_letter(permit):
    spaced = permit.notices.last().html.replace("</td>", " </td>")
    return " ".join(html.unescape(strip_tags(spaced)).split())


def chores(user):
    """Drawing is left out, since that is a step in recovering a cost."""
    found = Agenda(user, timezone.localdate()).chores()
    own = (c for c in found if not c.url.endswith(("guarantee-draw/", "guarantee-notice/")))
    return [c for c in own if "guarantee" in c.text or c.url.endswith("#guarantee")]
