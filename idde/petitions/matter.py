"""A petition as the Town Board's docket sees it."""

from collections.abc import Sequence
from datetime import date

from django.db.models import QuerySet
from django.utils import timezone

from casework.acts import Act
from casework.cases.models import Case, Party
from casework.hearings.matters import Brief, Disposition, Matter, Remedy
from casework.parcels.numbers import in_words
from casework.people.models import Role
from idde.petitions import parties, timeliness
from idde.petitions.actions import ruling
from idde.petitions.models import Petition
from idde.petitions.remedies import remedies
from standards.wording import dollars, in_a_row, long_date


class PetitionMatter(Matter):
    board = Role.TOWN_BOARD
    case: Petition

    @classmethod
    def pending(cls) -> QuerySet[Petition]:
        return Petition.objects.filter(state__in=Petition.PENDING, designee="")

    def brief(self) -> Brief:
        petition, decision = self.case, self.case.decision
        facts = recitals(petition)
        reasons = [f"{reason['text']} ({reason['section']})" for reason in decision.reasons]
        return Brief(
            subject=self.subject,
            appellant=petition.addressee.full_name,
            decided="\n".join([*facts, *reasons]),
            grounds=f"{petition.grounds}\n\nRelief sought: {petition.relief}",
            flags=flags(petition),
            recitals=[*facts, f"Relief sought: {petition.relief}"],
        )

    def remedies(self) -> Sequence[Remedy]:
        return remedies(self.case)

    def record(self) -> Sequence[Case]:
        return [self.case, self.case.concerns]

    def others_to_notify(self) -> Sequence[Party]:
        return parties.copies(self.case)

    def further_review(self) -> str:
        return self.case.finality

    def scheduled(self, act: Act, on: date | None) -> None:
        self.case.set_hearing(on)
        if on and self.case.is_pending:
            timeliness.warn_if_set_late(self.case, act)

    def heard(self, act: Act, on: date | None) -> None:
        timeliness.note_hearing(self.case, act, on)

    def decided(self, act: Act, disposition: Disposition) -> None:
        ruling.give_effect(self.case, act, disposition)


def recitals(petition: Petition) -> list[str]:
    decision, day = petition.decision, long_date(petition.decision.decided_on)
    found = [
        f"{decision.title} ({decision.section}), dated {day}. Case {petition.concerns.number}."
    ]
    if parcels := list(petition.parcels.all()):
        found.append(f"Tax parcel{'s' * (len(parcels) > 1)} {in_words(parcels)}.")
    if disputed := petition.disputed:
        found.append(f"{petition.disputed_label}: {dollars(disputed)}.")
    return found


def flags(petition: Petition) -> list[str]:
    """What the board should know before it hears the merits."""
    found = [timeliness.lateness(petition), timeliness.delay(petition, timezone.localdate())]
    if petition.is_pending:
        if not petition.decision.stands:
            found.append("What it contests no longer stands, so there is nothing to decide.")
        else:
            found += petition.contest.cautions(petition.decision)
        found.append(_standing(petition))
        others = petition.decision.petitions.exclude(pk=petition.pk)
        for other in others.exclude(state=Petition.State.WITHDRAWN):
            found.append(f"{other.number} contests the same decision: {other.state_label.lower()}.")
    return list(filter(None, found))


def _standing(petition: Petition) -> str:
    """A protest is the owner's right (§ 266-30C), and an appeal that of whoever got the notice."""
    who = petition.addressee
    if not petition.is_protest:
        return (
            "" if petition.by_party else f"{who.full_name} is not named as the responsible party."
        )
    owners = parties.owners(petition)
    if not owners or any(who.goes_by(owner.name, owner.organization) for owner in owners):
        return ""
    names = in_a_row(owner.full_name for owner in owners)
    return f"{who.full_name} is not an owner of record. The land is held by {names}."
