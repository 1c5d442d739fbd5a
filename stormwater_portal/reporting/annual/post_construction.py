"""The worksheet's lines on permits, practices and their enforcement."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date

from casework.costs.models import Work
from casework.history.models import HistoryEntry
from casework.inspections.models import Inspection
from casework.town.law import current_law
from enforcement.forfeitures.models import Judgment
from enforcement.recovery.models import Invoice
from enforcement.violations.models import Citation, Citations, WarningGiven
from permits.applications.models import Practice as Proposal
from permits.applications.models import Ruling, Submittal
from permits.construction.models import Permit, PlannedPractice
from permits.guarantees.models import Movement
from permits.maintenance.models import Practice
from stormwater_portal.reporting import hindsight
from stormwater_portal.reporting.annual.records import Item, Record, once_each, warnings
from stormwater_portal.reporting.spans import Span

# The name of a practice and the key of its kind.
Design = tuple[str, str]


def _grouped(rows: Iterable[tuple[int, str, str]]) -> dict[int, list[Design]]:
    groups = defaultdict(list)
    for key, name, kind in rows:
        groups[key].append((name, kind))
    return groups


def _approved(year: Span) -> Iterator[tuple[Permit, date, list[Design]]]:
    """Each permit, with the practices of its plan as approved: a modification changes nothing.

    A plan on paper or from older records may list none. Those on its permit then stand for it.
    """
    voided = HistoryEntry.objects.filter(code="permit.voided", legal_date__lte=year.last)
    permits = hindsight.approved_permits(year).exclude(pk__in=voided.values("case"))
    applications = permits.values("approval__case")
    sent = Submittal.objects.filter(application__in=applications, number__isnull=False)
    rulings = Ruling.objects.filter(
        application__in=applications, notice__canceled_on=None, set_aside=False
    )
    decided = dict(sent.values_list("application", "pk"))
    decided |= dict(rulings.values_list("application", "submittal"))
    proposals = Proposal.objects.filter(submittal__in=sent)
    proposed = _grouped(proposals.values_list("submittal", "name", "kind"))
    plans = PlannedPractice.objects.filter(permit__in=permits)
    planned = _grouped(plans.values_list("permit", "name", "kind"))
    practices = Practice.objects.filter(under_permit__in=permits)
    built = _grouped(practices.values_list("under_permit", "name", "type"))
    for permit in permits.select_related("approval").prefetch_related("profile"):
        submittal = decided.get(permit.approval.case_id, 0) if permit.approval else 0
        assert permit.filed_on
        yield permit, permit.filed_on, proposed[submittal] or planned[permit.pk] or built[permit.pk]


def sites(year: Span) -> Iterator[Record]:
    for permit, on, designs in _approved(year):
        if names := [name for name, kind in designs if permit.law.practice_kind(kind).structural]:
            yield Record(permit, on, ", ".join(names))


def sites_without_practices(year: Span) -> Iterator[Record]:
    for permit, on, designs in _approved(year):
        if not designs:
            yield Record(permit, on)


def _inspected(year: Span, *, municipal: bool) -> list[Record]:
    visits = Inspection.objects.by_town().filter(
        case__kind="practice", inspected_on__range=year.days
    )
    practices = Practice.objects.filter(pk__in=visits.values("case"))
    practices |= Practice.objects.filter(inspected_before__range=year.days)
    by_pk = {practice.pk: practice for practice in practices}
    records = [Record(by_pk[v.case_id], v.inspected_on, v.result) for v in visits]
    records += [
        Record(practice, practice.inspected_before, "Inspected before it was entered")
        for practice in by_pk.values()
        if practice.inspected_before in year
    ]
    leads, town = hindsight.Leads(practices), current_law().town.name

    def was_the_towns(pk: int, day: date) -> bool:
        party = leads.on(pk, day)
        return party.name == town if party and party.until else by_pk[pk].is_towns_own

    return [r for r in once_each(records) if was_the_towns(r.subject.pk, r.on) == municipal]


def private_inspected(year: Span) -> list[Record]:
    return _inspected(year, municipal=False)


def municipal_inspected(year: Span) -> list[Record]:
    return _inspected(year, municipal=True)


def inspected_by_owner(year: Span) -> list[Record]:
    reports = Inspection.objects.standing().filter(
        purpose=Inspection.Purpose.OWNER, inspected_on__range=year.days
    )
    return once_each(
        Record(r.case, r.inspected_on, r.result) for r in reports.select_related("case")
    )


def notices(year: Span) -> Iterator[Record]:
    mailed = Citations(Citation).filter(mailed_on__range=year.days)
    endings = hindsight.endings(mailed.values("violation"), year.last)
    for notice in mailed.select_related("violation"):
        ending = endings.get(notice.violation_id)
        if notice.mailed_on and not (ending and ending.outcome == "dismissed"):
            yield Record(notice.violation, notice.mailed_on, notice.title)


def judgments(year: Span) -> Iterator[Record]:
    entered = Judgment.objects.standing().filter(entered_on__range=year.days)
    for judgment in entered.select_related("violation"):
        yield Record(judgment.violation, judgment.entered_on, judgment.get_kind_display())


def guarantees_drawn(year: Span) -> list[Record]:
    draws = Movement.objects.standing().filter(kind=Movement.Kind.DRAW, dated__range=year.days)
    return once_each(Record(draw.permit, draw.dated) for draw in draws.select_related("permit"))


def works(year: Span) -> Iterator[Record]:
    done = Work.objects.standing().filter(finished_on__range=year.days)
    for work in done.exclude(case__kind="discharge").select_related("case"):
        yield Record(work.case, work.finished_on, work.description)


def parties_billed(year: Span) -> list[Record]:
    sent = Invoice.objects.filter(entry__date__range=year.days).exclude(canceled_on__lte=year.last)
    leads, records = hindsight.Leads(sent.values("work__case")), []
    for invoice in sent.select_related("entry", "work__case"):
        case, day = invoice.work.case, invoice.entry.date
        party = leads.on(case.pk, day)
        records.append(Record(case, day, party.full_name if party else ""))
    return once_each(records, key=lambda record: record.detail.casefold() or record.number)


ITEMS = (
    Item(
        "sites",
        "Sites approved with new structural practices",
        "Permits whose approved plan has a structural practice, by the date approved or deemed "
        "approved.",
        sites,
    ),
    Item(
        "sites-without-practices",
        "Sites approved with no practice on record",
        "Their plans may be on paper or in older records. Add any that had a structural practice.",
        sites_without_practices,
        asked=False,
    ),
    Item(
        "private-inspected",
        "Private practices inspected",
        "Each privately maintained practice once, by the date that staff first inspected it.",
        private_inspected,
    ),
    Item(
        "owner-inspected",
        "Private practices inspected by their owners",
        "Each once, by the date of the inspection that was reported. Some may also be above.",
        inspected_by_owner,
        asked=False,
    ),
    Item(
        "municipal-inspected",
        "Municipal practices inspected",
        "Each once, by the date that staff first inspected it, if the {body} maintained it then.",
        municipal_inspected,
    ),
    Item(
        "verbal",
        "Verbal warnings",
        "Each verbal warning on a violation, by the date given.",
        warnings(WarningGiven._default_manager.all(), "violation", WarningGiven.Kind.VERBAL),
    ),
    Item(
        "written",
        "Written warnings",
        "Each written warning on a violation, by the date of its letter.",
        warnings(WarningGiven._default_manager.all(), "violation", WarningGiven.Kind.WRITTEN),
    ),
    Item(
        "notices",
        "Notices of violation",
        "Each notice on a violation, amended ones included, by the date mailed.",
        notices,
    ),
    Item(
        "citations",
        "Citations",
        "The portal records citations only on discharge cases. Ask the court's clerk for this one.",
        None,
    ),
    Item(
        "judgments",
        "Forfeitures fixed by judgment or settlement",
        "Each judgment or settlement on a violation, by the date entered.",
        judgments,
        asked=False,
    ),
    Item(
        "guarantees-drawn",
        "Guarantees drawn",
        "Each permit's guarantee once, by the date of a draw.",
        guarantees_drawn,
    ),
    Item(
        "work",
        "Work done by the {body}",
        "Each job done at a responsible party's expense, by the date finished.",
        works,
    ),
    Item(
        "billed",
        "Parties billed",
        "Each responsible party once, by name and by the date of an invoice for such work.",
        parties_billed,
    ),
)
