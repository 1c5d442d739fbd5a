"""Striking what was entered in error. Steps come off in the reverse of the order they went on."""

from collections.abc import Iterator
from functools import partial

from casework.acts import Act, official_act
from casework.cases import striking
from casework.cases.striking import Entry
from casework.notices import service
from casework.people.models import Role
from idde.citations import fines
from idde.discharges.models import Discharge
from idde.remedies import grounds
from idde.remedies.actions import compensating
from idde.remedies.models import Compensation, Development, MunicipalCitation, Referral
from standards.wording import written_date


def entries(discharge: Discharge) -> Iterator[Entry]:
    for action in discharge.compensations.exclude(outcome_letter=None):
        if grounds.has_violator(discharge) and not action.party.until:
            words = f"the finding that {action}, was {action.get_outcome_display().lower()}"
            yield Entry(f"outcome-{action.pk}", words, partial(_outcome, action))
    for referral in discharge.attorney_referrals.standing():
        named = f"the referral of {written_date(referral.referred_on)}"
        steps = referral.developments.filter(struck_on=None)
        for step in steps:
            key, words = f"development-{step.pk}", f"“{step}” on {named}"
            yield Entry(key, words, partial(_mark, step), staff_only=True)
        if not steps:
            yield Entry(f"referral-{referral.pk}", named, partial(_mark, referral), staff_only=True)
    for citation in discharge.municipal_citations.standing():
        named = f"citation {citation.number}"
        if citation.disposed_on:
            undo = partial(_disposition, citation)
            yield Entry(f"disposition-{citation.pk}", f"the disposition of {named}", undo)
        else:
            yield Entry(f"citation-{citation.pk}", named, partial(_mark, citation))


@official_act(by=Role.DIRECTOR, when=lambda case: any(entries(case)))
def strike(discharge: Discharge, act: Act, *, entry: str, reason: str) -> None:
    striking.strike(act, entries(discharge), entry, "remedy.struck", reason)


def _mark(row: Referral | Development | MunicipalCitation, act: Act) -> None:
    row.struck_on = act.today
    row.save()


def _disposition(citation: MunicipalCitation, act: Act) -> None:
    citation.disposed_on, citation.disposition = None, ""
    citation.save()


def _outcome(action: Compensation, act: Act) -> None:
    """The action is owed again, by the day that it had."""
    assert action.outcome_letter
    service.cancel(action.outcome_letter, act.today)
    action.outcome, action.ended_on, action.remarks, action.outcome_letter = "", None, "", None
    action.deadline.reopen()
    action.save()
    fines.follow_ledger(act)
    if action.deadline.due_on < act.today:
        act.warn("Its last day has passed. If they relied on our letter, give them more time.")
    title, summary = "Correction about a compensatory action", f"{action}, is still owed."
    act.notify(compensating.LETTER, title, summary, action=action, corrected=True)
