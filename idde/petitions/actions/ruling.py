"""What the written decision does, on the petition and on the discharge. It is final (§ 266-30A)."""

from datetime import date
from decimal import Decimal

from django_fsm import can_proceed

from casework.acts import Act, not_open, settle
from casework.decisions.models import Decision, Stay
from casework.hearings.matters import Disposition
from casework.people.models import Role
from casework.refusals import Refused
from idde.assessments.models import Basis, Bill, Bills
from idde.discharges.hooks import Ruling
from idde.petitions import parties, timeliness
from idde.petitions.models import Petition
from standards.money import to_cents
from standards.wording import long_date

Result = Petition.Result
OnAppeal = Decision.OnAppeal
# Any other result, a dismissal included, leaves the decision as it was.
CHANGES: dict[str, OnAppeal] = {
    Result.MODIFIED: OnAppeal.MODIFIED,
    Result.REVERSED: OnAppeal.REVERSED,
}


def wind_up(petition: Petition, on: date) -> None:
    """Call while it is still pending, just before it ends in any way."""
    disputed = petition.disputed
    petition.disputed_cents = None if disputed is None else to_cents(disputed)
    petition.ended_on = on
    Stay.objects.filter(appeal=petition).update(ended_on=on)
    timeliness.end_hearing_period(petition, on)


def give_effect(petition: Petition, act: Act, disposition: Disposition) -> None:
    if not can_proceed(petition.decide):
        raise Refused(not_open(petition))
    settle(petition.concerns)
    on, remedy, due_on = disposition.filed_on, disposition.remedy, disposition.figures.last_day
    wind_up(petition, on)
    petition.decide()
    petition.result, petition.terms = remedy.key, disposition.terms
    petition.reasons = disposition.reasons
    petition.figures_in_words = remedy.blanks.in_words(disposition.figures)
    petition.save()
    holds = due_on and petition.contest.last_day(petition.decision, due_on)
    if holds and holds != due_on:
        act.warn(f"The party already has until {long_date(holds)}, so the letter gives that day.")
    elif due_on and due_on < act.today:
        act.warn(f"The date that it sets, {long_date(due_on)}, passes before anyone is told of it.")
    summary = (
        f"{petition.number} was decided by {petition.heard_by}: {remedy.result.lower()}. "
        f"{petition.figures_in_words}"
    ).strip()
    parties.record_on_both(petition, act, "decided", f"{summary} {petition.terms}", on)
    parties.write(
        petition,
        act,
        "petition_decided",
        f"Decision on the {petition.noun}",
        summary,
        waits_through=timeliness.last_day_of_wait(petition),
        abated=petition.concerns.abatements.standing().filter(
            citation__decision=petition.decision, finished_on__isnull=False
        ),
        result=remedy.result,
        due_on=holds,
        has_longer=holds != due_on,
        documents=disposition.documents,
        bills=_bills_under(petition) if petition.result == Result.REVERSED else (),
    )
    act.email_staff(f"The {petition.noun} is decided", summary, Role.REVIEWER)
    if petition.decision.stands:
        _bind(petition, act, _ruling(petition, disposition))


def _bills_under(petition: Petition) -> Bills:
    """The cost notices that were mailed for work done under the notice that is appealed."""
    bases = Basis.objects.live().filter(abatement__citation__decision=petition.decision)
    return Bill.objects.filter(pk__in=bases.values("bill")).exclude(mailed_on=None)


def _ruling(petition: Petition, disposition: Disposition) -> Ruling:
    """A ruling on a protest always says what is owed."""
    outcome, figures = CHANGES.get(petition.result, OnAppeal.AFFIRMED), disposition.figures
    amount = figures.amount
    if petition.is_protest and amount is None:
        amount = Decimal(0) if outcome == OnAppeal.REVERSED else petition.disputed
    return Ruling(outcome, petition.terms, disposition.filed_on, petition, amount, figures.last_day)


def _bind(petition: Petition, act: Act, ruling: Ruling) -> None:
    """One person's loss does not undo what another has won against the same decision."""
    with act.also(petition.concerns) as (discharge, on_discharge):
        decision = discharge.decisions.get(pk=petition.decision_id)
        if ruling.outcome != OnAppeal.AFFIRMED or not decision.on_appeal:
            decision.on_appeal = ruling.outcome
            decision.save(update_fields=["on_appeal"])
        petition.contest.ruled(discharge, on_discharge, decision, ruling)
