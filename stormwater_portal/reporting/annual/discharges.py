"""The worksheet's lines on finding and ending illicit discharges."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from casework.history.models import HistoryEntry
from idde.abatement.models import Abatement
from idde.citations.models import WarningGiven
from idde.discharges.models import Discharge
from idde.outfalls.models import Outfall, Screening
from idde.remedies.models import MunicipalCitation
from idde.reports.models import Report
from stormwater_portal.reporting import hindsight
from stormwater_portal.reporting.annual.records import Item, Record, once_each, warnings
from stormwater_portal.reporting.spans import Span

State = Discharge.State
BY_SCREENING = Q(source=Discharge.Source.SCREENING)
# An obstructed watercourse or a missed requirement breaks the article, but discharges nothing.
ILLICIT = (Discharge.Finding.DISCHARGE, Discharge.Finding.CONNECTION)
SET_ASIDE = (State.EXEMPT, State.UNFOUNDED)


def _known_by_the_end(year: Span) -> Q:
    screened = Screening.objects.standing().filter(screened_on__lte=year.last)
    dated = Q(listed_on__lte=year.last) | Q(screened_before__lte=year.last)
    return dated | Q(pk__in=screened.values("outfall"))


def outfalls(year: Span) -> Iterator[Record]:
    known = Outfall.objects.filter(_known_by_the_end(year))
    as_of = min(year.last, timezone.localdate())
    for outfall in known.exclude(retired_on__lte=year.last):
        since = ", and retired later" if outfall.retired_on else ""
        yield Record(outfall, as_of, f"In use on this date{since}")


def outfalls_listed_since(year: Span) -> Iterator[Record]:
    for outfall in Outfall.objects.in_use().exclude(_known_by_the_end(year)):
        yield Record(outfall, outfall.listed_on, "Entered on this date")


def screened(year: Span) -> list[Record]:
    dry = Screening.objects.standing().filter(was_dry=True, screened_on__range=year.days)
    records = [
        Record(screening.outfall, screening.screened_on, f"Rated {screening.rating}")
        for screening in dry.select_related("outfall")
    ]
    records += [
        Record(outfall, outfall.screened_before, "Screened before it was entered")
        for outfall in Outfall.objects.filter(screened_before__range=year.days)
        if outfall.screened_before
    ]
    return once_each(records)


def complaints(year: Span) -> Iterator[Record]:
    """A row says nothing of who complained, or of what they said."""
    received = Report.objects.filter(received_on__range=year.days)
    for report in received.select_related("discharge__merged_into"):
        merged = f", merged from {report.discharge.number}" if report.discharge.merged_into else ""
        yield Record(report.handled_as, report.received_on, report.get_channel_display() + merged)


def _complained_of() -> Q:
    own = Q(discharge=OuterRef("pk")) | Q(discharge__merged_into=OuterRef("pk"))
    return Q(Exists(Report.objects.filter(own, received_on__lte=OuterRef("confirmed_on"))))


def confirmed_by_screening(year: Span) -> Iterator[Record]:
    return _confirmed(year, BY_SCREENING)


def confirmed_from_complaints(year: Span) -> Iterator[Record]:
    return _confirmed(year, ~BY_SCREENING & _complained_of())


def confirmed_otherwise(year: Span) -> Iterator[Record]:
    return _confirmed(year, ~BY_SCREENING & ~_complained_of())


def _confirmed(year: Span, how: Q) -> Iterator[Record]:
    found = Discharge._base_manager.filter(how, finding__in=ILLICIT, confirmed_on__range=year.days)
    endings = hindsight.endings(found, year.last)
    for discharge in found:
        ending = endings.get(discharge.pk)
        if discharge.confirmed_on and not (ending and ending.outcome in SET_ASIDE):
            yield Record(discharge, discharge.confirmed_on, discharge.get_source_display())


def eliminated(year: Span) -> Iterator[Record]:
    closings = HistoryEntry.objects.filter(code="discharge.closed", legal_date__gte=year.first)
    closed = Discharge._base_manager.filter(
        pk__in=closings.values("case"), finding__in=ILLICIT, filed_on__lte=year.last
    )
    endings = hindsight.endings(closed, year.last)
    for discharge in closed:
        ending = endings.get(discharge.pk)
        if ending and ending.outcome == State.ELIMINATED and ending.on in year:
            reopened = discharge.eliminated_on != ending.on
            yield Record(discharge, ending.on, "Reopened since" if reopened else "")


def notices(year: Span) -> Iterator[Record]:
    served = hindsight.discharge_notices(year.last).filter(decision__decided_on__gte=year.first)
    for notice in served.select_related("discharge", "decision"):
        assert notice.served_on
        since = f"{notice.get_ending_display()} since" if notice.ending else ""
        yield Record(notice.discharge, notice.served_on, since)


def citations(year: Span) -> Iterator[Record]:
    issued = MunicipalCitation.objects.standing().filter(issued_on__range=year.days)
    for citation in issued.select_related("discharge"):
        yield Record(citation.discharge, citation.issued_on, str(citation))


def abatements(year: Span) -> Iterator[Record]:
    begun = Abatement.objects.standing().filter(entered_on__range=year.days)
    for abatement in begun.select_related("discharge"):
        yield Record(abatement.discharge, abatement.entered_on, abatement.get_ground_display())


ITEMS = (
    Item(
        "outfalls",
        "Outfalls in all",
        "Outfalls that had been entered or screened, and not retired, by December 31.",
        outfalls,
    ),
    Item(
        "outfalls-since",
        "Outfalls entered since",
        "In use, but with no record from that year or before. Add any that existed then.",
        outfalls_listed_since,
        asked=False,
    ),
    Item(
        "screened",
        "Outfalls screened",
        "Each outfall once, by the date of a screening in dry weather.",
        screened,
    ),
    Item(
        "confirmed-by-screening",
        "Discharges confirmed by screening",
        "Illegal discharges and connections whose case began with a screening, by the date "
        "confirmed.",
        confirmed_by_screening,
    ),
    Item(
        "complaints",
        "Complaints received",
        "Each report from the public, merged duplicates included, by the date received.",
        complaints,
    ),
    Item(
        "confirmed-from-complaints",
        "Discharges confirmed from complaints",
        "Other illegal discharges and connections that someone had reported, each once, by the "
        "date confirmed.",
        confirmed_from_complaints,
    ),
    Item(
        "confirmed-otherwise",
        "Discharges confirmed in other ways",
        "Those seen by staff, or found at a facility or a spill, by the date confirmed.",
        confirmed_otherwise,
        asked=False,
    ),
    Item(
        "eliminated",
        "Discharges eliminated",
        "Illegal discharges and connections, whenever confirmed, by the date eliminated.",
        eliminated,
    ),
    Item(
        "discharge-verbal",
        "Verbal warnings",
        "Each verbal warning on a discharge case, by the date given.",
        warnings(WarningGiven._default_manager.all(), "discharge", WarningGiven.Kind.VERBAL),
    ),
    Item(
        "discharge-written",
        "Written warnings",
        "Each written warning on a discharge case, by the date of its letter.",
        warnings(WarningGiven._default_manager.all(), "discharge", WarningGiven.Kind.WRITTEN),
    ),
    Item(
        "discharge-notices",
        "Notices of violation",
        "Each notice on a discharge case, by the date served.",
        notices,
    ),
    Item(
        "discharge-citations",
        "Citations",
        "Each municipal citation on a discharge case, by the date issued.",
        citations,
    ),
    Item(
        "abatements",
        "Abatements by the {body}",
        "Each time that the {body} ended a violation itself, by the date that work began.",
        abatements,
        asked=False,
    ),
)
