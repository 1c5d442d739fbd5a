"""Where the recovery of each cost stands, on the page of its case."""

from typing import Any

from django.utils import timezone

from casework.cases.views import CaseView, Panel
from casework.costs.models import Work
from casework.ledger.models import LedgerEntry
from enforcement.recovery import letters, timing
from enforcement.recovery.balance import owed_on, to_invoice
from enforcement.recovery.models import SpecialCharge
from enforcement.recovery.steps import next_steps

Kind = LedgerEntry.Kind


def _standing(work: Work, page: CaseView) -> dict[str, Any]:
    today, invoices = timezone.localdate(), list(work.invoices.all())
    invoice = next((invoice for invoice in invoices if not invoice.canceled_on), None)
    steps = next_steps(work, today) if page.as_staff else []
    sums = {
        "Drawn from the guarantee": work.drawn,
        "Paid": work.paid,
        "Forgiven": work.entered_as(Kind.CREDIT),
        "On the tax roll": work.entered_as(Kind.TAX_ROLL),
    }
    facts = {
        "work": work,
        "sums": [(label, amount) for label, amount in sums.items() if amount],
        "on_roll": sums["On the tax roll"],
        "invoices": invoices,
        "invoice": invoice,
        "steps": steps,
        "charges": SpecialCharge.objects.filter(invoice__work=work).in_full(),
    }
    if invoice:
        owed = owed_on(invoice)
        late = timing.lateness(work, invoice.entry.date) if steps and owed.chargeable else ""
        return facts | {"owed": owed, "rows": letters.with_owners(owed.parcels), "late": late}
    if steps and work.unclaimed and work.is_recoverable:
        facts |= {
            "last_day": timing.last_day_to_invoice(work),
            "late": timing.lateness(work, today),
        }
        if page.case.parcels.exists():
            asked = to_invoice(work)
            facts |= {"owed": asked, "rows": letters.with_owners(asked.parcels)}
    return facts


def _facts(page: CaseView) -> list[dict[str, Any]] | None:
    works = page.case.works.prefetch_related("items")
    return [_standing(w, page) for w in works if not w.struck_on or w.invoices.exists()] or None


PANEL = Panel(
    "recovery",
    "Recovery of costs",
    "recovery/section.html",
    _facts,
    "recovery/alert.html",
    about=("works",),
)
