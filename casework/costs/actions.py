from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from casework.acts import Act, official_act
from casework.cases.models import Case
from casework.costs.models import CostItem, Work
from casework.documents.models import Document, Upload
from casework.people.models import Role
from casework.refusals import Refused
from standards.money import to_cents


@dataclass(frozen=True)
class Cost:
    kind: CostItem.Kind
    description: str
    amount: Decimal


def account_for(
    act: Act,
    section: str,
    *,
    description: str,
    finished_on: date,
    costs: Sequence[Cost],
    uploads: Sequence[Upload] = (),
    not_before: date | None = None,
) -> Work:
    """Put the Town's work and each of its costs on the case."""
    on = act.true_date(finished_on, "finished_on", not_before=not_before or act.case.filed_on)
    if not costs or any(to_cents(cost.amount) <= 0 for cost in costs):
        raise Refused("List each cost, with an amount of more than $0.00.")
    work = act.case.works.create(section=section, description=description, finished_on=on)
    for cost in costs:
        cents = to_cents(cost.amount)
        work.items.create(kind=cost.kind, description=cost.description, amount_cents=cents)
    work.documents.set(act.file(uploads, Document.Purpose.EVIDENCE, dated=on))
    body = act.case.law.town.body
    items = [str(item) for item in work.items.all()]
    act.record("work.done", f"Work done by the {body} ({section}): {work}.", on=on, items=items)
    return work


@official_act(by=Role.DIRECTOR, when=lambda case: case.works.standing().exists())
def strike_work(case: Case, act: Act, *, work: Work, reason: str) -> None:
    """Set aside an accounting that is wrong. It stays in the file, marked."""
    if work.invoiced:
        how = "Cancel the invoice first, or withdraw the cost notice."
        raise Refused(f"That work has been billed. {how}", "work")
    if work.recovered:
        raise Refused("Money was already taken for that work. Reverse that entry first.", "work")
    if not case.works.standing().filter(pk=work.pk).update(struck_on=act.today):
        raise Refused("That work has already been struck.", "work")
    act.record("work.struck", f"Struck as entered in error: {work}. {reason}")
