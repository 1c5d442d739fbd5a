"""An agreement's own page, its text, and what it shows on its permit and its application."""

from io import BytesIO
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect

from casework.cases.views import CasePage, CaseView, Panel
from casework.documents.responses import private_file
from casework.notices import pdf
from permits.agreements import filed, opening, text
from permits.agreements.actions.drafts import RETURNED
from permits.agreements.models import Agreement


class AgreementPage(CasePage):
    template_name = "agreements/agreement.html"

    def particulars(self) -> dict[str, Any]:
        case = self.case
        last, own = case.decisions.last(), case.own_documents.select_related("upload")
        return {
            "own": own,
            "gaps": case.gaps if case.is_drafted and not own else [],
            "returned": last if last and last.code == RETURNED else None,
            "amendments": case.amendments.order_by("pk"),
            "governing": case.as_amended,
            "sees_application": case.covered_by and case.covered_by.case.roles_of(self.user),
        }


class TextView(CaseView):
    def check(self) -> None:
        if not isinstance(self.case, Agreement):
            raise Http404

    def words(self) -> str:
        if (words := text.of(self.case)) is None:
            raise Http404
        return words


class Text(TextView):
    def get(self, request: HttpRequest) -> HttpResponse:
        return self.render("agreements/text.html", words=self.words(), has_pdf=pdf.available())


class TextPdf(TextView):
    def get(self, request: HttpRequest) -> HttpResponseBase:
        case = self.case
        name = f"{text.title(amendment=bool(case.amends_id))}, {case.number}"
        if (content := text.as_pdf(self.words(), case.law, name)) is None:
            return redirect("agreement_text", case.uuid)
        file_name = f"{case.number}{'-draft' if case.is_drafted else ''}.pdf"
        return private_file(BytesIO(content), file_name, "application/pdf", download=False)


class Spaces(TextView):
    """The lengths come from the case's profile, and a page may hold no inline style."""

    def get(self, request: HttpRequest) -> HttpResponse:
        return HttpResponse(text.spaces_css(self.case.law), content_type="text/css")


def _on_permit(page: CaseView) -> dict[str, Any] | None:
    standing = opening.standing_for(page.case)
    if standing is None:
        return {"agreement": None} if page.as_staff or page.case.needs_agreement else None
    return {
        "agreement": standing,
        # Someone who was invited to the permit later is not thereby on the agreement.
        "may_open": bool(standing.roles_of(page.user)),
        "amendments": standing.amendments.exclude(state=Agreement.State.CANCELED).order_by("pk"),
    }


def _on_application(page: CaseView) -> filed.Filed | None:
    if not page.case.is_pending:
        return None
    found = filed.filed_in(page.case.submittal)
    return found if found.attachments and (page.as_staff or found.changed) else None


ON_PERMIT = Panel("agreement", "Maintenance agreement", "agreements/on_permit.html", _on_permit)
ON_APPLICATION = Panel(
    "agreement", "Maintenance agreement", "agreements/on_application.html", _on_application
)
