"""How an agreement follows its permit. Each function is called with the permit locked."""

from collections.abc import Sequence
from datetime import date

from casework.acts import Act, official_act
from casework.cases import succession
from casework.documents.models import Document
from casework.notices import service
from casework.notices.models import Notice
from casework.people.models import Role
from casework.refusals import Refused
from permits.agreements import filed, opening
from permits.agreements.actions import drafts, recording
from permits.agreements.models import Agreement
from permits.applications.models import Application
from permits.construction.actions import closing
from permits.construction.models import Permit
from standards.profile import Provision


def open_with_permit(permit: Permit, act: Act) -> None:
    """Carry in what was filed. The application's approval covers it (§ 266-9C(2) and (5))."""
    if not permit.needs_agreement:
        return
    assert permit.filed_on
    assert permit.approval
    agreement = _open(permit, act, permit.filed_on)
    act = act.on(agreement)
    found = filed.filed_in(Application.objects.get(pk=permit.approval.case_id).submittal)
    documents = act.file(found.uploads, Document.Purpose.AGREEMENT, dated=permit.filed_on)
    if documents:
        agreement.submitted_on = permit.filed_on
    if made := found.generated:
        agreement.drafter, agreement.return_address = made.drafter, made.return_address
        if found.changed or agreement.gaps:
            summary = (
                "The text that was filed was out of date. The draft follows the final answers."
            )
            act.record("agreement.refreshed", summary, changed=found.changed)
        else:
            agreement.covered_by = permit.approval
            # The letter of a deemed approval on paper waits for the clerk, and so must this one.
            waits = permit.deemed and (permit.on_paper or permit.by_mail)
            drafts.give_approval(agreement, act, hold=Notice.Hold.UNENTERED if waits else "")
    elif documents:
        agreement.own_documents.set(documents)
        agreement.covered_by = permit.approval
    agreement.save()


def _open(permit: Permit, act: Act, on: date) -> Agreement:
    """Its practices come from the plan."""
    known = opening.known_of(permit, (), permit.legal_description)
    agreement = Agreement(state=Agreement.State.DRAFTED, under_permit=permit)
    return opening.begin(act, agreement, known, on)


def awaited(permits: Sequence[Permit]) -> dict[int, str]:
    needing = {permit.pk for permit in permits if permit.needs_agreement}
    recorded = Agreement.objects.filter(under_permit__in=needing, state=Agreement.State.RECORDED)
    met = {pk for pk, amends in recorded.values_list("under_permit", "amends") if not amends}
    return dict.fromkeys(needing - met, closing.AGREEMENT)


def lacks_one(permit: Permit) -> bool:
    return permit.state != Permit.State.VOID and opening.standing_for(permit) is None


@official_act(by=Role.DIRECTOR, when=lacks_one)
def require_agreement(permit: Permit, act: Act, *, reason: str) -> None:
    """Ask for an agreement on a permit that has none (§ 266-11A)."""
    permit.needs_agreement = True
    _open(permit, act, act.today)
    title, section = "Maintenance agreement required", permit.law.sections.agreement_recording
    _decide(act, "agreement_required", title, section, reason)


def has_one_pending(permit: Permit) -> bool:
    return permit.is_open and permit.needs_agreement and not opening.in_force_for(permit)


@official_act(by=Role.DIRECTOR, when=has_one_pending)
def find_none_needed(permit: Permit, act: Act, *, reason: str) -> None:
    """As where nothing that is built needs upkeep, or another recorded agreement covers it."""
    permit.needs_agreement = False
    if standing := opening.standing_for(permit):
        with act.also(standing) as (agreement, own):
            if agreement.is_recorded:
                raise Refused(f"{agreement.number} has just been recorded.")
            recording.end(agreement, own, f"No agreement is needed. {reason}")
    title, section = "No maintenance agreement is needed", permit.law.sections.agreement_recording
    _decide(act, "agreement_not_needed", title, section, reason)


def _decide(act: Act, letter: str, title: str, section: str, reason: str) -> None:
    reasons = [Provision(section=section, text=reason)]
    decision = act.decide(f"permit.{letter}", title, section, reasons=reasons)
    act.notify(letter, title, reason, decision=decision)


def void_with_permit(permit: Permit, act: Act) -> None:
    for standing in opening.all_standing(permit):
        with act.also(standing) as (agreement, own):
            if agreement.is_recorded:
                summary = f"{permit.number} is void, but {agreement.number} is recorded."
                own.record("agreement.outlived", f"{summary} It binds the land until released.")
                own.warn(f"{summary} Only a recorded release takes it off the land.")
                continue
            recording.end(agreement, own, f"Permit {permit.number} is void.")
            for notice in agreement.notices.standing().exclude(hold=""):
                service.cancel(notice, act.today)


def pass_with_permit(permit: Permit, act: Act, successor: succession.Successor, on: date) -> None:
    """Only the former holder's own. One that went with a sale stays with the land."""
    former = permit.parties.leading().exclude(until=None).latest("pk")
    for standing in opening.all_standing(permit):
        with act.also(standing) as (agreement, own):
            if agreement.addressee.full_name != former.full_name:
                continue
            own.warn(f"{agreement.name} {agreement.number} passes to {successor.name} too.")
            # An agreement may be younger than a transfer that is entered late.
            since = max(on, agreement.addressee.since)
            succession.pass_to(own, successor, since, f"Permit {permit.number} was transferred.")
            if not agreement.is_recorded:
                own.warn(
                    f"{agreement.number} is not yet recorded. Check that it names the right "
                    "owner and maintainer before anyone signs or records it."
                )


def follow_plan(permit: Permit, act: Act) -> None:
    """A draft takes the new practices. A text that is fixed is flagged for staff."""
    original = opening.standing_for(permit)
    if original is None:
        if permit.needs_agreement:
            _open(permit, act, act.today)
        return
    for version in filter(None, [original, original.pending_amendment]):
        with act.also(version) as (agreement, own):
            if not agreement.is_behind_plan:
                agreement.note_plan()
            elif agreement.is_drafted:
                drafts.follow_plan(agreement, own)
                if agreement.is_own_document:
                    own.warn(f"The document on {agreement.number} must be checked anew.")
            else:
                _flag(agreement, own)


def _flag(agreement: Agreement, act: Act) -> None:
    agreement.plan_changed_on = act.today
    if agreement.is_overtaken:
        remedy = "an amendment" if agreement.is_recorded else "to be reopened"
        summary = f"The plan's practices have changed, so {agreement.number} may need {remedy}."
        act.record("agreement.overtaken", summary)
        act.warn(summary)
        act.email_staff("The plan has changed", summary, Role.REVIEWER)
