"""What every case that is brought before a board has in common."""

from datetime import date

from django.db import models
from django_fsm import transition

from casework.cases.models import Case, Party


class Pleading(Case):
    class State(models.TextChoices):
        FILED = "filed"
        SCHEDULED = "scheduled", "Set for hearing"
        DECIDED = "decided"
        WITHDRAWN = "withdrawn"

    PENDING = (State.FILED, State.SCHEDULED)

    hearing_on = models.DateField(null=True, blank=True)
    ended_on = models.DateField(null=True, blank=True, help_text="Withdrawn, or decided.")
    terms = models.TextField(blank=True)

    class Meta:
        abstract = True

    @transition("state", list(PENDING), State.SCHEDULED)
    def schedule(self) -> None:
        """It is on an agenda. A continued hearing is scheduled again."""

    @transition("state", list(PENDING), State.FILED)
    def unschedule(self) -> None:
        """It is on none."""

    @transition("state", list(PENDING), State.DECIDED)
    def decide(self) -> None:
        """The written decision is filed."""

    @transition("state", list(PENDING), State.WITHDRAWN)
    def withdraw(self) -> None:
        """It ends without a decision."""

    @transition("state", State.WITHDRAWN, State.FILED)
    def reinstate(self) -> None:
        """The withdrawal was entered in error."""

    @property
    def is_pending(self) -> bool:
        return self.state in self.PENDING

    def set_hearing(self, on: date | None) -> None:
        if not self.is_pending:
            return
        self.hearing_on = on
        if on:
            self.schedule()
        else:
            self.unschedule()

    def revive(self) -> None:
        """Undo a withdrawal. It keeps any place that it still has on an agenda."""
        self.reinstate()
        self.ended_on = None
        item = self.hearings.open().first()
        self.set_hearing(item.meeting.day if item else None)

    def admit_parties_of(self, origin: Case, on: date) -> None:
        """Those who follow that case follow this one. Whoever brought it gets only their names."""
        for party in origin.parties.current().exclude(user=None):
            if not self.parties.current().filter(user=party.user).exists():
                self.parties.create(
                    role=Party.Role.RESPONDENT,
                    user=party.user,
                    name=party.name,
                    organization=party.organization,
                    since=on,
                )
        self.reindex()


def copy_for(party: Party) -> Party:
    """How a party to another case is sent a letter. An account is not consent to e-mail."""
    if party.case.by_mail:
        return Party(takes_email=party.takes_email, **party.details())
    return party
