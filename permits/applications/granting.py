"""What an approval grants, whether the Director gave it or the law did."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from casework.acts import Act
from casework.decisions.models import Decision
from permits.applications import checklist
from permits.applications.models import Application, Ruling, Submittal
from permits.construction.actions.issuing import open_permit, void_permit
from permits.construction.models import Permit


@dataclass(frozen=True)
class Effect:
    """What approving one kind of case does to a permit, and how that is undone.

    A `cause` finishes the sentence “Voided by”.
    """

    grant: Callable[[Any, Act, Decision, Ruling | None], Permit]
    revoke: Callable[[Any, Act, Decision, str], None]


def needs_agreement(submittal: Submittal) -> bool:
    return any(item.part == "maintenance_agreement" for item in checklist.table_items(submittal))


def _open(application: Application, act: Act, approval: Decision, ruling: Ruling | None) -> Permit:
    submittal = ruling.submittal if ruling else application.submittal
    return open_permit(
        act,
        approval,
        legal_description=submittal.legal_description,
        practices=submittal.practices.all(),
        needs_agreement=needs_agreement(submittal),
        fee_in_lieu=ruling.fee_in_lieu if ruling else None,
        **ruling.terms() if ruling else {},
    )


def _void(application: Application, act: Act, approval: Decision, cause: str) -> None:
    void_permit(approval.permit, act, cause)


# By kind of case. Modifications register their own in `AppConfig.ready()`.
EFFECTS = {"application": Effect(_open, _void)}


def grant(
    application: Application, act: Act, approval: Decision, ruling: Ruling | None = None
) -> Permit:
    return EFFECTS[application.kind].grant(application, act, approval, ruling)


def revoke(application: Application, act: Act, approval: Decision, cause: str) -> None:
    EFFECTS[application.kind].revoke(application, act, approval, cause)
