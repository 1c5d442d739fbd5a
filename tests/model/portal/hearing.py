from contextlib import nullcontext
from datetime import datetime, time, timedelta
from itertools import count

import pytest
from django.utils import timezone

from casework.decisions.models import Stay
from casework.hearings import recording, scheduling
from casework.people.models import Role
from casework.refusals import Refused
from enforcement.appeals import timeliness as appeal_timeliness
from enforcement.appeals.actions import corrections, pending
from idde.petitions import timeliness as petition_timeliness
from idde.petitions.actions import ending
from tests.casework.hearings import steps
from tests.enforcement.violations import steps as violations
from tests.idde.citations import steps as citations
from tests.idde.petitions import steps as petitions
from tests.model.ordinance import hearing as law
from tests.model.portal.office import WHY, Office, today

PRESENCE = {"r": "recused", "-": "absent"}


class Hearing(Office):
    def __init__(self, people):
        super().__init__(people)
        self.board, self.seconds = steps.board(self.clerk, self.BOARD), count()

    def figures(self):
        return {
            "holds the Town": Stay.objects.in_force().filter(appeal=self.case).exists(),
            "late": bool(self.lateness(self.case)),
            "result": {self.KEEP: "keep", "": None}.get(self.case.result, self.case.result),
        }

    def item(self):
        return self.case.hearings.open().get()

    def meeting(self, day):
        """At the very start of the day, so that it has come at any hour of it."""
        starts_at = timezone.make_aware(datetime.combine(day, time(0, 0, 0, next(self.seconds))))
        held = scheduling.schedule(self.board, self.clerk, starts_at=starts_at, place="The hall")
        self.drafted()
        return held

    def docket(self, user, days):
        scheduling.add_matter(self.meeting(today() + timedelta(days=days)), user, case=self.case)

    def take_off(self, user):
        scheduling.take_off(self.item(), user, **WHY)

    def continue_hearing(self, user, days):
        later = self.meeting(max(self.item().meeting.day, today()) + timedelta(days=days))
        recording.hold_over(self.item(), user, continue_to=later, **WHY)

    def hear(self, user, votes, remedy):
        """With no quorum the motion must be refused, and the roll call stands."""
        item = self.case.hearings.order_by("pk").last()
        steps.call_roll(item, user, *(PRESENCE.get(vote, "present") for vote in votes))
        motion = {"remedy": self.KEEP if remedy == "keep" else remedy, "reasons": "It is so."}
        cast = [vote for vote in votes if vote not in PRESENCE]
        with pytest.raises(Refused, match="quorum") if len(cast) < 3 else nullcontext():
            steps.move(self.item(), user, cast, **motion)

    def file_decision(self, user, on):
        steps.file(self.case, user, on)


class Appeal(Hearing):
    MODEL, BOARD, KEEP = law.Appeal, Role.ZONING_BOARD, "affirm"
    TAKES = {"Appeal": "schedule unschedule decide withdraw reinstate"}
    lateness = staticmethod(appeal_timeliness.lateness)

    def __init__(self, people):
        super().__init__(people)
        self.case = self.appeal(violations.cited(self.director).decisions.get())

    def correct_filing(self, user, on):
        corrections.correct_filing_date(self.case, user, on=on, **WHY)

    def withdraw(self, user):
        pending.withdraw(self.case, user, received_on=today())

    def reinstate(self, user):
        corrections.reinstate(self.case, user, **WHY)

    def certify_peril(self, user):
        pending.certify_peril(self.case, user, facts="The bank is about to fail.")

    def withdraw_certificate(self, user):
        pending.withdraw_certificate(self.case, user, **WHY)


class Petition(Hearing):
    MODEL, BOARD, KEEP = law.Petition, Role.TOWN_BOARD, "uphold"
    TAKES = {"Petition": "schedule unschedule decide withdraw reinstate"}
    lateness = staticmethod(petition_timeliness.lateness)

    def __init__(self, people):
        super().__init__(people)
        self.case = petitions.filed(citations.cited(self.director).decisions.get(), self.clerk)

    def correct_filing(self, user, on):
        ending.correct_receipt(self.case, user, on=on, **WHY)

    def withdraw(self, user):
        ending.withdraw(self.case, user, received_on=today())

    def reinstate(self, user):
        ending.reinstate(self.case, user, **WHY)
