"""Permits, practices and guarantees, in the columns that an import reads back.

An import compares a row with these same facts, so an export that is imported changes nothing.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby
from typing import Any

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from casework.cases.models import Party
from casework.formats import Row, Table
from permits.agreements.models import Agreement
from permits.construction.models import Permit
from permits.guarantees.account import Account, holdings, lines
from permits.guarantees.models import Instrument, Line, Movement
from permits.maintenance.models import Duty, Practice
from standards.guarantee import Part
from standards.wording import SQUARE_FEET_PER_ACRE

Facts = dict[str, Any]
CHUNK = 500


def _with_party(cases: QuerySet[Any]) -> QuerySet[Any]:
    leading = Prefetch("parties", Party.objects.current().leading(), to_attr="leading")
    return cases.prefetch_related("parcels", leading).order_by("number")


def _shared_facts(case: Any, agreement: Agreement | None) -> Facts:
    [party] = case.leading
    recorded = agreement if agreement and agreement.is_recorded else None
    return {
        "id": case.number,
        "old_id": case.old_id,
        "name": case.title,
        "state": case.state,
        "address": case.address,
        "parcels": " ".join(map(str, case.parcels.all())),
        "responsible_party": party.name,
        "company": party.organization,
        "mailing_address": party.address,
        "phone": party.phone,
        "email": party.email,
        "document_number": recorded.document_number if recorded else "",
        "recorded_on": recorded.recorded_on if recorded else None,
    }


def key_of(permit: Permit) -> str:
    """What names it in any portal: another may give it another number, but keeps its old id."""
    return permit.old_id or str(permit.number)


def in_acres(area_sf: Decimal | None) -> Decimal | None:
    return area_sf and round(area_sf / SQUARE_FEET_PER_ACRE, 4)


def practice_facts(practices: QuerySet[Any]) -> Iterator[Facts]:
    related = practices.with_dates().select_related(  # type: ignore[attr-defined]
        "sits_on", "under_permit", "under_agreement"
    )
    for practice in _with_party(related).prefetch_related("duties").iterator(CHUNK):
        months = {duty.kind: duty.months for duty in practice.duties.all()}
        yield (
            _shared_facts(practice, practice.under_agreement)
            | {name: getattr(practice, name) for name in PRACTICES_OWN}
            | {
                "drainage_ac": in_acres(practice.drainage_sf),
                "sits_on": str(practice.sits_on or ""),
                "permit": key_of(practice.under_permit) if practice.under_permit else "",
                "report_months": months.get(Duty.Kind.OWNER_INSPECTION),
                "inspection_months": months.get(Duty.Kind.TOWN_INSPECTION),
            }
        )


def permit_facts(permits: QuerySet[Any]) -> Iterator[Facts]:
    recorded = Agreement.objects.filter(state=Agreement.State.RECORDED, amends=None)
    related = _with_party(permits).prefetch_related(
        Prefetch("agreements", recorded, to_attr="recorded"),
        Prefetch("movements__lines", Line.objects.select_related("entry")),
    )
    today = timezone.localdate()
    for permit in related.iterator(CHUNK):
        own = [line for movement in permit.movements.all() for line in movement.lines.all()]
        required = Account(permit, own, today).to_be_held
        yield _shared_facts(permit, next(iter(permit.recorded), None)) | {
            "approved_on": permit.filed_on,
            "issued_on": permit.issued_on,
            "closed_on": permit.closed_on,
            "legal_description": permit.legal_description,
            "conditions": "\n".join(permit.special_conditions),
            "milestones": "\n".join(permit.milestones),
            "needs_agreement": permit.needs_agreement,
            "construction_required": required.construction,
            "maintenance_required": required.maintenance,
        }


@dataclass(frozen=True)
class Share:
    """What one instrument holds, or once held, for one part."""

    instrument: Instrument
    part: Part
    amount: Decimal
    old_id: str
    # For one that has no old id: its permit, its place among the permit's instruments, its part.
    reference: str

    @property
    def facts(self) -> Facts:
        instrument = self.instrument
        return {
            "id": self.old_id or self.reference,
            "permit": key_of(instrument.permit),
            "type": instrument.kind,
            "issuer": instrument.issuer,
            "number": instrument.number,
            "part": self.part.value,
            "amount": self.amount,
            "received_on": instrument.received_on,
            "expires_on": instrument.expires_on,
            "posted_by": instrument.posted_by.full_name,
            "posted_by_address": instrument.posted_by.address,
        }


def shares(permits: QuerySet[Any]) -> Iterator[Share]:
    """Without whatever was struck as entered in error."""
    standing = lines().filter(instrument__permit__in=permits, movement__struck_on=None)
    ordered = standing.select_related("instrument__posted_by").order_by(
        "instrument__permit__number", "instrument", "pk"
    )
    today = timezone.localdate()
    for _, group in groupby(ordered.iterator(CHUNK), lambda line: line.instrument.permit_id):
        own = list(group)
        for place, holding in enumerate(holdings(own, today), 1):
            instrument = holding.instrument
            for part in Part:
                moved = [e.movement for e in own if (e.instrument, e.part) == (instrument, part)]
                if moved:
                    reference = f"{instrument.permit.number}/{place}{part.name[0]}"
                    yield Share(instrument, part, holding.held.of(part), _old_id(moved), reference)


def _old_id(movements: Iterable[Movement]) -> str:
    return next((movement.old_id for movement in movements if movement.old_id), "")


def _table(columns: tuple[str, ...], facts: Callable[[], Iterable[Facts]]) -> Table:
    def rows() -> Iterator[Row]:
        return (tuple(each[name] for name in columns) for each in facts())

    return Table(columns, rows)


PRACTICES_OWN = (
    *("type", "latitude", "longitude", "last_inspected", "next_inspection", "next_report"),
    *("maintained_by", "project", "built_on", "description", "maintenance_plan"),
)
CONTACT = ("company", "mailing_address", "phone", "email")
AGREEMENT = ("document_number", "recorded_on")

PRACTICES = _table(
    (
        *("id", "type", "latitude", "longitude", "last_inspected", "next_inspection"),
        *("name", "state", "address", "drainage_ac", "parcels"),
        *("maintained_by", "responsible_party", "next_report", *CONTACT),
        *("old_id", "project", "sits_on", "built_on", "permit", *AGREEMENT),
        *("report_months", "inspection_months", "description", "maintenance_plan"),
    ),
    lambda: practice_facts(Practice.objects.all()),
)
PERMITS = _table(
    (
        *("id", "old_id", "name", "state", "address", "parcels", "responsible_party", *CONTACT),
        *("approved_on", "issued_on", "closed_on", "needs_agreement", *AGREEMENT),
        *("construction_required", "maintenance_required"),
        *("legal_description", "conditions", "milestones"),
    ),
    lambda: permit_facts(Permit.objects.all()),
)
GUARANTEES = _table(
    (
        *("id", "permit", "type", "issuer", "number", "part", "amount"),
        *("received_on", "expires_on", "posted_by", "posted_by_address"),
    ),
    lambda: (share.facts for share in shares(Permit.objects.all()) if share.amount),
)
