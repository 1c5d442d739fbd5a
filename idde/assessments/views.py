"""The acts on a discharge's costs, their panel, and the draft of the board's resolution."""

from io import BytesIO
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.utils import timezone

from casework.cases import menu
from casework.cases.act_view import ActView
from casework.cases.views import CaseView, Panel
from casework.documents.responses import private_file
from casework.notices import pdf
from casework.town.models import Town
from enforcement.recovery.letters import with_owners
from idde.assessments import billing, doubts, forms, levying, liens, protests, reckoning
from idde.assessments.models import Bill
from idde.assessments.steps import next_steps


class RecordCosts(ActView):
    act, form_class = reckoning.record_costs, forms.CostsForm
    slug, title, group = "assessment-costs", "Record costs and expenses", menu.COSTS
    button, done = "Record the costs", "The costs are recorded."


class SendNotice(ActView):
    act, form_class, previews = billing.send_notice, forms.NoticeForm, True
    slug, title, group = "assessment-notice", "Send the owner a cost notice", menu.COSTS
    button, done = "Sign the notice", "The cost notice is signed. It counts once it is mailed."
    about = ("works",)


class SendInvoice(ActView):
    act, form_class, previews = billing.send_invoice, forms.InvoiceForm, True
    slug, title, group = "assessment-invoice", "Invoice the violator for expenses", menu.COSTS
    button, done = "Sign the invoice", "The invoice is signed, and ready to mail."
    about = ("works",)


class Waive(ActView):
    act, form_class = reckoning.waive, forms.WaiverForm
    slug, title, group = "assessment-waive", "Charge nothing for an abatement", menu.COSTS
    button, done = "Charge nothing", "No cost notice is due for that abatement."
    about = ("abatements",)


class Keep(ActView):
    act, form_class, previews = billing.keep_in_force, forms.KeepingForm, True
    slug, title, group = "assessment-keep", "Keep a cost notice in force", menu.COSTS
    button, done = "Keep it", "The cost notice stands."
    about = ("bills",)


class RecordReceipt(ActView):
    act, form_class, previews = protests.record_receipt, forms.ReceiptForm, True
    slug, title, group = "assessment-receipt", "Record receipt of a cost notice", menu.COSTS
    button, done = "Record it", "It is recorded, and the time to protest is counted again."
    about = ("bills",)


class Levy(ActView):
    act, form_class, previews = levying.levy, forms.LevyForm, True
    slug, title, group = "assessment-levy", "Record a special assessment", menu.COSTS
    button, done = "Record the assessment", "The special assessment is a lien on the property."
    about = ("bills",)


class CountyTold(ActView):
    act, form_class = liens.record_county_told, forms.CountyForm
    slug, title, group = "assessment-county", "Record that the county was told", menu.COSTS
    button, done = "Record it", "It is recorded."
    about = ("bills",)


class Satisfy(ActView):
    act, form_class, previews = liens.satisfy, forms.SatisfactionForm, True
    slug, title, group = "assessment-satisfy", "Record that a lien is paid", menu.COSTS
    button, done = "Release the lien", "The lien is released."
    about = ("bills",)


class PayPart(ActView):
    act, form_class = liens.pay_part, forms.PartPaymentForm
    slug, title, group = "assessment-part", "Record a partial payment of a lien", menu.COSTS
    button, done = "Record the payment", "The payment is recorded."
    about = ("bills",)


class Withdraw(ActView):
    act, form_class, previews = billing.withdraw, forms.WithdrawalForm, True
    slug, title, group = "assessment-withdraw", "Withdraw a cost notice or invoice", menu.CORRECT
    button, done = "Withdraw it", "It is withdrawn."
    about = ("bills",)


class Rescind(ActView):
    act, form_class, previews = levying.rescind, forms.RescissionForm, True
    slug, title, group = "assessment-rescind", "Rescind a special assessment", menu.CORRECT
    button, done = "Rescind it", "It is rescinded, and the amount is owed on the notice again."
    about = ("bills",)


class StrikeCountyTold(ActView):
    act, form_class = liens.strike_county_told, forms.StrikeCountyForm
    slug, title, group = "assessment-strike-county", "Strike the report to the county", menu.CORRECT
    button, done = "Strike it", "The entry is struck."
    about = ("bills",)


class Reinstate(ActView):
    act, form_class, previews = liens.reinstate, forms.ReinstatementForm, True
    slug, title, group = "assessment-reinstate", "Reinstate a lien released in error", menu.CORRECT
    button, done = "Reinstate it", "The lien is in force again."
    about = ("bills",)


ACT_PAGES: list[type[ActView]] = [
    RecordCosts,
    SendNotice,
    SendInvoice,
    Waive,
    Keep,
    RecordReceipt,
    Levy,
    CountyTold,
    Satisfy,
    PayPart,
    Withdraw,
    Rescind,
    StrikeCountyTold,
    Reinstate,
]


class DraftResolution(CaseView):
    """Made afresh each time, so that it names today's owners and what is unpaid today."""

    def check(self) -> None:
        if not self.as_staff:
            raise PermissionDenied

    def get(self, request: HttpRequest, pk: int) -> HttpResponseBase:
        bill, today = get_object_or_404(Bill, discharge=self.case.pk, pk=pk), timezone.localdate()
        if why := levying.why_not_ready(bill, today):
            messages.warning(request, f"{bill.title} cannot be assessed now. {why}")
            return redirect(self.case)
        context = {
            "case": self.case,
            "law": self.case.law,
            "town": Town.get(),
            "today": today,
            "bill": bill,
            "rows": with_owners(levying.shares(bill)),
            "cautions": doubts.cautions(bill),
        }
        html = render_to_string("assessments/resolution.html", context)
        if content := pdf.render(f"Draft resolution, {bill.number}", html):
            name = f"{bill.number}-resolution.pdf"
            return private_file(BytesIO(content), name, "application/pdf", download=False)
        return self.render("assessments/resolution_page.html", html=html)


def _facts(page: CaseView) -> dict[str, Any] | None:
    discharge, today = page.case, timezone.localdate()
    works = discharge.works.prefetch_related("items", "documents__upload")
    reckonings = reckoning.reckonings(discharge)
    if not (works or (page.as_staff and reckonings)):
        return None
    bills = discharge.bills.select_related("decision__appeal_deadline", "pay_by", "letter")
    bills = bills.prefetch_related("assessments__parcel", "assessments__entry", "bases")
    if not page.as_staff:
        bills = bills.exclude(mailed_on=None)
    ready = levying.ready(discharge) if page.as_staff else ()
    return {
        "works": works,
        "waived": [each for each in reckonings if each.waived_because],
        "bills": bills,
        "liens": liens.in_force(discharge),
        "steps": next_steps(discharge, today) if page.as_staff else (),
        "ready": [(bill, doubts.cautions(bill)) for bill in ready],
    }


PANEL = Panel(
    "costs",
    "Costs",
    "assessments/section.html",
    _facts,
    "assessments/alert.html",
    about=("works", "abatements"),
)
