"""An appeal as the board's docket sees it."""

from collections.abc import Sequence
from datetime import date

from django.db.models import QuerySet

from casework.acts import Act
from casework.cases.models import Case, Party
from casework.hearings.matters import Brief, Disposition, Matter, Remedy
from casework.parcels.numbers import in_words
from casework.people.models import Role
from enforcement.appeals import parties, timeliness
from enforcement.appeals.actions import verdicts
from enforcement.appeals.models import Appeal
from standards.wording import long_date

Result = Appeal.Result


def _remedy(result: Result, motion: str, *, needs_terms: bool = False) -> Remedy:
    return Remedy(result.value, motion, result.label, needs_terms)


ON_A_DECISION = (
    _remedy(Result.AFFIRMED, "Affirm the decision"),
    _remedy(Result.REVERSED, "Reverse the decision"),
    _remedy(Result.MODIFIED, "Modify the decision", needs_terms=True),
    _remedy(Result.REMANDED, "Remand the decision", needs_terms=True),
    _remedy(Result.LATE, "Dismiss the appeal as late"),
    _remedy(Result.NO_STANDING, "Dismiss the appeal for lack of standing"),
)


class AppealMatter(Matter):
    board = Role.ZONING_BOARD
    case: Appeal

    @classmethod
    def pending(cls) -> QuerySet[Appeal]:
        return Appeal.objects.filter(state__in=Appeal.PENDING)

    @property
    def heading(self) -> str:
        return "What is requested" if self.case.is_variance else "What was decided"

    def brought_by(self, lead: Party) -> str:
        return str(self.case.styled(lead))

    def brief(self) -> Brief:
        appeal = self.case
        return Brief(
            subject=self.subject,
            appellant=appeal.appellant,
            decided=what_was_decided(appeal),
            grounds=f"{appeal.grounds}\n\n{appeal.relief_label}: {appeal.relief}",
            flags=flags(appeal),
            recitals=recitals(appeal),
        )

    def remedies(self) -> Sequence[Remedy]:
        if not self.case.is_variance:
            return ON_A_DECISION
        granted, findings = Result.GRANTED, self.case.law.appeals.variance_findings
        return (
            _remedy(Result.DENIED, "Deny the variance"),
            Remedy(granted.value, "Grant the variance", granted.label, findings=findings),
        )

    def record(self) -> Sequence[Case]:
        return [self.case, *filter(None, [self.case.concerns])]

    def others_to_notify(self) -> Sequence[Party]:
        return parties.copies(self.case)

    def further_review(self) -> str:
        return (
            "Anyone aggrieved by this decision may ask the circuit court to review it within "
            f"{self.case.law.appeals.court_review} after it is filed in the office of the board."
        )

    def scheduled(self, act: Act, on: date | None) -> None:
        self.case.set_hearing(on)

    def decided(self, act: Act, disposition: Disposition) -> None:
        verdicts.give_effect(self.case, act, disposition)


def what_was_decided(appeal: Appeal) -> str:
    """For the board and staff. An appellant who is no party to the case may not see its reasons."""
    if appeal.is_variance:
        on = f", for {appeal.concerns.kind} {appeal.concerns.number}" if appeal.concerns else ""
        return f"A variance from {appeal.section}{on}."
    if (decision := appeal.decision) is None:
        return f"In the appellant's words: {appeal.described}"
    head = (
        f"{decision.title} ({decision.section}), on {long_date(decision.decided_on)}, "
        f"by {decision.officer or 'law'}, in {decision.case.kind} {decision.case.number}."
    )
    return "\n".join([head, *(f"{r['text']} ({r['section']})" for r in decision.reasons)])


def recitals(appeal: Appeal) -> list[str]:
    """A variance runs with the land, so its decision names the land and the relief."""
    found = []
    if decision := appeal.decision:
        day = long_date(decision.decided_on)
        found.append(f"Decision appealed: {decision.title} ({decision.section}), {day}.")
    if appeal.concerns:
        found.append(f"{appeal.concerns.kind.capitalize()} {appeal.concerns.number}.")
    if parcels := list(appeal.parcels.all()):
        found.append(f"Tax parcel{'s' * (len(parcels) > 1)} {in_words(parcels)}.")
    return [*found, f"{appeal.relief_label}: {appeal.relief}"]


def flags(appeal: Appeal) -> list[str]:
    """What the board should know before it hears the merits."""
    found, decision = [timeliness.lateness(appeal)], appeal.decision
    if appeal.peril:
        director = appeal.law.town.director_title
        found.append(f"The {director} has certified imminent peril, which lifts the stay.")
    if decision is None and not appeal.is_variance:
        found.append("It is not matched to a recorded decision.")
    if decision and appeal.is_pending:
        if decision.voided_on:
            found.append(f"The decision has been void since {long_date(decision.voided_on)}.")
        for other in decision.appeals.exclude(pk=appeal.pk).exclude(state=Appeal.State.WITHDRAWN):
            found.append(f"{other.number} appeals the same decision: {other.state_label.lower()}.")
    return list(filter(None, found))
