"""Municipal citations, which are written and served outside the portal."""

from collections.abc import Sequence
from datetime import date

from casework.acts import Act, official_act
from casework.documents.models import Document, Upload
from casework.people.models import STAFF
from casework.refusals import Refused
from idde.access.actions import reinstating
from idde.discharges.models import Discharge
from idde.remedies import grounds
from idde.remedies.models import Forgone, MunicipalCitation


@official_act(by=STAFF, when=grounds.has_violator)
def record_citation(
    discharge: Discharge,
    act: Act,
    *,
    number: str,
    issued_on: date,
    issued_by: str,
    section: str,
    court_on: date | None = None,
    uploads: Sequence[Upload] = (),
) -> None:
    act.true_date(issued_on, "issued_on", not_before=discharge.filed_on)
    if court_on and court_on < issued_on:
        raise Refused("The court date cannot be before the citation was issued.", "court_on")
    if MunicipalCitation.objects.standing().filter(number__iexact=number).exists():
        raise Refused("A citation with that number is already recorded.", "number")
    grounds.warn_if_forgone(discharge, act, Forgone.FINE)
    citation = discharge.municipal_citations.create(
        number=number, issued_on=issued_on, issued_by=issued_by, section=section, court_on=court_on
    )
    citation.documents.set(act.file(uploads, Document.Purpose.EVIDENCE, dated=issued_on))
    reinstating.follow_up(discharge, issued_on)
    act.record("remedy.cited", f"{citation} was issued by {issued_by} ({section}).", on=issued_on)


@official_act(by=STAFF, when=lambda case: case.municipal_citations.undecided().exists())
def record_disposition(
    discharge: Discharge, act: Act, *, citation: MunicipalCitation, on: date, disposition: str
) -> None:
    undecided = discharge.municipal_citations.undecided().filter(pk=citation.pk)
    act.true_date(on, "on", not_before=citation.issued_on)
    if not undecided.update(disposed_on=on, disposition=disposition):
        raise Refused("That citation has been dealt with meanwhile.", "citation")
    act.record("remedy.disposed", f"{citation} was disposed of. {disposition}", on=on)
