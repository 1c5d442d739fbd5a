"""What comes next in recovering a discharge's costs, for its page and for the dashboard."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from django.urls import reverse

from casework.cases.chores import Chore, Desk
from casework.costs.models import Work
from casework.deadlines.models import Deadline
from casework.land.owners import owner_of
from casework.people.models import Role
from enforcement.recovery import timing
from enforcement.recovery.steps import SOON
from idde.assessments import billing, doubts, levying
from idde.assessments.models import TO_NOTIFY, Assessment, Bill, Reckoning
from idde.assessments.reckoning import unbilled, unnoticed
from idde.discharges.models import Discharge
from standards.wording import dollars, long_date


@dataclass(frozen=True)
class Step:
    """With no `by`, the dashboard does not ask for it: it is a wait, or is asked for already."""

    text: str
    by: Role | None = None
    url: str = ""
    deadline: Deadline | None = None
    last_day: date | None = None

    def is_urgent(self, today: date) -> bool:
        last_day = self.deadline.due_on if self.deadline else self.last_day
        return last_day is not None and last_day - today <= SOON


def _page(slug: str, discharge: Discharge) -> str:
    return reverse(f"assessment-{slug}", args=[discharge.uuid])


def next_steps(discharge: Discharge, today: date) -> list[Step]:
    bills = discharge.bills
    undecided, unmailed = list(bills.undecided()), list(bills.unmailed())
    unpaid = [bill for bill in bills.unpaid() if bill not in undecided + unmailed]
    return [
        *(_deciding(discharge, bill, today) for bill in undecided),
        *_billing(discharge),
        *(_mailing(discharge, bill) for bill in unmailed),
        *(_collecting(discharge, bill, today) for bill in unpaid),
        *_county(discharge, today),
    ]


def _deciding(discharge: Discharge, bill: Bill, today: date) -> Step:
    text = f"Withdraw cost notice {bill.number}, or keep it: the notice of violation is set aside"
    is_lien = bill.assessments.in_force().exists()
    return Step(text, Role.DIRECTOR, _page("keep", discharge), last_day=today if is_lien else None)


def _mailing(discharge: Discharge, bill: Bill) -> Step:
    if not bill.decision_id:
        return Step(f"{bill.title} is signed, and waits for the clerk to mail it")
    if doubts.sales(bill):
        text = f"Land was sold since {bill.number} was signed: withdraw it, and send anew"
        return Step(text, Role.DIRECTOR, _page("withdraw", discharge), bill.duty)
    text = f"Mail cost notice {bill.number}, and record it"
    return Step(text, Role.CLERK, f"{discharge.get_absolute_url()}#letters", bill.duty)


def _billing(discharge: Discharge) -> Iterator[Step]:
    owed = list(unnoticed(discharge))
    for reckoning in owed:
        yield _notifying(discharge, reckoning)
    if owed or discharge.abatements.under_way().exists():
        return
    waived = Reckoning.objects.exclude(waived_because="")
    works = unbilled(discharge.works.all()).exclude(reckonings__in=waived)
    if not (total := sum(work.total for work in works)):
        return
    if discharge.bills.standing().cost_notices().exists():
        text = f"Send a cost notice for {dollars(total)} more"
        yield Step(text, Role.DIRECTOR, _page("notice", discharge))
    elif not discharge.is_open and billing.can_invoice(discharge):
        text = f"Send an invoice for {dollars(total)} of expenses"
        yield Step(text, Role.DIRECTOR, _page("invoice", discharge))


def _notifying(discharge: Discharge, reckoning: Reckoning) -> Step:
    deadline = reckoning.deadline
    if not reckoning.works.standing().exists():
        text = "Record what the abatement cost"
        return Step(text, Role.CLERK, _page("costs", discharge), deadline)
    parcels = discharge.parcels.in_force()
    if parcels and not any(map(owner_of, parcels)):
        text = f"Enter the owner of record of parcel {parcels[0]}, for the cost notice"
        return Step(text, Role.CLERK, reverse("record_owner", args=[parcels[0].pk]), deadline)
    return Step("Send the cost notice", Role.DIRECTOR, _page("notice", discharge), deadline)


def _collecting(discharge: Discharge, bill: Bill, today: date) -> Step:
    owed, law = dollars(bill.owed), discharge.law
    if hold := bill.hold:
        return Step(hold.removesuffix("."))
    if levying.unrecorded_receipt(bill) and bill.decision:
        text = f"Record the day on which {bill.number} was received"
        return Step(text, Role.CLERK, _page("receipt", discharge))
    if today <= bill.deadline.due_on:
        return Step(f"{bill.full_name} is to pay {owed} by {long_date(bill.deadline.due_on)}")
    if not bill.decision:
        attorney = law.enforcement.attorney_title
        return Step(f"{owed} of expenses is overdue. It is no lien; the {attorney} can collect it")
    text = f"Take the special assessment of {owed} to the {law.discharge.board}, and record it"
    return Step(text, Role.CLERK, _page("levy", discharge), last_day=_roll_closes(today))


def _roll_closes(today: date) -> date:
    return timing.roll_closes(timing.open_roll(today))


def _county(discharge: Discharge, today: date) -> Iterator[Step]:
    liens = Assessment.objects.on(discharge)
    if liens.to_recall().exists():
        text = "Ask the county to take a special assessment off the tax roll"
        yield Step(text, Role.CLERK, _page("county", discharge), last_day=today)
    if liens.to_revise().exists():
        text = "Give the county the new amount of a special assessment"
        yield Step(text, Role.CLERK, _page("county", discharge), last_day=today)
    if liens.to_send().exists():
        closes = _roll_closes(today)
        text = f"Send the special assessment to the county by {long_date(closes)}"
        yield Step(text, Role.CLERK, reverse("assessments"), last_day=closes)


def chores(desk: Desk) -> Iterator[Chore]:
    if not desk.powers & {Role.CLERK, Role.DIRECTOR}:
        return
    bills = Bill.objects.order_by()
    in_hand = {duty.case_id for duty in desk.duties(TO_NOTIFY)}
    for rows in (
        unbilled(Work.objects.filter(case__kind="discharge")).values_list("case", flat=True),
        bills.cost_notices().unpaid().values_list("discharge", flat=True),
        (bills.unmailed() | bills.undecided()).values_list("discharge", flat=True),
        Assessment.objects.for_the_county().values_list("bill__discharge", flat=True),
    ):
        in_hand.update(rows)
    for discharge in Discharge.objects.filter(pk__in=in_hand).order_by("pk"):
        for step in next_steps(discharge, desk.today):
            if step.by in desk.powers:
                urgent = step.is_urgent(desk.today)
                yield Chore(discharge, step.text, step.url, step.deadline, urgent)
