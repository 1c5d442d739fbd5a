"""What the board's written decision does, on the appeal and on the case appealed (§ 266-15A)."""

from datetime import date

from django_fsm import can_proceed

from casework import registry
from casework.acts import Act, not_open, official_act, settle
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision, Stay, Verdict
from casework.hearings.matters import Disposition
from casework.people.models import Role
from casework.refusals import Refused
from enforcement.appeals import parties
from enforcement.appeals.models import COURT_REVIEW, Appeal
from permits.plans.models import Variance
from standards.wording import long_date

Result = Appeal.Result
OnAppeal = Decision.OnAppeal
# A dismissal says nothing of the merits, so it is not among these.
OUTCOMES: dict[str, OnAppeal] = {
    Result.AFFIRMED: OnAppeal.AFFIRMED,
    Result.REVERSED: OnAppeal.REVERSED,
    Result.MODIFIED: OnAppeal.MODIFIED,
    Result.REMANDED: OnAppeal.REMANDED,
}


def give_effect(appeal: Appeal, act: Act, disposition: Disposition) -> None:
    if not can_proceed(appeal.decide):
        raise Refused(not_open(appeal))
    law, on = appeal.law, disposition.filed_on
    appeal.decide()
    appeal.result, appeal.terms, appeal.ended_on = disposition.remedy.key, disposition.terms, on
    appeal.findings = [finding.model_dump() for finding in disposition.findings]
    appeal.save()
    end_stay(appeal, on)
    summary = f"The {law.appeals.body} decided {appeal.number}: {appeal.state_label.lower()}."
    act.record("appeal.decided", summary, on=on, terms=appeal.terms, findings=appeal.findings)
    deadline = act.start_deadline(
        COURT_REVIEW,
        law.appeals.court_review,
        title="Last day to seek court review",
        section=law.sections.board_procedure,
        basis="The board's written decision was filed",
        owed_by=Deadline.OwedBy.PARTY,
        starts_on=on,
    )
    if appeal.result == Result.GRANTED:
        Variance.objects.create(
            appeal=appeal,
            section=appeal.section,
            standard=appeal.standard,
            conditions=appeal.terms,
            granted_on=on,
        )
    parties.write(
        appeal,
        act,
        "appeal_decided",
        f"Decision of the {law.appeals.body}",
        f"{summary} Court review must be sought by {long_date(deadline.due_on)}.",
        officer=None,
        deadline=deadline,
        documents=disposition.documents,
    )
    appeal.to_carry_out = not _act_on_case(appeal, act, summary, on)
    if appeal.to_carry_out:
        left = f"The {law.town.director_title} must carry this decision out, and record how."
        act.warn(left)
        summary = f"{summary} {left}"
    act.email_staff("The board has decided", summary, Role.REVIEWER)


def end_stay(appeal: Appeal, on: date) -> None:
    Stay.objects.filter(appeal=appeal, ended_on=None).update(ended_on=on)


def _act_on_case(appeal: Appeal, act: Act, summary: str, on: date) -> bool:
    """Returns whether nothing is left for the Director to do."""
    outcome = OUTCOMES.get(appeal.result)
    changes_nothing = outcome in (None, OnAppeal.AFFIRMED)
    if appeal.concerns is None:
        return changes_nothing
    settle(appeal.concerns)
    with act.also(appeal.concerns) as (case, on_case):
        on_case.record("appeal.verdict", f"{summary} {appeal.terms}".strip(), on=on)
        if outcome is None or appeal.decision_id is None:
            return True
        decision = case.decisions.get(pk=appeal.decision_id)
        earlier = decision.on_appeal
        if decision.voided_on or (earlier == outcome and outcome != OnAppeal.MODIFIED):
            return True
        if earlier == OnAppeal.REVERSED or (earlier and changes_nothing):
            return False  # Two appeals came out differently, and the first has taken effect.
        decision.on_appeal = outcome
        decision.save(update_fields=["on_appeal"])
        if changes_nothing:
            return True
        handler = registry.ON_VERDICT.get(decision.code)
        verdict = Verdict(outcome, appeal.terms, on, appeal)
        return handler is not None and handler(case, on_case, decision, verdict)


@official_act(by=Role.DIRECTOR, when=lambda appeal: appeal.to_carry_out)
def record_carried_out(appeal: Appeal, act: Act, *, how: str) -> None:
    """Say what was done about a verdict that the portal could not carry out by itself."""
    if not how.strip():
        raise Refused("Say what was done.", "how")
    appeal.to_carry_out, appeal.carried_out = False, how
    summary = f"The board's decision in {appeal.number} was carried out: {how}"
    act.record("appeal.carried_out", summary)
    if appeal.concerns:
        act.on(appeal.concerns).record("appeal.carried_out", summary)
    act.email_parties("The board's decision was carried out", summary)
