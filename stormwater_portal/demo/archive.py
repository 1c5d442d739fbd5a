"""The rows of cases that are inserted and not acted out, gathered so as to go in by the hundred."""

from collections import defaultdict
from datetime import date, time
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

from casework.cases.models import Case, CaseLink, Party, YearlyCounter
from casework.cases.words import searchable
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision
from casework.history.models import ChainEnd, HistoryEntry
from casework.inspections.models import Inspection
from casework.ledger.models import LedgerEntry
from casework.parcels.models import Parcel
from casework.town.calendar import office_calendar
from casework.town.law import current_law
from casework.town.models import StoredProfile, Town
from idde.discharges.models import Discharge, Observation
from permits.applications.models import Application, Contact, Submittal
from permits.construction.models import Permit, WorkNotice
from standards.calendar import Count, Period
from stormwater_portal.demo.cast import CLERK, DIRECTOR, REVIEWER
from stormwater_portal.demo.projects import Project, parcel_number
from stormwater_portal.demo.timeline import moment

Row = TypeVar("Row", bound=models.Model)

# Parents come before the rows that point to them.
TABLES = (
    *(Case, Deadline, Decision, Application, Permit, Discharge, Case.parcels.through, CaseLink),
    *(Party, Submittal, Contact, WorkNotice, Inspection, Observation, LedgerEntry, HistoryEntry),
)


class Archive:
    def __init__(self) -> None:
        self.law, self.calendar = current_law(), office_calendar()
        self.profile, self.appeal_period = StoredProfile.current(), Town.get().appeal_period
        self.clerk, self.director, self.reviewer = CLERK.user, DIRECTOR.user, REVIEWER.user
        self.rows: dict[type[models.Model], list[Any]] = defaultdict(list)
        self._counters: dict[tuple[str, int], YearlyCounter] = {}
        self._counts: dict[tuple[date, Period], Count] = {}
        self._parcels: dict[str, Parcel] = {}
        self._last_entries: dict[str | None, HistoryEntry] = {}

    def add(self, row: Row) -> Row:
        self.rows[type(row)].append(row)
        return row

    def open(self, own: Case, state: str, project: Project, role: str, on: date) -> Case:
        """Number a case, with one party and one parcel. `own` has the columns of its kind."""
        number, parcel = self._number(own.NUMBER_PREFIX, on.year), self._parcel(project.lot)
        words = (number, project.title, project.address, parcel.number, project.applicant.name)
        case = Case(
            kind=str(own._meta.model_name),
            state=state,
            number=number,
            title=project.title,
            address=project.address,
            profile=self.profile,
            on_paper=True,
            by_mail=True,
            created_at=moment(on, time(10)),
            filed_on=on,
            search_text=searchable(" ".join(words)),
        )
        own.case_ptr = self.add(case)  # type: ignore[attr-defined]
        self.add(own)
        self.add(Case.parcels.through(case=case, parcel=parcel))
        self.add(Party(case=case, since=on, role=role, **project.applicant.details))
        return case

    def deadline(self, case: Case, starts_on: date, period: Period, **fields: Any) -> Deadline:
        if (starts_on, period) not in self._counts:
            self._counts[starts_on, period] = self.calendar.count(starts_on, period)
        counted = self._counts[starts_on, period]
        deadline = Deadline(
            case=case,
            starts_on=starts_on,
            period_count=period.count,
            period_unit=period.unit,
            due_on=counted.due_on,
            not_counted=[[skip.day.isoformat(), skip.reason] for skip in counted.skipped],
            **fields,
        )
        return self.add(deadline)

    def decide(self, case: Case, on: date, code: str, **fields: Any) -> Decision:
        """One that nobody appealed."""
        appeal = self.deadline(
            case,
            on,
            self.appeal_period,
            kind="appeal",
            title=f"Last day to appeal “{fields['title']}”",
            section=self.law.sections.appeals,
            basis="The decision was made",
            owed_by=Deadline.OwedBy.PARTY,
            status=Deadline.Status.LAPSED,
        )
        appeal.closed_on = appeal.lapses_on
        decision = Decision(
            case=case,
            code=code,
            decided_on=on,
            officer=self.director,
            appeal_body=self.law.appeals.body,
            appeal_deadline=appeal,
            **fields,
        )
        facts = {"officer": str(self.director), "reasons": decision.reasons, "documents": []}
        self.record(case, on, code, f"{decision.title} ({decision.section}).", **facts)
        return self.add(decision)

    def record(self, case: Case, on: date, code: str, summary: str, **facts: Any) -> None:
        entry = HistoryEntry.following(
            self._last_entries.get(case.number),
            case,
            actor=self.clerk,
            recorded_at=moment(on, time(10)),
            facts=facts,
            code=code,
            summary=summary,
            legal_date=on,
            staff_only=False,
        )
        self._last_entries[case.number] = self.add(entry)

    def store(self) -> None:
        """Insert what has been gathered. Those cases can then take no more rows."""
        for table in TABLES:
            if table._meta.parents:
                _insert_own_columns(table, self.rows[table])
            else:
                table._default_manager.bulk_create(self.rows[table])
        ChainEnd.objects.bulk_create(map(ChainEnd.at, self._last_entries.values()))
        YearlyCounter.objects.bulk_update(self._counters.values(), ["last"])
        self.rows.clear()
        self._last_entries.clear()

    def _number(self, prefix: str, year: int) -> str:
        if (prefix, year) not in self._counters:
            counters = YearlyCounter.objects.select_for_update()
            self._counters[prefix, year], _ = counters.get_or_create(prefix=prefix, year=year)
        counter = self._counters[prefix, year]
        counter.last += 1
        return f"{prefix}-{year}-{counter.last:04d}"

    def _parcel(self, lot: int) -> Parcel:
        if (number := parcel_number(lot)) not in self._parcels:
            self._parcels[number], _ = Parcel.objects.get_or_create(number=number)
        return self._parcels[number]


def _insert_own_columns(kind: type[models.Model], cases: list[Any]) -> None:
    """`bulk_create` refuses a model that inherits a table, so its own rows go in as SQL."""
    database, fields = connections[DEFAULT_DB_ALIAS], kind._meta.local_concrete_fields
    for case in cases:
        case.id = case.case_ptr.pk
        case._prepare_related_fields_for_save("bulk_create")
    values = [[f.get_db_prep_save(getattr(c, f.attname), database) for f in fields] for c in cases]
    columns = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    with database.cursor() as cursor:
        table = database.ops.quote_name(kind._meta.db_table)
        cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({marks})", values)
