"""What a reversal does to the decisions that permits and practices share.

Each returns False where the Town has already spent or drawn money on the decision, which only
the Director can put right.
"""

from collections.abc import Iterable

from casework.acts import Act
from casework.cases.models import Case
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision, Verdict
from casework.inspections.actions.visits import FAILED
from casework.inspections.models import Correction
from casework.inspections.scope import scope_of
from permits.construction.models import Permit


def on_failed_inspection(case: Case, act: Act, decision: Decision, verdict: Verdict) -> bool:
    required = Correction.objects.of(case).filter(inspection__notice__decision=decision)
    return _drop(case, act, decision, verdict, required.outstanding())


def on_work_order(case: Case, act: Act, decision: Decision, verdict: Verdict) -> bool:
    """An order quotes its changes. The same words required later are another decision's."""
    ordered = Correction.objects.of(case).filter(
        text__in=[reason["text"] for reason in decision.reasons],
        inspection__inspected_on__lt=decision.decided_on,
    )
    return _drop(case, act, decision, verdict, ordered.outstanding())


def _drop(
    case: Case, act: Act, decision: Decision, verdict: Verdict, changes: Iterable[Correction]
) -> bool:
    if verdict.outcome != Decision.OnAppeal.REVERSED:
        return False
    for change in changes:
        change.resolve(verdict.filed_on, "Reversed on appeal", Deadline.Status.VOID)
        summary = f"No longer required, by the decision in {verdict.appeal.number}: {change}"
        act.record("correction.reversed", summary, on=verdict.filed_on)
    scope_of(case).follow(act)
    return not case.works.filter(struck_on=None, finished_on__gte=decision.decided_on).exists()


def on_notice_to_draw(permit: Permit, act: Act, decision: Decision, verdict: Verdict) -> bool:
    if verdict.outcome != Decision.OnAppeal.REVERSED:
        return False
    notice = permit.default_notices.filter(letter__decision=decision, withdrawn_on=None)
    if notice.update(withdrawn_on=verdict.filed_on):
        summary = f"The notice of intent to draw is withdrawn: {verdict.appeal.number} reversed it."
        act.record("guarantee.default_withdrawn", summary, on=verdict.filed_on)
    draws = permit.decisions.filter(code="guarantee.drawn", voided_on=None, pk__gt=decision.pk)
    return not draws.exists()


HANDLERS = {
    FAILED: on_failed_inspection,
    "work.ordered": on_work_order,
    "guarantee.default": on_notice_to_draw,
}
