"""Violations for tests, made through the same functions that the pages call."""

from datetime import timedelta

from django.utils import timezone

from casework.cases.chores import Desk
from casework.cases.models import Case
from casework.cases.succession import Successor
from casework.notices import certified, certified_views
from casework.parcels.models import Parcel
from enforcement.violations import citing, ending, opening
from enforcement.violations.chores import to_do

GRADER = Successor("Gale Grader", "9 Gravel Way\nExampleton, WI 53000")
NATURE = "About two acres were graded without a permit."


def opened(director, against=None, began_on=None, **particulars):
    """Under investigation, on a bare parcel or against a permit or practice."""
    usual = {"nature": NATURE, "began_on": began_on or timezone.localdate()}
    if against is None:
        land = [Parcel(number="59024000900")]
        usual |= {"parcels": land, "address": "9 Gravel Way", "successor": GRADER}
    return opening.open_violation(director, against=against, **usual | particulars).reread()


def sign(violation, director, **contents):
    """A notice with one step, due in 14 days."""
    due_on = timezone.localdate() + timedelta(days=14)
    usual = {
        "nature": violation.nature,
        "steps": [citing.Remedy("Seed and mulch the bare soil.", due_on)],
        "further_actions": violation.law.enforcement.further_actions,
    }
    return citing.issue_notice(violation, director, **usual | contents)


def label(serial):
    """A certified-mail number with a good check digit."""
    body = f"7000{serial:015d}"
    total = 3 * sum(map(int, body[::2])) + sum(map(int, body[1::2]))
    return f"{body}{-total % 10}"


def mail(violation, clerk, sent_on=None):
    numbers = {letter: label(letter.pk) for letter in certified.on(violation).unmailed()}
    sent_on = sent_on or timezone.localdate()
    return certified.record_mailing(violation, clerk, numbers=numbers, sent_on=sent_on)


def cited(director, against=None, began_on=None, **particulars):
    """With its notice mailed today."""
    violation = opened(director, against, began_on, **particulars)
    sign(violation, director)
    mail(violation, director)
    return violation


def ended(violation, director, on):
    reason = "The soil is stable."
    ending.set_days(violation, director, began_on=violation.began_on, ended_on=on, reason=reason)
    return violation


def chores(user):
    """What violations and their certified mail put on this person's dashboard."""
    desk = Desk(user, timezone.localdate(), user.powers(), Case.objects.for_staff(user))
    return [chore.text for find in (to_do, certified_views.chores) for chore in find(desk)]
