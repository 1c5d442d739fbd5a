"""The steps that stories share once a permit is granted."""

from collections.abc import Generator, Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from django.utils import timezone

from casework.cases.models import Case
from casework.documents.models import Upload
from casework.inspections.actions import visits
from casework.inspections.actions.corrections import outstanding
from casework.inspections.models import Answer, Inspection
from casework.inspections.scope import scope_of
from permits.agreements import opening
from permits.agreements.actions import recording
from permits.agreements.models import Agreement
from permits.applications import drafting
from permits.applications.actions import deciding
from permits.construction.actions import closing, issuing, notices
from permits.construction.models import Permit
from permits.guarantees.actions import posting
from permits.guarantees.models import Instrument
from permits.modifications import proposing
from permits.modifications.models import Modification
from standards import guarantee
from stormwater_portal.demo import photos, sheets
from stormwater_portal.demo.cast import CLERK, DIRECTOR, ENGINEER, REVIEWER, Person
from stormwater_portal.demo.projects import Project, place
from stormwater_portal.demo.scene import Scene
from stormwater_portal.demo.timeline import Story

CASH = posting.Paper(Instrument.Kind.CASH)


def approved(
    scene: Scene, project: Project, filed_on: date, *, secured: bool = False, **terms: Any
) -> Generator[date, None, Permit]:
    """File, and approve a third of the way through the review."""
    yield filed_on
    case = scene.file_and_pay(project)
    yield scene.calendar.add_business_days(filed_on, scene.period_days // 3)
    if secured:
        estimates = (practice.costs for practice in case.submittal.practices.all())
        terms["guarantee"] = guarantee.propose(estimates, scene.law)
    deciding.approve(case, DIRECTOR.user, **terms)
    assert case.standing_permit
    return case.standing_permit


def begun(
    scene: Scene, project: Project, days_ago: int, paper: posting.Paper | None = None, **terms: Any
) -> Generator[date, None, Permit]:
    """From filing to a timely notice of starting, with any guarantee posted on that paper."""
    filed_on = scene.days_ago(days_ago)
    permit = yield from approved(scene, project, filed_on, secured=bool(paper), **terms)
    yield scene.in_days(7)
    holder, today = project.applicant, timezone.localdate()
    if paper:
        title = f"{paper.kind.label} {paper.number}".strip()
        scans = [scan(scene, project, title, CLERK, paper.issuer)] if paper.issuer else []
        amounts = permit.guarantee
        posting.post(
            permit, CLERK.user, paper=paper, amounts=amounts, received_on=today, uploads=scans
        )
        issuing.issue_permit(permit, DIRECTOR.user)
    issuing.sign_wetland_notice(permit, holder.user, name=holder.name)
    earliest = scene.calendar.first_day_after_notice(today, scene.law.permit.notice_before_start)
    starts_on = scene.calendar.add_business_days(earliest, 1)
    notices.notify_start(permit, holder.user, event_on=starts_on)
    return permit


def bond(number: str, expires_on: date) -> posting.Paper:
    return posting.Paper(Instrument.Kind.BOND, "Hypothetical Surety Co.", number, expires_on)


def scan(scene: Scene, project: Project, title: str, by: Person, author: str) -> Upload:
    name = "-".join(title.lower().split())
    return scene.keep(f"{name}.pdf", sheets.cover(project, title, author=author), by.user)


def agreement_of(permit: Permit) -> Agreement:
    agreement = opening.standing_for(permit)
    assert agreement
    return agreement


def record(scene: Scene, project: Project, agreement: Agreement) -> None:
    today, title = timezone.localdate(), f"Recorded {agreement.noun}"
    recording.enter_recording(
        agreement,
        CLERK.user,
        document_number=f"{9_900_000 + Agreement.objects.exclude(recorded_on=None).count() * 137}",
        recorded_on=today,
        signed_on=today,
        uploads=[scan(scene, project, title, CLERK, project.applicant.name)],
    )


def finish(permit: Permit, project: Project) -> None:
    notices.notify_completion(permit, project.applicant.user, event_on=timezone.localdate())


def file_as_builts(scene: Scene, permit: Permit, project: Project) -> None:
    user = project.applicant.user
    closing.file_as_builts(
        permit,
        user,
        engineer_name=ENGINEER.name,
        engineer_license="00000-6",
        certified_on=timezone.localdate(),
        uploads=[scene.keep("as-builts.pdf", sheets.plan(project, as_built=True), user)],
        surveyed={planned.pk: {"place": place(project.lot)} for planned in permit.planned.all()},
    )


def checklist(case: Case, faults: Sequence[str] = ()) -> list[dict[str, str]]:
    """All is well, but for the first item that has each of these words."""
    lines = [
        {"subject": part.subject, "item": item, "answer": Answer.YES.value}
        for part in scope_of(case).checklists()
        for item in part.items
    ]
    for word in faults:
        if line := next((line for line in lines if word in line["item"].lower()), None):
            line["answer"] = Answer.NO.value
    return lines


def photo(scene: Scene, subject: str, by: Person | None, *, washed_out: bool = False) -> Upload:
    today = timezone.localdate()
    content = photos.pond(f"{subject}, {today:%m/%d/%Y}", washed_out=washed_out)
    return scene.keep(f"photo-{today:%Y%m%d}.jpg", content, by.user if by else None)


def inspect(scene: Scene, case: Case, findings: str, *, days: int = 30, **changes: str) -> None:
    """The final inspection, or a practice's. Each change is keyed by a word of its checklist."""
    today, is_permit = timezone.localdate(), isinstance(case, Permit)
    visits.record_inspection(
        case,
        REVIEWER.user,
        purpose=Inspection.Purpose.FINAL if is_permit else Inspection.Purpose.MAINTENANCE,
        inspected_on=today,
        passed=not changes,
        checklist=checklist(case, list(changes)),
        findings=findings,
        made=list(outstanding(case)),
        changes=[visits.Change(text, today + timedelta(days)) for text in changes.values()],
        uploads=[photo(scene, case.title, REVIEWER, washed_out=bool(changes))],
    )


def passed(scene: Scene, permit: Permit, project: Project, days_ago: int) -> Story:
    """From completion to a passed final inspection, some two weeks later."""
    yield scene.days_ago(days_ago)
    finish(permit, project)
    yield scene.in_days(6)
    file_as_builts(scene, permit, project)
    yield scene.in_days(6)
    inspect(scene, permit, "Built as the drawings show. The banks are stable.")


def propose(
    permit: Permit, holder: Person, change: str, reason: str, **design: str | Decimal
) -> Modification:
    proposing.begin(permit, holder.user, change=change, change_reason=reason)
    modification = permit.modifications.latest("pk")
    with drafting.editing(modification, holder.user) as copy:
        copy.practices.update(**design)
    proposing.propose(modification, holder.user)
    return modification
