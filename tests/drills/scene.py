"""The town that each drill starts from. `manage.py shell` runs these, on the drill's clock."""

from decimal import Decimal

from casework.people.models import User
from casework.timers.sweep import sweep
from enforcement.forfeitures.actions import set_rate
from stormwater_portal.subscriptions import digest
from tests import builders
from tests.drills.settings import clock
from tests.enforcement.violations import steps as violations
from tests.idde.citations import steps as discharges


def first_of_march():
    director, clerk = builders.person("director", "director"), builders.person("clerk", "clerk")
    applicant = builders.person("applicant")
    for title in ("First warehouse", "Second warehouse"):
        builders.under_review(applicant, clerk, title=title)
    # A request for a written determination has no fee, so its review starts when it is filed.
    for title in ("First depot", "Second depot", "Third depot"):
        builders.draft(applicant, title=title, state_agency=True)
    set_rate(violations.cited(director), director, daily=Decimal(500), reason="A first offense.")
    discharges.cited(director)
    digest.start(clerk)
    sweep()


def directors_digest():
    digest.start(User.objects.get(email="director@example.org"))


def until_the_last_day_of_review():
    """No gap is as long as a week, so nothing is put on hold."""
    for day in ("03-07", "03-13", "03-19", "03-25", "03-31", "04-06", "04-12"):
        clock.set(f"2027-{day} 16:00")
        sweep()
