"""What comes next for a piece of work: the guarantee, then an invoice, then the tax roll."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Q
from django.urls import reverse

from casework.cases.chores import Chore, Desk
from casework.cases.models import Case
from casework.costs.models import Work
from casework.costs.stays import stay_on
from casework.decisions.models import Decision, Stay
from casework.people.models import Role
from enforcement.recovery import roll, timing
from enforcement.recovery.actions.charging import is_unmailed
from enforcement.recovery.balance import owed_on
from enforcement.recovery.models import Invoice, SpecialCharge
from permits.guarantees.account import can_cover, permits_securing
from standards.wording import dollars, long_date

# The kinds of case whose costs are recovered under Article I.
KINDS = ("permit", "practice", "violation")
# A step is urgent this close to its last day.
SOON = timedelta(days=14)


@dataclass(frozen=True)
class Step:
    """With no `by`, the Town can only wait. `last_day` is for reaching the year's tax roll."""

    text: str
    by: Role | None = None
    url: str = ""
    last_day: date | None = None


def roll_url(year: int) -> str:
    return f"{reverse('tax_roll')}?year={year}"


def _page(slug: str, case: Case) -> str:
    return reverse(slug, args=[case.uuid])


def next_steps(work: Work, today: date) -> list[Step]:
    """None are left once the cost is recovered, or a board has reversed its invoice."""
    latest, steps = work.invoices.last(), []
    invoice = latest if latest and not latest.canceled_on else None
    if SpecialCharge.objects.to_correct().filter(invoice__work=work).exists():
        page = _page("recovery-county-told", work.case)
        steps.append(Step("Tell the county of a canceled special charge", Role.CLERK, page))
    if not work.is_recoverable:
        page = _page("recovery-cancel-invoice", work.case)
        cancel = Step("Cancel the invoice: the violation was dismissed", Role.DIRECTOR, page)
        return [*steps, cancel] if invoice else steps
    if invoice:
        own = [*_collecting(invoice, today), *_exporting(invoice)]
    elif latest and latest.decision.on_appeal == Decision.OnAppeal.REVERSED:
        own = []
    else:
        own = [_claiming(work, today)] if work.unclaimed else []
    if own and (stay := stay_on(work, invoice.decision if invoice else None)):
        return [*steps, Step(f"{stay} holds back the recovery of this cost")]
    return steps + own


def _claiming(work: Work, today: date) -> Step:
    last_day = timing.last_day_to_invoice(work)
    if not (covered := can_cover(work)):
        text = f"Send an invoice for {dollars(work.unclaimed)}"
        return Step(text, Role.DIRECTOR, _page("recovery-invoice", work.case), last_day)
    permit = permits_securing(work).earliest("pk")
    notices = list(permit.default_notices.standing())
    served = [notice.cure_by or date.min for notice in notices if notice.served_on]
    if (
        stay := Stay.objects.on(permit)
        .in_force()
        .filter(decision__code="guarantee.default")
        .first()
    ):
        return Step(f"{stay} holds back a draw on the guarantee")
    if served and min(served) < today:
        text = f"Draw {dollars(covered)} from the guarantee"
        return Step(text, Role.DIRECTOR, _page("guarantee-draw", permit), last_day)
    if served:
        return Step(f"The guarantee can be drawn on after {long_date(min(served))}")
    if notices:
        text = "Mail the notice of intent to draw on the guarantee"
        return Step(text, Role.CLERK, f"{permit.get_absolute_url()}#letters", last_day)
    text = f"Give notice of intent to draw {dollars(covered)} from the guarantee"
    return Step(text, Role.DIRECTOR, _page("guarantee-notice", permit), last_day)


def _collecting(invoice: Invoice, today: date) -> Iterator[Step]:
    work, owed = invoice.work, owed_on(invoice)
    if work.unclaimed:
        text = (
            f"A draw was struck, so {dollars(work.unclaimed)} is on no invoice: draw it again, or "
            "cancel the invoice and send a new one"
        )
        yield Step(text, Role.DIRECTOR, _page("recovery-cancel-invoice", work.case))
    if not owed.total:
        return
    if is_unmailed(invoice):
        letters = f"{work.case.get_absolute_url()}#letters"
        yield Step(f"Mail invoice {invoice.number}", Role.CLERK, letters)
    elif not invoice.is_past_due:
        yield Step(f"{dollars(owed.total)} is due by {long_date(invoice.deadline.due_on)}")
    elif owed.chargeable:
        text = f"Put {dollars(owed.chargeable)} on the tax roll"
        closes = timing.roll_closes(timing.open_roll(today))
        yield Step(text, Role.CLERK, _page("recovery-roll", work.case), closes)
    else:
        attorney = work.case.law.enforcement.attorney_title
        yield Step(
            f"{dollars(owed.legal)} of legal costs is overdue and cannot go on the tax roll. The "
            f"{attorney} can collect it, or the invoice can be reduced"
        )


def _exporting(invoice: Invoice) -> Iterator[Step]:
    charges = invoice.charges.all()
    if charges.misnumbered().exists():
        page = _page("recovery-move-charges", invoice.work.case)
        yield Step("Move special charges to the new parcel numbers", Role.CLERK, page)
    for year in sorted({c.year for c in charges.unexported() if not roll.why_held(c)}):
        text = f"Export the {year} tax roll for the county"
        yield Step(text, Role.CLERK, roll_url(year), timing.roll_closes(year))
    unsent = charges.standing().filter(batch__isnull=False, batch__downloaded_at=None)
    for year in sorted({charge.year for charge in unsent}):
        text = f"Download the {year} tax roll's batch for the county"
        yield Step(text, Role.CLERK, roll_url(year), timing.roll_closes(year))


def chores(desk: Desk) -> Iterator[Chore]:
    if not desk.powers & {Role.CLERK, Role.DIRECTOR}:
        return
    charges = SpecialCharge.objects.all()
    unsent = charges.standing().filter(Q(batch=None) | Q(batch__downloaded_at=None))
    in_hand = set((unsent | charges.to_correct()).values_list("invoice__work", flat=True))
    baseless = Invoice.objects.standing().exclude(work__in=Work.objects.recoverable())
    in_hand.update(baseless.values_list("work", flat=True))
    works = Work.objects.filter(case__kind__in=KINDS)
    for work in works.select_related("case").with_sums():
        if work.pk not in in_hand and (work.struck_on or not work.unrecovered):
            continue
        for step in (step for step in next_steps(work, desk.today) if step.by in desk.powers):
            left = step.last_day - desk.today if step.last_day else None
            soon = left is not None and timedelta() <= left <= SOON
            by = f", by {long_date(step.last_day)}" if soon and step.last_day else ""
            yield Chore(work.case, step.text + by, step.url, urgent=soon)
