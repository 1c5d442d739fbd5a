"""Going to court, and what a court orders (§ 266-14E, G, H and J). No appeal stays a court."""

from collections.abc import Sequence
from datetime import date

from casework.acts import Act, official_act
from casework.documents.models import Document, Upload
from casework.people.models import Role
from casework.refusals import Refused
from enforcement.orders import issuing
from enforcement.orders.models import BINDING, OF_A_COURT, Kind, Order
from enforcement.violations import opening
from enforcement.violations.models import Violation

KEEPERS = {Role.DIRECTOR, Role.CLERK}


def stands(violation: Violation) -> bool:
    return violation.state != Violation.State.DISMISSED


@official_act(by=Role.DIRECTOR, when=stands)
def refer(violation: Violation, act: Act, *, referred_on: date, terms: str) -> None:
    """It is a request for counsel and binds nobody, so it is for staff alone."""
    issuing.refuse_if_held(violation, Kind.REFERRAL)
    act.true_date(referred_on, "referred_on", not_before=violation.filed_on)
    if not violation.cited_on:
        section = violation.law.sections.violation_notice
        act.warn(f"No notice of violation has been mailed ({section}). Say so to the attorney.")
    order = violation.orders.create(kind=Kind.REFERRAL, issued_on=referred_on, terms=terms)
    text = f"Referred to the {violation.law.enforcement.attorney_title} ({order.section}). {terms}"
    act.record(Kind.REFERRAL.code, text, on=referred_on, staff_only=True)


@official_act(by=KEEPERS, when=stands)
def record_court_order(
    violation: Violation,
    act: Act,
    *,
    kind: Kind,
    issued_on: date,
    court: str,
    docket: str = "",
    terms: str,
    uploads: Sequence[Upload] = (),
) -> None:
    """It needs no referral or prosecution first. The court serves it, so there is no letter."""
    if kind not in OF_A_COURT:
        raise Refused("Choose a cease-and-desist order or an injunction.", "kind")
    act.true_date(issued_on, "issued_on", not_before=violation.began_on)
    if violation.orders.standing(kind).filter(issued_on=issued_on).exists():
        act.warn("One of that kind and date is already on file. This may be a second entry.")
    order = violation.orders.create(
        kind=kind, issued_on=issued_on, court=court, docket=docket, terms=terms
    )
    opening.make_known(violation, act)
    order.documents.set(filed := act.file(uploads, Document.Purpose.EVIDENCE, dated=issued_on))
    text = f"{order.title} by {court} ({order.section})"
    documents = [document.fingerprint() for document in filed]
    act.record(kind.code, f"{text}. {terms}", on=issued_on, docket=docket, documents=documents)
    issuing.carry_over(order, act, text)
    act.email_parties(f"{order.title} recorded", f"{text}.\n\n{terms}")


@official_act(by=KEEPERS, when=lambda violation: violation.orders.in_force().exists())
def record_lifting(
    violation: Violation,
    act: Act,
    *,
    order: Order,
    ended_on: date,
    reason: str,
    uploads: Sequence[Upload] = (),
) -> None:
    """A court can end its own order, or the Town's (§ 266-14G)."""
    order = issuing.afresh(violation, order, *BINDING)
    act.true_date(ended_on, "ended_on", not_before=order.issued_on)
    order.documents.add(*act.file(uploads, Document.Purpose.EVIDENCE, dated=ended_on))
    issuing.end(order, act, Order.Ending.BY_COURT, reason, ended_on)
    issuing.announce_end(order, act, officer=None)
