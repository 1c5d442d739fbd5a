"""The clerk's matching of an appeal to its decision, and the mending of wrong entries."""

from datetime import date

from casework.acts import Act, official_act
from casework.cases.models import CaseLink
from casework.decisions.models import Decision, Stay
from casework.people.models import Role
from casework.refusals import Refused
from enforcement.appeals import finding, parties, timeliness
from enforcement.appeals.actions import filing
from enforcement.appeals.actions.pending import record_on_both
from enforcement.appeals.models import Appeal, lock_with_permit
from standards.wording import long_date


def may_match(appeal: Appeal) -> bool:
    """The clerk chose its decision or has yet to. An appellant's own choice is not changed."""
    clerks_choice = appeal.on_paper or bool(appeal.described)
    return appeal.is_pending and clerks_choice and not appeal.is_variance


@official_act(by=Role.CLERK, when=may_match)
def match(appeal: Appeal, act: Act, *, decision: Decision | None, by_party: bool = False) -> None:
    """Say which decision is appealed, or that the portal holds no record of it."""
    if appeal.decision and decision == appeal.decision:
        raise Refused("It is already matched to that decision.", "decision")
    case = lock_with_permit(decision.case) if decision else None
    _detach(appeal, act)
    appeal.matched_on = act.today
    if decision is None or case is None:
        appeal.reindex()
        act.record("appeal.matched", "The decision appealed is not recorded in the portal.")
        return
    _check(appeal, act, decision)
    there, account = case.parties.current(), appeal.addressee.user
    own = there.filter(user=account).first() if account else None
    appeal.as_party = own or (there.leading().first() if by_party else None)
    appeal.decision, appeal.title = decision, filing.title_of(decision)
    filing.attach(appeal, act, case)
    appeal.reindex()
    summary = f"It is an appeal of “{decision.title},” decided on {long_date(decision.decided_on)}."
    act.record("appeal.matched", summary)
    late = timeliness.lateness(appeal)
    act.notify("appeal_news", "Decision identified", f"{summary} {late}".strip(), officer=None)
    filing.tell_respondent(appeal, act)
    if not (appeal.as_party or finding.made_known().filter(pk=decision.pk).exists()):
        act.warn(f"That decision on {case.number} is not public. The appellant will see its title.")


def _check(appeal: Appeal, act: Act, decision: Decision) -> None:
    assert appeal.filed_on
    if Role.CLERK not in decision.case.roles_of(act.officer):
        raise Refused("You are a party to that case, so another clerk must match it.", "decision")
    if not finding.appealable().filter(pk=decision.pk).exists():
        raise Refused("That decision no longer stands.", "decision")
    if decision.decided_on > appeal.filed_on:
        raise Refused("That decision was made after the appeal was filed.", "decision")


def _detach(appeal: Appeal, act: Act) -> None:
    """Undo a wrong match. It never truly held anything, so no stay is left to show that it did."""
    if (wrong := appeal.concerns) is None:
        return
    summary = f"{appeal.number} was matched to the wrong decision, and does not appeal it."
    record_on_both(appeal, act, "appeal.unmatched", summary, act.today)
    if parties.respondent(appeal):
        act.on(wrong.reread()).notify("appeal_news", "No appeal is pending", summary, officer=None)
    Stay.objects.filter(appeal=appeal).delete()
    appeal.links_out.filter(relation=CaseLink.Relation.APPEAL).delete()
    joined = appeal.parties.current().filter(user__in=wrong.parties.values("user"))
    joined.exclude(pk=appeal.addressee.pk).update(until=act.today)
    appeal.parcels.clear()
    appeal.described = appeal.described or f"Not the one that was first entered: {appeal.title}."
    appeal.concerns = appeal.decision = appeal.as_party = None
    appeal.title, appeal.peril = filing.UNMATCHED, ""


@official_act(by=Role.CLERK, when=lambda appeal: appeal.is_pending and appeal.on_paper)
def correct_filing_date(appeal: Appeal, act: Act, *, on: date, reason: str) -> None:
    """The paper truly arrived on another day, which may decide whether it was in time."""
    assert appeal.filed_on
    act.true_date(on, "on", not_before=appeal.decision.decided_on if appeal.decision else None)
    if on == appeal.filed_on:
        raise Refused("The record already shows that date.", "on")
    summary = f"{appeal.number} was filed on {long_date(on)}, not {long_date(appeal.filed_on)}."
    appeal.filed_on = on
    Stay.objects.filter(appeal=appeal).update(since=on)
    record_on_both(appeal, act, "appeal.redated", f"{summary} {reason}", act.today)
    summary = f"{summary} {timeliness.lateness(appeal)}".strip()
    parties.write(appeal, act, "appeal_news", "Filing date corrected", summary, reason=reason)


@official_act(by=Role.CLERK, when=lambda appeal: appeal.state == Appeal.State.WITHDRAWN)
def reinstate(appeal: Appeal, act: Act, *, reason: str) -> None:
    """A withdrawal was entered in error. The filing date and the stay are as they were."""
    appeal.revive()
    Stay.objects.filter(appeal=appeal).update(ended_on=None)
    summary = f"The withdrawal of {appeal.number} was entered in error. It is pending again."
    record_on_both(appeal, act, "appeal.reinstated", f"{summary} {reason}", act.today)
    title = f"{appeal.noun.capitalize()} reinstated"
    parties.write(appeal, act, "appeal_news", title, summary, reason=reason)
