"""Closed applications in bulk, to try the portal at the size of many years' work.

Each is a house lot entered from paper, then refused or withdrawn. They are inserted, not acted
out, so they have no letters or files.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, time
from itertools import islice
from typing import Any

from django.db import connection, models, transaction
from django.utils import timezone

from casework.cases.models import Case, Party, YearlyCounter
from casework.cases.words import searchable
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision
from casework.history.models import ChainEnd, HistoryEntry
from casework.ledger.models import ACCOUNTS, LedgerEntry, Purpose
from casework.parcels.models import Parcel
from casework.town.calendar import office_calendar
from casework.town.law import current_law
from casework.town.models import FeeSchedule, StoredProfile, Town
from permits.applications.models import Application, Contact, Submittal
from permits.applications.models.application import REVIEW, State
from permits.applications.models.submittal import site_from
from standards import fees
from standards.calendar import DAY, Count, Period
from standards.money import to_cents
from standards.site import Activity
from stormwater_portal.demo.cast import CLERK, DIRECTOR, Person
from stormwater_portal.demo.projects import Project, parcel_number
from stormwater_portal.demo.timeline import moment

BATCH = 500
YEARS = 6
PARCELS = 3_000
FIRST_NAMES = ("Ada", "Ben", "Cleo", "Dev", "Elsa", "Finn", "Gia", "Hal", "Iris", "Jon", "Kit")
LAST_NAMES = ("Fabler", "Mythe", "Nobody", "Notional", "Proxy", "Supposey", "Whatif")
STREETS = ("Fable Court", "Legend Lane", "Mirage Road", "Sample Street", "Tall Tale Road")
# Parents come before the rows that point to them.
TABLES = (Party, Submittal, Contact, Deadline, Decision, LedgerEntry, HistoryEntry)


@transaction.atomic
def add(count: int) -> None:
    archive = _Archive()
    filings = _filings(count)
    while batch := list(islice(filings, BATCH)):
        archive.insert(batch)


def _filings(count: int) -> Iterator[tuple[int, str, date]]:
    """A serial, number and date for each, in years that ended before any story began."""
    applications = Application.objects.filter(number__isnull=False)
    acted_out = applications.filter(notices__isnull=False).aggregate(on=models.Min("filed_on"))
    last_year = (acted_out["on"] or timezone.localdate()).year - 1
    adopted_on, calendar = current_law().town.adopted_on, office_calendar()
    years = range(min(max(last_year - YEARS, adopted_on.year) + 1, last_year), last_year + 1)
    serial = applications.count()
    for place, year in enumerate(years):
        if not (share := len(range(place, count, len(years)))):
            continue
        # Numbers follow dates, so a second run goes on from where the first one stopped.
        latest = applications.filter(filed_on__year=year).aggregate(on=models.Max("filed_on"))
        first, last = latest["on"] or date(year, 1, 1), date(year, 9, 30)
        counters = YearlyCounter.objects.select_for_update()
        counter, _ = counters.get_or_create(prefix=Application.NUMBER_PREFIX, year=year)
        for nth in range(share):
            day = first + max(0, (last - first).days) * nth // share * DAY
            serial += 1
            counter.last += 1
            number = f"{counter.prefix}-{year}-{counter.last:04d}"
            yield serial, number, calendar.add_business_days(day - DAY, 1)
        counter.save()


class _Archive:
    def __init__(self) -> None:
        self.law, self.calendar = current_law(), office_calendar()
        self.profile, self.appeal_period = StoredProfile.current(), Town.get().appeal_period
        self.clerk, self.director = CLERK.user, DIRECTOR.user
        self.rates: dict[date, Any] = {}
        self.counts: dict[tuple[date, Period], Count] = {}
        self.rows: dict[type[models.Model], list[Any]] = defaultdict(list)

    def insert(self, filings: list[tuple[int, str, date]]) -> None:
        self.rows.clear()
        projects = [_project(serial) for serial, _, _ in filings]
        answers = [project.answers for project in projects]
        cases = Case.objects.bulk_create(
            self._case(project, *filing) for project, filing in zip(projects, filings, strict=True)
        )
        _make_applications(cases)
        _link_parcels(cases, [answer["parcel_numbers"][0] for answer in answers])
        for case, project, answer in zip(cases, projects, answers, strict=True):
            self._fill(case, project, answer)
        for table in TABLES:
            table._default_manager.bulk_create(self.rows[table])
        last_entries = {entry.case_id: entry for entry in self.rows[HistoryEntry]}
        ChainEnd.objects.bulk_create(map(ChainEnd.at, last_entries.values()))

    def _case(self, project: Project, serial: int, number: str, filed_on: date) -> Case:
        words = (number, project.title, project.address, parcel_number(project.lot))
        return Case(
            kind="application",
            state=State.WITHDRAWN if serial % 3 else State.DISAPPROVED,
            number=number,
            title=project.title,
            address=project.address,
            profile=self.profile,
            on_paper=True,
            by_mail=True,
            created_at=moment(filed_on, time(10)),
            filed_on=filed_on,
            search_text=searchable(" ".join((*words, project.applicant.name))),
        )

    def _fill(self, case: Case, project: Project, answers: dict[str, Any]) -> None:
        assert case.filed_on
        on, applicant = case.filed_on, {"role": Party.Role.APPLICANT, **project.applicant.details}
        self._row(Party(case=case, since=on, **applicant))
        submittal = Submittal(
            application_id=case.pk,
            number=1,
            received_on=on,
            cause=Submittal.Cause.FILING,
            on_paper=True,
            grading_on_plat=True,
            **answers,
        )
        self._row(submittal)
        self._row(Contact(submittal=submittal, **applicant))
        self._record(case, on, "application.filed", "Application filed.")
        self._charge_and_pay(case, submittal, on)

        review = self._deadline(case, REVIEW, on, self.law.review.period)
        review.title, review.section = (
            f"The {self.law.town.body} must answer",
            self.law.sections.review,
        )
        review.basis, review.owed_by = "The application was complete", Deadline.OwedBy.TOWN
        review.closed_on = self.calendar.add_business_days(on + (review.due_on - on) // 2, 1)
        if case.state == State.WITHDRAWN:
            review.status = Deadline.Status.VOID
            self._record(case, review.closed_on, "application.withdrawn", "Application withdrawn.")
        else:
            review.status = Deadline.Status.MET
            self._refuse(case, review.closed_on)

    def _charge_and_pay(self, case: Case, submittal: Submittal, on: date) -> None:
        if on not in self.rates:
            self.rates[on] = FeeSchedule.on(on).rate_for(Activity.ONE_TWO_FAMILY)
        cents = to_cents(fees.compute(site_from(vars(submittal)), self.rates[on]).total)
        for kind, sign in ((LedgerEntry.Kind.CHARGE, 1), (LedgerEntry.Kind.PAYMENT, -1)):
            entry = LedgerEntry(
                case=case,
                account=ACCOUNTS[Purpose.PERMIT_FEE],
                purpose=Purpose.PERMIT_FEE,
                kind=kind,
                date=on,
                amount_cents=sign * cents,
                recorded_by=self.clerk,
                recorded_at=case.created_at,
            )
            self._row(entry)
            self._record(case, on, f"ledger.{kind}", f"{entry}.", **entry.facts)

    def _refuse(self, case: Case, on: date) -> None:
        sections = self.law.sections
        appeal = self._deadline(case, "appeal", on, self.appeal_period)
        appeal.title, appeal.section = "Last day to appeal", sections.appeals
        appeal.basis, appeal.owed_by = "The decision was made", Deadline.OwedBy.PARTY
        appeal.status, appeal.closed_on = Deadline.Status.LAPSED, appeal.lapses_on
        text = "The grading plan of the plat does not cover this house."
        decision = Decision(
            case=case,
            code="application.disapproved",
            title="Application disapproved",
            section=sections.disapproval,
            decided_on=on,
            officer=self.director,
            reasons=[{"section": sections.required_items, "text": text}],
            appeal_body=self.law.appeals.body,
            appeal_deadline=appeal,
        )
        self._row(decision)
        summary = f"{decision.title} ({decision.section})."
        facts = {"officer": str(self.director), "reasons": decision.reasons, "documents": []}
        self._record(case, on, decision.code, summary, **facts)

    def _deadline(self, case: Case, kind: str, starts_on: date, period: Period) -> Deadline:
        if (starts_on, period) not in self.counts:
            self.counts[starts_on, period] = self.calendar.count(starts_on, period)
        counted = self.counts[starts_on, period]
        deadline = Deadline(
            case=case,
            kind=kind,
            starts_on=starts_on,
            period_count=period.count,
            period_unit=period.unit,
            due_on=counted.due_on,
            not_counted=[[skip.day.isoformat(), skip.reason] for skip in counted.skipped],
        )
        self._row(deadline)
        return deadline

    def _record(self, case: Case, on: date, code: str, summary: str, **facts: Any) -> None:
        history = self.rows[HistoryEntry]
        history.append(
            HistoryEntry.following(
                history[-1] if history and history[-1].case is case else None,
                case,
                actor=self.clerk,
                recorded_at=moment(on, time(10)),
                facts=facts,
                code=code,
                summary=summary,
                legal_date=on,
                staff_only=False,
            )
        )

    def _row(self, row: models.Model) -> None:
        self.rows[type(row)].append(row)


def _project(serial: int) -> Project:
    last_name = LAST_NAMES[serial % len(LAST_NAMES)]
    name = f"{FIRST_NAMES[serial % len(FIRST_NAMES)]} {last_name}"
    street, lot = STREETS[serial % len(STREETS)], 100 + serial % PARCELS
    owner = Person("", name, street=f"{lot} Example Plaza", phone=f"555-01{serial % 100:02d}")
    disturbed_ac = 1.1 + serial % 9 / 10
    return Project(f"{last_name} house", owner, lot, street, disturbed_ac, Activity.ONE_TWO_FAMILY)


def _make_applications(cases: list[Case]) -> None:
    """`bulk_create` refuses a model that inherits a table, so its own rows go in as SQL."""
    fields = Application._meta.local_concrete_fields
    columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    rows = (Application(case_ptr_id=case.pk, items_complete_on=case.filed_on) for case in cases)
    values = [
        [f.get_db_prep_save(getattr(row, f.attname), connection) for f in fields] for row in rows
    ]
    with connection.cursor() as cursor:
        table = connection.ops.quote_name(Application._meta.db_table)
        cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({marks})", values)


def _link_parcels(cases: list[Case], numbers: list[str]) -> None:
    Parcel.objects.bulk_create((Parcel(number=n) for n in set(numbers)), ignore_conflicts=True)
    parcels = Parcel.objects.in_bulk(numbers, field_name="number")
    link = Case.parcels.through
    link.objects.bulk_create(
        link(case=case, parcel=parcels[number]) for case, number in zip(cases, numbers, strict=True)
    )
