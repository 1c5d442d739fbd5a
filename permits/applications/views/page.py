"""An application's page, and its submittals."""

from typing import Any

from django.db.models import prefetch_related_objects
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from casework.cases import menu
from casework.cases.menu import Offer
from casework.cases.views import CasePage, CaseView
from casework.documents.responses import private_file
from casework.ledger.models import Purpose
from casework.people.models import Role
from permits.applications import archive, checklist, drafting
from permits.applications.actions import requests, review
from permits.applications.models import Application, Comment, Submittal
from permits.applications.models.application import State
from permits.construction.actions.issuing import awaited
from permits.plans import sheet


class ApplicationPage(CasePage):
    template_name = "applications/application.html"
    decision_leads = True
    case: Application

    def get(self, request: HttpRequest) -> HttpResponse:
        if self.case.is_draft:
            return redirect("tasks", self.case.uuid)
        return super().get(request)

    def particulars(self) -> dict[str, Any]:
        case, submittal = self.case, self.case.submittal
        prefetch_related_objects([submittal], "practices", "attachments__document__upload")
        permit, resubmission = case.standing_permit, drafting.resubmission_of(case)
        sent = case.requests.exclude(sent_on=None).order_by("-round")
        return {
            "submittal": submittal,
            "standards": sheet.summary(submittal, with_judgments=self.as_staff),
            "earlier_submittals": case.submittals.filter(number__lt=submittal.number),
            "screening": checklist.screening(submittal),
            "missing": checklist.missing_items(submittal),
            "deadline": case.review_deadline,
            "fee_owed": case.ledger.balance(Purpose.PERMIT_FEE),
            "unrequested": review.unaccepted(case),
            "requests": sent.prefetch_related(
                "comments__markups__upload", "comments__replies__submittal", "comments__carried_to"
            ),
            "answer": case.answer,
            "awaited": awaited(permit) if permit else [],
            "standing_permit": permit,
            "permit": permit if permit and permit.roles_of(self.user) else None,
            "may_resubmit": case.state in drafting.RESUBMITTABLE
            and bool(self.roles & drafting.EDITORS)
            and not resubmission,
            **(self.for_staff() if self.as_staff else self.for_parties()),
        }

    def for_parties(self) -> dict[str, Any]:
        if self.case.state in drafting.EDITABLE:
            return {}
        copy = self.case.submittals.filter(number=None, on_paper=False).first()
        return {
            "unsent_replies": copy.replies.exclude(text="") if copy else (),
            "unsent_documents": self.case.documents.visible_to(self.roles).filter(dated=None),
        }

    def for_staff(self) -> dict[str, Any]:
        on_record = {parcel.number: parcel for parcel in self.case.parcels.all()}
        return {
            "parcels": [(n, on_record.get(n)) for n in self.case.submittal.parcel_numbers],
            "signed_ruling": self.case.signed_ruling,
            "referrals": self.case.referrals,
            "drafted_comments": Comment.objects.of(self.case).drafted().count(),
            "unsettled_comments": requests.awaiting_staff(self.case).count(),
        }

    def other_offers(self) -> list[Offer]:
        case, offers = self.case, []
        if Role.REVIEWER in self.roles and case.is_pending:
            if sheet.applies_to(case.submittal):
                url = reverse("compliance", args=[case.uuid])
                offers.append(Offer(menu.REVIEW, "Compliance sheet", url))
            url = reverse("comments", args=[case.uuid])
            title = "Request information" if requests.can_request(case) else "Draft review comments"
            offers.append(Offer(menu.REVIEW, title, url))
        if Role.CLERK in self.roles and case.state in drafting.EDITABLE:
            title = "Missing items" if case.state == State.INCOMPLETE else "Answer to the request"
            offers.append(Offer(menu.ENTER, title, reverse("tasks", args=[case.uuid])))
        if case.is_pending or case.state == State.DISAPPROVED:
            url = reverse("ask_variance_on", args=[case.uuid])
            if Role.APPLICANT in self.roles:
                offers.append(Offer(menu.YOURS, "Ask for a variance", url))
            elif Role.CLERK in self.roles:
                offers.append(Offer(menu.ENTER, "Request for a variance", f"{url}?paper=1"))
        return offers


class SubmittalView(CaseView):
    def find(self, number: int) -> Submittal:
        if not isinstance(self.case, Application):
            raise Http404
        return get_object_or_404(self.case.submittals, number=number)


class SubmittalPage(SubmittalView):
    def get(self, request: HttpRequest, number: int) -> HttpResponse:
        return self.render("applications/submittal.html", submittal=self.find(number))


class SubmittalArchive(SubmittalView):
    def get(self, request: HttpRequest, number: int) -> FileResponse:
        file = archive.build(self.find(number))
        name = f"{self.case.number}-submittal-{number}.zip"
        return private_file(file, name, "application/zip", download=True)
