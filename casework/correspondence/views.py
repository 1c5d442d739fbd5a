from typing import Any, ClassVar
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from casework.cases import menu
from casework.cases.act_view import ActView
from casework.correspondence import actions
from casework.documents.fields import UploadsField
from casework.fields import DateField, ProseField
from casework.forms import REPEAT_WINDOW, CaseForm, entry_key


class MessageForm(CaseForm):
    text = ProseField(label="Message", rows=6)
    uploads = UploadsField(label="Attachments", required=False)


class NoteForm(MessageForm):
    text = ProseField(label="Note", rows=6)


class CorrespondenceForm(CaseForm):
    incoming = forms.TypedChoiceField(
        label="Which way did it go?",
        choices=[("received", "We received it"), ("sent", "We sent it")],
        coerce=lambda way: way == "received",
        widget=forms.RadioSelect,
    )
    on = DateField(label="Date it was received or sent", initial=timezone.localdate)
    summary = ProseField(label="What it was, and from or to whom", rows=3)
    uploads = UploadsField(label="Copy", required=False)
    staff_only = forms.BooleanField(label="Show this to staff only", required=False)


class Write(ActView):
    """Adds to one of a case's threads, unless it would only repeat the last entry."""

    thread: ClassVar[str]

    def key(self) -> UUID:
        """Going back to write something else in the same form makes a second entry."""
        return entry_key(self.request)

    def perform(self, form: CaseForm) -> HttpResponse:
        last = getattr(self.case, self.thread).last()
        since = timezone.now() - REPEAT_WINDOW
        if last and last.written_at > since and last.repeats(self.user, **form.arguments()):
            messages.info(self.request, "That was already done, and has not been repeated.")
            return redirect(self.case)
        return super().perform(form)


class SendMessage(Write):
    thread = "messages"
    act, form_class = actions.send_message, MessageForm
    slug, title = "message", "Send a message"
    button, done = "Send the message", "Your message was sent."

    def show(self, form: CaseForm, **context: Any) -> HttpResponse:
        followed_online = self.case.parties.current().any_online()
        return super().show(form, followed_online=followed_online, **context)


class CloseMessages(ActView):
    act = actions.close_messages
    slug, title = "no-reply", "Mark the messages as needing no reply"
    button, done = "Mark as needing no reply", "The messages are off the dashboard."


class AddNote(Write):
    thread = "notes"
    act, form_class = actions.add_note, NoteForm
    slug, title = "note", "Add a staff note"
    button, done = "Add the note", "The note was added. Only staff can see it."


class RecordCorrespondence(ActView):
    act, form_class = actions.record_correspondence, CorrespondenceForm
    slug, title, group = "correspondence", "Other letter, call or e-mail", menu.ENTER
    button, done = "Put it on file", "It is on file."
