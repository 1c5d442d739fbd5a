"""Appeals and variances for tests, made through the same functions that the pages call."""

from django.utils import timezone

from casework.acts import acting_on
from casework.cases.succession import Successor
from casework.hearings.matters import Disposition, matter_of
from casework.parcels.models import Parcel
from enforcement.appeals.actions import filing
from permits.applications.actions import deciding
from standards.profile import Provision
from stormwater_portal.dashboard.agenda import Agenda
from tests import builders

SAID = {
    "grievance": "The runoff would cross my yard.",
    "grounds": "The pond was measured wrongly.",
    "relief": "Set the decision aside.",
}


def petition(user, **said):
    """With `received_on`, it is on paper, and `user` is the clerk."""
    appellant = Successor(name=user.name, address="2 Sample Road\nExampleton, WI", email=user.email)
    return filing.Petition(**{"appellant": appellant} | SAID | said)


def appealed(decision, user, **said):
    return filing.file_appeal(user, petition(user, **said), decision=decision)


def variance(user, application=None, *, section="§ 266-8D(2)", standard="", **said):
    """On the application, or else on a bare parcel, which is the quickest matter to make."""
    land = {"parcels": [Parcel(number="59024000001")], "address": "100 Sample Road"}
    return filing.ask_for_variance(
        user,
        petition(user, **said),
        section=section,
        standard=standard,
        **{"application": application} if application else land,
    )


def refusal(application, director):
    """Disapprove the application, and return that decision."""
    reasons = [Provision(section="§ 266-8D(1)", text="The pond is too small.")]
    deciding.disapprove(application, director, reasons=reasons)
    return application.decisions.last()


def refused(applicant, clerk, director):
    return refusal(builders.under_review(applicant, clerk), director)


def decide(appeal, clerk, key, *, terms="", filed_on=None):
    """What the filing of the board's written decision does, without the meeting before it."""
    with acting_on(appeal, clerk) as act:
        matter = matter_of(act.case)
        [remedy] = [remedy for remedy in matter.remedies() if remedy.key == key]
        on = filed_on or timezone.localdate()
        matter.decided(act, Disposition(remedy, on, terms, remedy.findings))
    appeal.refresh_from_db()
    return act.outcome


def overruled(decision, user, clerk, key="reverse", **options):
    appeal = appealed(decision, user)
    decide(appeal, clerk, key, **options)
    return appeal


def chores(user, case):
    found = Agenda(user, timezone.localdate()).chores()
    return [chore.text for chore in found if chore.case.pk == case.pk]
