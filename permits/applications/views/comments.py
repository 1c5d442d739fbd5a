"""The reviewer's desk for a request for information."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from casework.cases.act_view import ActView
from casework.forms import CaseForm
from permits.applications.actions import requests
from permits.applications.forms import review as forms
from permits.applications.models import Comment


class OnTheDesk(ActView):
    def came_from(self) -> str:
        return reverse("comments", args=[self.case.uuid])


class Comments(OnTheDesk):
    """Lists the draft and the comments left from past rounds, and adds or edits a comment."""

    act, form_class = requests.draft_comment, forms.CommentForm
    slug, title, template_name = "comments", "Request information", "applications/comments.html"
    done = "The comment is saved in the draft."

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "send" in request.POST and not (request.POST.get("text", "").strip() or request.FILES):
            return redirect(self.came_from())
        return super().post(request, *args, **kwargs)

    def came_from(self) -> str:
        """Going on to send the request first adds any comment that is still being typed."""
        return SendRequest.url(self.case) if "send" in self.request.POST else super().came_from()

    def make_form(self, data: Any = None, files: Any = None, **kwargs: Any) -> CaseForm:
        pk = self.kwargs.get("pk")
        drafted = Comment.objects.of(self.case).drafted()
        return super().make_form(data, files, comment=pk and get_object_or_404(drafted, pk=pk))

    def show(self, form: CaseForm, **context: Any) -> HttpResponse:
        return super().show(
            form,
            drafted=Comment.objects.of(self.case).drafted(),
            unsettled=requests.awaiting_staff(self.case),
            may_send=requests.can_request(self.case),
        )


class CommentButton(OnTheDesk):
    """An act that is one button on the desk, with no page of its own."""

    form_class = forms.WhichCommentForm

    def show(self, form: CaseForm, **context: Any) -> HttpResponse:
        for errors in form.errors.values():
            messages.warning(self.request, " ".join(map(str, errors)))
        return redirect(self.came_from())


class CloseComment(CommentButton):
    act, slug, done = requests.close_comment, "close-comment", "The comment is closed."


class CarryComment(CommentButton):
    act, slug, done = requests.carry_comment, "carry-comment", "The comment is in the new draft."


class DiscardComment(CommentButton):
    act, slug, done = requests.discard_comment, "discard-comment", "The comment was removed."


class SendRequest(ActView):
    act, form_class, previews = requests.request_information, forms.RequestForm, True
    slug, title = "send-request", "Send the request for information"
    button, done = (
        "Send the request",
        "The request is made. The clock runs on until it is answered.",
    )
