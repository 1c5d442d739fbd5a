"""Scheduling an inspection, recording it, and withdrawing one that was entered in error."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from casework.acts import Act, official_act
from casework.cases.models import Case
from casework.deadlines.models import Deadline
from casework.documents.models import Document, Upload
from casework.inspections.models import CORRECTION, VISIT, Answer, Correction, Inspection
from casework.inspections.scope import is_open, scope_of
from casework.notices import service
from casework.people.models import Role, User
from casework.refusals import Refused
from standards.profile import Provision
from standards.wording import long_date

Purpose = Inspection.Purpose
FAILED = "inspection.failed"


@dataclass(frozen=True)
class Change:
    text: str
    due_on: date


def scheduled(case: Case) -> Deadline | None:
    return case.deadlines.outstanding().filter(kind=VISIT).select_related("assignee").first()


@official_act(by=Role.REVIEWER, when=is_open)
def schedule(
    case: Case, act: Act, *, purpose: Purpose, on: date, inspector: User, remarks: str = ""
) -> None:
    """Set the day of the next visit, in place of any that is already set."""
    _check_purpose(case, purpose)
    if inspector not in case.staff(Role.REVIEWER, Role.DIRECTOR):
        raise Refused(f"{inspector} cannot inspect this {case.kind}.", "inspector")
    if earlier := scheduled(case):
        earlier.close(Deadline.Status.SUPERSEDED, act.today)
    act.start_deadline(
        VISIT,
        act.future_date(on, "on"),
        title=purpose.label,
        section=scope_of(case).section,
        basis="The visit was scheduled",
        owed_by=Deadline.OwedBy.TOWN,
        assignee=inspector,
        starts_on=act.today,
        remind_days_before=[1],
    )
    text = f"{purpose.label} scheduled for {long_date(on)}, with {inspector}. {remarks}".strip()
    act.record("inspection.scheduled", text)
    act.email([inspector], "Inspection scheduled", text, urgent=on == act.today)
    act.email_parties("Inspection scheduled", text)


@official_act(by=Role.REVIEWER, when=lambda case: scheduled(case) is not None)
def cancel_visit(case: Case, act: Act) -> None:
    visit = scheduled(case)
    assert visit
    visit.close(Deadline.Status.VOID, act.today)
    text = f"The inspection set for {long_date(visit.due_on)}, is canceled."
    act.record("inspection.canceled", text)
    act.email_parties("Inspection canceled", text)


def _check_purpose(case: Case, purpose: Purpose) -> None:
    if purpose not in scope_of(case).purposes:
        raise Refused(f"A {case.kind} has no {purpose.label.lower()}.", "purpose")


@official_act(by=Role.REVIEWER, when=is_open)
def record_inspection(
    case: Case,
    act: Act,
    *,
    purpose: Purpose,
    inspected_on: date,
    passed: bool,
    checklist: Sequence[dict[str, str]] = (),
    findings: str = "",
    made: Sequence[Correction] = (),
    changes: Sequence[Change] = (),
    inspector_name: str = "",
    uploads: Sequence[Upload] = (),
) -> None:
    """Record what was seen, and send the result and any changes that it requires, in writing.

    `made` are the changes required earlier that this inspection found to be made.
    """
    _check_purpose(case, purpose)
    on = act.true_date(inspected_on, "inspected_on", not_before=scope_of(case).first_day)
    overtaken = case.inspections.by_town().filter(inspected_on__gt=on).exists()
    earlier = Correction.objects.of(case).outstanding().filter(inspection__inspected_on__lte=on)
    found_made = list(earlier.filter(pk__in=[correction.pk for correction in made]))
    if len(found_made) < len(made):
        raise Refused("One of those is already settled, or was required after that day.", "made")
    remaining = list(earlier.exclude(pk__in=[correction.pk for correction in made]))
    if passed:
        _check_pass(purpose, checklist, changes, [] if overtaken else remaining)
        for doubt in scope_of(case).doubts(purpose):
            act.warn(doubt)
        if unseen := sum(line["answer"] == Answer.UNSEEN for line in checklist):
            act.warn(f"It passes with {unseen} of the {len(checklist)} lines not checked.")
    elif not (changes or remaining or overtaken):
        raise Refused("Say what must be changed, and by what date.", "change_0")

    inspection = case.inspections.create(
        purpose=purpose,
        inspected_on=on,
        inspector=act.officer,
        inspector_name=inspector_name or str(act.officer),
        passed=passed,
        checklist=list(checklist),
        findings=findings,
    )
    attach_photos(inspection, act, uploads)
    act.record("inspection.recorded", f"{inspection}.", on=on, findings=findings)
    for correction in found_made:
        correction.resolved_by = inspection
        correction.resolve(on, "Found to be made at an inspection", Deadline.Status.MET)
    for place, change in enumerate(changes):
        deadline = correction_deadline(act, act.future_date(change.due_on, f"due_on_{place}"))
        inspection.corrections.create(text=change.text, deadline=deadline)
    visit = scheduled(case)
    if visit and on >= visit.starts_on and (visit.title == purpose.label or on >= visit.due_on):
        visit.close(Deadline.Status.MET, on)
    scope_of(case).follow(act)
    if overtaken and not changes:
        act.warn("A later inspection is on file, so this one is only recorded. No letter goes out.")
    elif not scope_of(case).is_towns_own:
        _send_result(inspection, act, found_made, remaining)


def _check_pass(
    purpose: Purpose,
    checklist: Sequence[dict[str, str]],
    changes: Sequence[Change],
    remaining: Sequence[Correction],
) -> None:
    if changes:
        raise Refused("An inspection that requires changes has not passed.", "passed")
    if failed := [line["item"] for line in checklist if line["answer"] == Answer.NO]:
        raise Refused(f"It cannot pass with a “No” on the checklist: {failed[0]}.", "passed")
    if remaining and purpose != Purpose.CONSTRUCTION:
        raise Refused("It cannot pass until every earlier change is checked as made.", "made")


def attach_photos(inspection: Inspection, act: Act, uploads: Sequence[Upload]) -> None:
    inspection.photos.set(act.file(uploads, Document.Purpose.PHOTO, dated=inspection.inspected_on))


def correction_deadline(act: Act, due_on: date) -> Deadline:
    scope = scope_of(act.case)
    return act.start_deadline(
        CORRECTION,
        due_on,
        title="Make a required change",
        section=scope.section,
        basis="The date was set",
        owed_by=Deadline.OwedBy.TOWN if scope.is_towns_own else Deadline.OwedBy.PARTY,
        starts_on=act.today,
    )


def _send_result(
    inspection: Inspection, act: Act, made: Sequence[Correction], remaining: Sequence[Correction]
) -> None:
    scope, required = scope_of(act.case), list(inspection.corrections.all())
    title = f"{inspection.get_purpose_display()}: {inspection.result.lower()}"
    reasons = [Provision(section=scope.section, text=change.text) for change in required]
    decision = None
    if required:
        decision = act.decide(FAILED, title, scope.section, reasons=reasons)
    owed = required or remaining
    link = scope.link(act) if owed else None
    summary = (
        f"The letter gives the result of the inspection on {long_date(inspection.inspected_on)}."
    )
    if owed:
        summary += " It lists the changes that you must make, each with its date."
    inspection.notice = act.notify(
        "inspection",
        title,
        f"{summary}\n\n{link.invitation}" if link else summary,
        decision=decision,
        inspection=inspection,
        required=required,
        made=made,
        remaining=remaining,
        scope=scope,
        link=link,
    )
    inspection.save()


def may_withdraw(case: Case) -> bool:
    return is_open(case) and case.inspections.standing().exists()


@official_act(by=Role.DIRECTOR, when=may_withdraw)
def withdraw_inspection(case: Case, act: Act, *, inspection: Inspection, reason: str) -> None:
    """Undo all that it did. It stays in the file, marked, and leaves the public register."""
    if not case.inspections.standing().filter(pk=inspection.pk).update(withdrawn_on=act.today):
        raise Refused("That one has already been withdrawn.", "inspection")
    for correction in inspection.corrections.outstanding():
        correction.resolve(act.today, "Withdrawn with its inspection", Deadline.Status.VOID)
    for correction in inspection.resolved.filter(inspection__withdrawn_on=None):
        correction.resolved_on, correction.resolved_by, correction.resolution = None, None, ""
        correction.save()
        correction.deadline.reopen()
    act.record("inspection.withdrawn", f"Withdrawn as entered in error: {inspection}. {reason}")
    scope_of(case).follow(act)
    if notice := inspection.notice:
        was_served = notice.deliveries.exclude(served_on=None).exists()
        service.cancel(notice, act.today)
        if notice.decision:
            notice.decision.void(act.today)
        if was_served:
            act.notify(
                "inspection_withdrawn",
                "Inspection result withdrawn",
                "An inspection result that we sent you was entered in error, and is withdrawn.",
                inspection=inspection,
                reason=reason,
            )
