"""The agreement of an imported permit, recorded before the portal. Nobody gets a letter."""

from datetime import date

from casework.acts import Act
from casework.cases.models import CaseLink
from casework.refusals import Refused
from permits.agreements import opening
from permits.construction.models import Permit


def enter_for_permit(permit: Permit, act: Act, *, document_number: str, recorded_on: date) -> None:
    """Its practices may have brought it in first."""
    if standing := opening.standing_for(permit):
        raise Refused(f"Enter the recording on agreement {standing.number}.", "document_number")
    permit.needs_agreement = True
    known = opening.recorded_as(document_number)
    if known is None:
        opening.enter_recorded(
            act, (), document_number=document_number, recorded_on=recorded_on, under_permit=permit
        )
        return
    if known.under_permit:
        raise Refused(
            f"That document is the agreement of permit {known.under_permit.number}. An agreement "
            "belongs to one permit, though it can cover the practices of several.",
            "document_number",
        )
    with act.also(known) as (agreement, own):
        agreement.under_permit = permit
        agreement.links_out.create(relation=CaseLink.Relation.AGREEMENT, target=permit)
        own.record("agreement.covers", f"It is the agreement of permit {permit.number}.")
