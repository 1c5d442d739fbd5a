from uuid import UUID

from django import forms
from django.http import FileResponse, Http404, HttpRequest
from django.shortcuts import get_object_or_404

from casework.cases import menu
from casework.cases.act_view import ActView
from casework.cases.views import CaseView
from casework.documents import actions
from casework.documents.responses import uploaded_file
from casework.fields import OneOf
from casework.forms import CaseForm
from casework.people.models import Role


class ServeDocument(CaseView):
    def get(self, request: HttpRequest, document: UUID) -> FileResponse:
        found = get_object_or_404(self.case.documents.visible_to(self.roles), uuid=document)
        if found.sealed_on and Role.DIRECTOR not in self.roles:
            raise Http404
        return uploaded_file(found.upload, download="download" in request.GET)


class SealForm(CaseForm):
    document = OneOf(label="Document to seal")
    reason = forms.CharField(
        max_length=300, help_text="Everyone who could open the document will see this reason."
    )

    def prepare(self) -> None:
        self.offer("document", actions.sealable(self.case).select_related("upload"))


class SealDocument(ActView):
    act, form_class = actions.seal_document, SealForm
    slug, title, group = "seal", "Seal a misfiled document", menu.CORRECT
    button, done = "Seal it", "The document is sealed."
