"""The written notification without which no permit is suspended or revoked (§ 266-9D)."""

from datetime import date

from django.db.models import Q

from casework.notices.models import Delivery
from casework.refusals import Refused
from enforcement.orders.issuing import permit_of
from enforcement.orders.models import Kind
from enforcement.violations.models import Violation
from standards.wording import long_date


def served_on(violation: Violation, today: date) -> date:
    """The day on which the holder was served with it. Refuses, and says why, if they were not."""
    permit, party = permit_of(violation), violation.addressee
    assert permit
    if (holder := permit.addressee).full_name.casefold() != party.full_name.casefold():
        raise Refused(
            f"The permit is held by {holder.full_name}, but this violation names "
            f"{party.full_name}. Correct the responsible party, so that the holder has notice."
        )
    intent = violation.orders.standing(Kind.INTENT).filter(issued_on__gte=party.since).first()
    if intent and intent.not_before and today < intent.not_before:
        # The Town keeps to the time that it gave, whatever an earlier letter allowed.
        raise Refused(
            f"The notice of intent says that nothing happens before {long_date(intent.not_before)}."
        )
    # A letter's first delivery is to its addressee, and the rest are copies.
    to_party = intent.letter.deliveries.first() if intent and intent.letter else None
    if day := (to_party and to_party.served_on) or _by_notice_of_violation(violation):
        return day
    if intent:
        raise Refused("The notice of intent counts only once its mailing is recorded.")
    raise Refused(
        f"Written notice must come first ({violation.law.sections.conditions}). No notice of "
        "violation that names this step has been mailed, or it came back undelivered. Give notice "
        "of intent to suspend or revoke."
    )


def _by_notice_of_violation(violation: Violation) -> date | None:
    section = violation.law.sections.revocation
    mailed = violation.citations.mailed().filter(signed_on__gte=violation.addressee.since)
    letters = [
        citation.letter_id
        for citation in mailed
        if any(step["section"] == section for step in citation.further_actions)
    ]
    attempts = Delivery.objects.filter(Q(notice__in=letters) | Q(repeats__notice__in=letters))
    on_paper = attempts.exclude(method__in=Delivery.ELECTRONIC)
    served = on_paper.filter(returned_on=None).exclude(served_on=None).order_by("served_on").first()
    return served.served_on if served else None
