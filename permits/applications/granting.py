"""What an approval grants, whether the Director gave it or the law did."""

from casework.acts import Act
from casework.decisions.models import Decision
from permits.applications import checklist
from permits.applications.models import Application, Ruling
from permits.construction.actions.issuing import open_permit
from permits.construction.models import Permit


def grant(
    application: Application, act: Act, approval: Decision, ruling: Ruling | None = None
) -> Permit:
    submittal = ruling.submittal if ruling else application.submittal
    parts = {item.part for item in checklist.table_items(submittal)}
    return open_permit(
        act,
        approval,
        legal_description=submittal.legal_description,
        practices=submittal.practices.all(),
        needs_agreement="maintenance_agreement" in parts,
        fee_in_lieu=ruling.fee_in_lieu if ruling else None,
        **ruling.terms() if ruling else {},
    )
