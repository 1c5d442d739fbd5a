"""Closed cases in bulk, to try the portal at the size of many years' work.

Of every eight, four are applications for a house lot, two are the permits of those that were
approved, and two are discharges. They are inserted, not acted out, so they have no letters or
files.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import cache
from itertools import cycle, islice

from django.db import models, transaction
from django.utils import timezone

from casework.cases.models import Case, CaseLink, Party
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision
from casework.inspections.models import Inspection
from casework.ledger.models import ACCOUNTS, LedgerEntry, Purpose
from casework.town.law import current_law
from casework.town.models import FeeSchedule
from idde.discharges.models import Discharge, Observation
from permits.applications.models import Application, Contact, Submittal
from permits.applications.models.application import REVIEW, State
from permits.applications.models.submittal import site_from
from permits.construction.actions import closing
from permits.construction.models import Permit, WorkNotice
from standards import fees
from standards.calendar import DAY
from standards.money import to_cents
from standards.site import Activity
from standards.wording import long_date
from stormwater_portal.demo.archive import Archive
from stormwater_portal.demo.cast import Person
from stormwater_portal.demo.projects import Project

BATCH = 500
YEARS = 6
PARCELS = 3_000
FIRST_NAMES = ("Ada", "Ben", "Cleo", "Dev", "Elsa", "Finn", "Gia", "Hal", "Iris", "Jon", "Kit")
LAST_NAMES = ("Fabler", "Mythe", "Nobody", "Notional", "Proxy", "Supposey", "Whatif")
STREETS = ("Fable Court", "Legend Lane", "Mirage Road", "Sample Street", "Tall Tale Road")
ENDINGS = (
    *(State.APPROVED, State.DISAPPROVED, Discharge.State.UNFOUNDED),
    *(State.APPROVED, State.WITHDRAWN, Discharge.State.REFERRED),
)
# In business days: from filing to the answer, and from the answer to each stage of the work.
ANSWERED, STARTED, COMPLETED, CLOSED = 8, 10, 25, 30


@transaction.atomic
def add(count: int) -> None:
    writer = _Writer()
    filings = _filings(_endings(count), writer.archive)
    while batch := list(islice(filings, BATCH)):
        for filing in batch:
            writer.write(*filing)
        writer.archive.store()


def _endings(count: int) -> list[str]:
    """An approval makes two cases, so the last one may have to be something else."""
    endings, turns = [], cycle(ENDINGS)
    while count:
        ending = next(turns)
        if (cases := 2 if ending == State.APPROVED else 1) <= count:
            endings.append(str(ending))
            count -= cases
    return endings


def _filings(endings: list[str], archive: Archive) -> Iterator[tuple[str, Project, date]]:
    """A project and a date for each, in years that ended before any story began."""
    acted_out = Case.objects.filter(notices__isnull=False).aggregate(on=models.Min("filed_on"))
    last_year = (acted_out["on"] or timezone.localdate()).year - 1
    adopted_on = current_law().town.adopted_on
    years = range(min(max(last_year - YEARS, adopted_on.year) + 1, last_year), last_year + 1)
    filings = enumerate(endings, start=Case.objects.count())
    for place, year in enumerate(years):
        share = len(range(place, len(endings), len(years)))
        # Numbers follow dates, so a second run goes on from where the first one stopped.
        earlier = Case.objects.filter(filed_on__year=year).exclude(kind="permit")
        latest = earlier.aggregate(on=models.Max("filed_on"))
        first, last = latest["on"] or date(year, 1, 1), date(year, 9, 30)
        for nth, (serial, ending) in enumerate(islice(filings, share)):
            day = first + max(0, (last - first).days) * nth // share * DAY
            yield ending, _project(serial), archive.calendar.add_business_days(day - DAY, 1)


def _project(serial: int) -> Project:
    last_name = LAST_NAMES[serial % len(LAST_NAMES)]
    name = f"{FIRST_NAMES[serial % len(FIRST_NAMES)]} {last_name}"
    street, lot = STREETS[serial % len(STREETS)], 100 + serial % PARCELS
    owner = Person("", name, street=f"{lot} Example Plaza", phone=f"555-01{serial % 100:02d}")
    disturbed_ac = 1.1 + serial % 9 / 10
    return Project(f"{last_name} house", owner, lot, street, disturbed_ac, Activity.ONE_TWO_FAMILY)


class _Writer:
    def __init__(self) -> None:
        self.archive = Archive()
        self.law, self.add, self.record = self.archive.law, self.archive.add, self.archive.record
        self.after = cache(self.archive.calendar.add_business_days)
        self.rate_on = cache(lambda day: FeeSchedule.on(day).rate_for(Activity.ONE_TWO_FAMILY))

    def write(self, ending: str, project: Project, on: date) -> None:
        if ending in Discharge.OUTCOMES:
            self._discharge(ending, replace(project, title="Possible illicit discharge"), on)
            return
        case, answered_on = self._application(ending, project, on), self.after(on, ANSWERED)
        sections, code = self.law.sections, f"application.{ending}"
        title = f"Application {ending}"
        if ending == State.WITHDRAWN:
            self.record(case, answered_on, code, f"{title}.")
        elif ending == State.DISAPPROVED:
            text = "The grading plan of the plat does not cover this house."
            reasons = [{"section": sections.required_items, "text": text}]
            self.archive.decide(
                case, answered_on, code, title=title, section=sections.disapproval, reasons=reasons
            )
        else:
            approval = self.archive.decide(
                case, answered_on, code, title=title, section=sections.approval
            )
            self._permit(approval, project)

    def _application(self, state: str, project: Project, on: date) -> Case:
        own, role = Application(items_complete_on=on), Party.Role.APPLICANT
        case = self.archive.open(own, state, project, role, on)
        submittal = Submittal(
            application=own,
            number=1,
            received_on=on,
            cause=Submittal.Cause.FILING,
            on_paper=True,
            grading_on_plat=True,
            **project.answers,
        )
        self.add(Contact(submittal=self.add(submittal), role=role, **project.applicant.details))
        self.record(case, on, "application.filed", "Application filed.")
        self._charge_and_pay(case, submittal, on)
        self.archive.deadline(
            case,
            on,
            self.law.review.period,
            kind=REVIEW,
            title=f"The {self.law.town.body} must answer",
            section=self.law.sections.review,
            basis="The application was complete",
            owed_by=Deadline.OwedBy.TOWN,
            status=Deadline.Status.VOID if state == State.WITHDRAWN else Deadline.Status.MET,
            closed_on=self.after(on, ANSWERED),
        )
        return case

    def _charge_and_pay(self, case: Case, submittal: Submittal, on: date) -> None:
        cents = to_cents(fees.compute(site_from(vars(submittal)), self.rate_on(on)).total)
        for kind, sign in ((LedgerEntry.Kind.CHARGE, 1), (LedgerEntry.Kind.PAYMENT, -1)):
            entry = LedgerEntry(
                case=case,
                account=ACCOUNTS[Purpose.PERMIT_FEE],
                purpose=Purpose.PERMIT_FEE,
                kind=kind,
                date=on,
                amount_cents=sign * cents,
                recorded_by=self.archive.clerk,
                recorded_at=case.created_at,
            )
            self.record(case, on, f"ledger.{kind}", f"{self.add(entry)}.", **entry.facts)

    def _permit(self, approval: Decision, project: Project) -> None:
        on, sections, inspector = approval.decided_on, self.law.sections, self.archive.reviewer
        closed_on = self.after(on, CLOSED)
        own = Permit(approval=approval, issued_on=on, closed_on=closed_on)
        case = self.archive.open(own, Permit.State.CLOSED, project, Party.Role.RESPONSIBLE, on)
        self.add(CaseLink(source=case, relation=CaseLink.Relation.PERMIT, target=approval.case))
        self.record(case, on, "permit.opened", f"Opened on the approval of {approval.case.number}.")
        self.record(case, on, "permit.issued", f"Permit issued ({sections.approval}).")
        for kind, days in (
            (WorkNotice.Kind.START, STARTED),
            (WorkNotice.Kind.COMPLETION, COMPLETED),
        ):
            day = self.after(on, days)
            given_on = on if kind == WorkNotice.Kind.START else day
            notice = WorkNotice(permit=own, kind=kind, event_on=day, given_on=given_on, due_on=day)
            told = f"Notice for “{self.add(notice)}”: {long_date(day)}."
            self.record(case, given_on, f"work.{kind}", told)
        final = Inspection(
            case=case,
            purpose=Inspection.Purpose.FINAL,
            inspected_on=closed_on,
            inspector=inspector,
            inspector_name=inspector.name,
            passed=True,
            findings="The lot is graded as the plat shows, and the grass has taken.",
        )
        self.record(case, closed_on, "inspection.recorded", f"{self.add(final)}.")
        self.archive.decide(
            case, closed_on, "permit.closed", title=closing.TITLE, section=sections.duration
        )

    def _discharge(self, outcome: str, project: Project, on: date) -> None:
        closed_on, referred = self.after(on, 1), outcome == Discharge.State.REFERRED
        found = "It comes from across the boundary." if referred else "The sheen is iron bacteria."
        own = Discharge(
            source=Discharge.Source.STAFF,
            learned_on=on,
            closed_on=closed_on,
            closed_because=found,
            referred_to="The county" if referred else "",
        )
        case = self.archive.open(own, outcome, project, Party.Role.RESPONSIBLE, on)
        visit = Observation(
            discharge=own,
            kind=Observation.Kind.VISIT,
            observed_on=closed_on,
            observer=self.archive.reviewer.name,
            where=project.address,
            notes=found,
            entry=Observation.Entry.PUBLIC_WAY,
        )
        self.add(visit)
        self.record(case, on, "discharge.opened", "Opened.")
        self.record(case, closed_on, "discharge.visit", "Entered in the log: visit.")
        self.record(case, closed_on, "discharge.closed", f"Closed as {outcome}.")
