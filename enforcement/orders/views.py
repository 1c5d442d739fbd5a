from io import BytesIO
from typing import Any, ClassVar

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.utils import timezone

from casework.cases import menu
from casework.cases.act_view import ActView
from casework.cases.views import CaseView, Panel
from casework.documents.responses import private_file
from casework.forms import CaseForm
from casework.notices import pdf
from casework.records.binding import Part
from casework.records.contents import Version
from casework.refusals import Refused
from casework.town.models import Town
from enforcement.orders import forms, issuing, warning
from enforcement.orders.actions import court, ending, permit, site
from enforcement.orders.models import ON_THE_PERMIT, Kind, Order, Orders
from enforcement.violations.models import Violation


class Ordering(ActView):
    group, previews = menu.ENFORCE, True


class FurtherStep(Ordering):
    """Says what holds the step back before anything is typed. The act checks again."""

    kind: ClassVar[Kind]
    template_name = "orders/further_step.html"

    def show(self, form: CaseForm, **context: Any) -> HttpResponse:
        try:
            issuing.refuse_if_held(self.case, self.kind)
            if self.kind in ON_THE_PERMIT:
                warning.served_on(self.case, timezone.localdate())
        except Refused as refusal:
            context["obstacle"] = str(refusal)
        return super().show(form, **context)


class StopWork(FurtherStep):
    kind = Kind.STOP_WORK
    act, form_class, draftable = site.stop_work, forms.StopWorkForm, True
    slug, title = "order-stop-work", "Issue a stop-work order"
    button, done = "Issue the order", "The order is in force. Print its placard, and post it."


class RecordPosting(ActView):
    act, form_class = site.record_posting, forms.PostingForm
    slug, title, group = "order-posted", "Record that the placard is posted", menu.ENFORCE
    button, done = "Record the posting", "The posting is recorded."

    @classmethod
    def title_on(cls, case: Violation) -> str:
        posted = case.orders.standing(Kind.STOP_WORK).exclude(posted_on=None).exists()
        return "Record that the placard was posted again" if posted else cls.title


class RecordEntry(Ordering):
    act, form_class, draftable = site.record_entry, forms.EntryForm, True
    slug, title = "order-entry", "Record an emergency entry"
    button, done = "Record it and send the letter", "The entry is recorded. Its costs come next."


class DirectRepair(FurtherStep):
    kind = Kind.REPAIR
    act, form_class, draftable = site.direct_repair, forms.RepairForm, True
    slug, title = "order-repair", "Direct the repair of public facilities"
    button, done = "Issue the order", "The repair is directed."


class ExtendRepair(Ordering):
    act, form_class = site.extend_repair, forms.MoreTimeForm
    slug, title = "order-repair-time", "Give more time for a repair"
    button, done = "Give more time", "The new date is set."


class AcceptRepair(Ordering):
    act, form_class = site.accept_repair, forms.RepairDoneForm
    slug, title = "order-repair-done", "Accept a repair as made"
    button, done = "Accept the repair", "The repair is accepted, and the order has ended."


class GiveNotice(FurtherStep):
    kind = Kind.INTENT
    act, form_class, draftable = permit.give_notice, forms.IntentForm, True
    slug, title = "order-intent", "Give notice of intent to suspend or revoke"
    button, done = "Send the notice", "The notice is issued."


class Suspend(FurtherStep):
    kind = Kind.SUSPENSION
    act, form_class, draftable = permit.suspend, forms.SuspensionForm, True
    slug, title = "order-suspend", "Suspend the permit"
    button, done = "Suspend the permit", "The suspension is in force."


class Revoke(FurtherStep):
    kind = Kind.REVOCATION
    act, form_class, draftable = permit.revoke, forms.RevocationForm, True
    slug, title = "order-revoke", "Revoke the permit"
    button, done = "Revoke the permit", "The permit is revoked."


class Reinstate(Ordering):
    act, form_class = permit.reinstate, forms.ReinstatementForm
    slug, title = "order-reinstate", "Reinstate the permit"
    button, done = (
        "Reinstate the permit",
        "The suspension or revocation is retracted. Any other order stands.",
    )


