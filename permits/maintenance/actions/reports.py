"""The responsible party's report of an inspection or of maintenance, with or without an account."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import cast
from uuid import UUID

from casework.acts import Act, acting_on, first_use, official_act, settle
from casework.documents.models import Upload
from casework.inspections.actions.corrections import note_made
from casework.inspections.actions.visits import attach_photos
from casework.inspections.models import Answer, Correction, Inspection
from casework.notices import service
from casework.people.models import STAFF, Role
from casework.refusals import Refused
from permits.maintenance import schedule
from permits.maintenance.links import Link
from permits.maintenance.models import Duty, Practice
from standards.wording import long_date

# A link needs no account, so what it can add to the file or send has a limit.
MOST_REPORTS_A_DAY = 10
NEW_LINK_AFTER = timedelta(days=7)


@dataclass(frozen=True)
class Report:
    reporter: str
    done_on: date
    checklist: Sequence[dict[str, str]] = ()
    tasks: Sequence[Duty] = ()
    made: Sequence[Correction] = ()
    remarks: str = ""
    uploads: Sequence[Upload] = ()

    @property
    def is_inspection(self) -> bool:
        return any(line["answer"] != Answer.UNSEEN for line in self.checklist)


@official_act(by={Role.APPLICANT, *STAFF}, when=lambda practice: practice.is_working)
def send_report(practice: Practice, act: Act, *, report: Report) -> None:
    _file(practice, act, report)


def send_by_link(practice: Practice, link: Link, report: Report, key: UUID | None = None) -> None:
    settle(practice)
    with acting_on(practice, guest=report.reporter) as act:
        practice = cast(Practice, act.case)
        if not first_use(key):
            return
        if act.today > link.expires_on or not link.is_theirs_still(practice):
            raise Refused("This link no longer works. Open it again to see why.")
        today = practice.history.filter(code="practice.reported", recorded_at__date=act.today)
        if today.count() >= MOST_REPORTS_A_DAY:
            raise Refused("This link has sent as many reports as one day allows.")
        _file(practice, act, report)
    settle(practice)


def _file(practice: Practice, act: Act, report: Report) -> None:
    on = act.true_date(report.done_on, "done_on")
    if not (report.is_inspection or report.tasks or report.made):
        raise Refused("Answer the checklist, or check the work that was done.")
    sound = all(line["answer"] != Answer.NO for line in report.checklist)
    if not sound and not report.remarks:
        raise Refused("Say what is wrong, and what will be done about it.", "remarks")
    if late := [c for c in report.made if on < c.inspection.inspected_on]:
        required = long_date(late[0].inspection.inspected_on)
        raise Refused(f"That is before the change was required, on {required}.", "done_on")
    filed = practice.inspections.create(
        purpose=Inspection.Purpose.OWNER if report.is_inspection else Inspection.Purpose.UPKEEP,
        inspected_on=on,
        inspector_name=report.reporter,
        passed=sound,
        checklist=list(report.checklist) if report.is_inspection else [],
        tasks_done=[str(done) for done in (*report.tasks, *report.made)],
        findings=report.remarks,
    )
    attach_photos(filed, act, report.uploads)
    filed.duties.set(practice.duties.filter(pk__in=[task.pk for task in report.tasks]))
    if report.is_inspection:
        filed.duties.add(practice.duties.get(kind=Duty.Kind.OWNER_INSPECTION))
    act.record("practice.reported", f"{filed}.", on=on, remarks=report.remarks)
    if report.made:
        note_made(act, report.made, act.today)
    if not sound:
        practice.report_awaits_staff = True
        act.email_staff("A report of problems", report.remarks, Role.REVIEWER)
    schedule.keep(practice, act)
    if all(duty.due_on > act.today for duty in schedule.owed_by_party(practice)):
        service.drop_unmailed(practice, schedule.REMINDER, act.today)


@official_act(by=Role.REVIEWER, when=lambda practice: practice.report_awaits_staff)
def note_report(practice: Practice, act: Act, *, reason: str) -> None:
    practice.report_awaits_staff = False
    act.record("report.noted", f"Read the report of problems. {reason}")


def has_a_party(practice: Practice) -> bool:
    return practice.is_working and not practice.is_towns_own


@official_act(by=STAFF, when=has_a_party)
def send_reminder(practice: Practice, act: Act) -> None:
    schedule.write(practice, act)


def renew_link(practice: Practice, link: Link) -> None:
    """Write again to the address on file, never to one that the asker gives."""
    with acting_on(practice) as act:
        practice = cast(Practice, act.case)
        recent = practice.notices.standing().filter(
            kind=schedule.REMINDER, dated__gt=act.today - NEW_LINK_AFTER
        )
        if link.is_theirs_still(practice) and has_a_party(practice) and not recent.exists():
            schedule.write(practice, act)