class RetractOlderOrder(Ordering):
    act, form_class = permit.retract_older_order, forms.ReinstatementForm
    slug, title = "retract-older-order", "Retract the order from before its import"
    button, done = "Retract it", "The order is retracted. Any later one stands."


class Retract(Ordering):
    act, form_class = ending.retract, forms.RetractionForm
    slug, title = "order-retract", "Retract an order"
    button, done = "Retract it", "It is retracted."


class Refer(FurtherStep):
    kind, previews = Kind.REFERRAL, False
    act, form_class = court.refer, forms.ReferralForm
    slug, title = "order-refer", "Refer the matter to the attorney"
    button, done = "Record the referral", "The referral is recorded. Send the attorney the record."


class RecordCourtOrder(ActView):
    act, form_class = court.record_court_order, forms.CourtOrderForm
    slug, title, group = "order-court", "Record a court's order", menu.ENTER
    button, done = "Record the order", "The court's order is recorded."


class RecordLifting(ActView):
    act, form_class, previews = court.record_lifting, forms.LiftingForm, True
    slug, title, group = "order-lifted", "Record that a court ended an order", menu.ENTER
    button, done = "Record the ruling", "The order has ended."


class Strike(ActView):
    act, form_class, previews = ending.strike, forms.StrikeForm, True
    slug, title, group = "order-strike", "Strike an order entered in error", menu.CORRECT
    button, done = "Strike it", "It is struck, and stays on the record marked so."


ACT_PAGES: list[type[ActView]] = [
    *(StopWork, RecordPosting, Retract, GiveNotice, Suspend, Revoke, Reinstate),
    *(RecordEntry, DirectRepair, ExtendRepair, AcceptRepair),
    *(Refer, RecordCourtOrder, RecordLifting, Strike),
]


class Placard(CaseView):
    """For the stop-work order in force. One that has ended cannot be printed again."""

    as_pdf = False

    def get(self, request: HttpRequest) -> HttpResponseBase:
        if not (self.as_staff and isinstance(self.case, Violation)):
            raise Http404
        order = get_object_or_404(self.case.orders.standing(Kind.STOP_WORK))
        facts = {"order": order, "permit": issuing.permit_of(self.case)}
        if not self.as_pdf:
            return self.render("orders/placard_page.html", has_pdf=pdf.available(), **facts)
        shared = {"case": self.case, "law": self.case.law, "town": Town.get()}
        html = render_to_string("orders/placard.html", shared | facts)
        content = pdf.render(f"{order.title}, {self.case.number}", html, pdf.stylesheet("placard"))
        if content is None:
            return redirect("order_placard", self.case.uuid)
        name = f"{self.case.number}-stop-work-placard.pdf"
        return private_file(BytesIO(content), name, "application/pdf", download=False)


def _listed(orders: Orders) -> list[Order]:
    related = ("violation__profile", "decision", "letter", "deadline")
    return list(orders.select_related(*related).prefetch_related("documents__upload"))


def _on_violation(view: CaseView) -> dict[str, Any] | None:
    orders = _listed(view.case.orders.all() if view.as_staff else view.case.orders.for_parties())
    if not orders:
        return None
    return {"orders": orders[::-1], "in_force": [o for o in orders if o.is_in_force]}


def _on_what_it_concerns(view: CaseView) -> dict[str, Any] | None:
    """A party to the permit may be no party to the violation, but must still obey the order."""
    orders = _listed(Order.objects.against(view.case).in_force())
    if not orders:
        return None
    seen = [order.violation for order in orders if order.violation.roles_of(view.user)]
    return {"in_force": orders, "seen": seen}


PANEL = Panel("orders", "Orders", "orders/section.html", _on_violation, "orders/alert.html")
IN_FORCE_PANEL = Panel(
    "orders", "Orders in force", "orders/in_force.html", _on_what_it_concerns, "orders/alert.html"
)


def record_parts(violation: Violation, version: Version) -> list[Part]:
    whole = version == Version.ATTORNEY
    orders = _listed(violation.orders.all() if whole else violation.orders.for_parties())
    context = {"case": violation, "law": violation.law, "orders": orders}
    return [Part("Orders", html=render_to_string("orders/record.html", context))] if orders else []
