from io import BytesIO
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone

from casework.acts import Outcome
from casework.cases import menu
from casework.cases.act_view import ActView
from casework.cases.views import CaseView
from casework.documents.fields import UploadsField
from casework.documents.responses import private_file
from casework.fields import AnyOf, DateField
from casework.forms import CaseForm
from casework.notices import actions, pdf
from casework.notices.fields import PaperMethodField
from casework.notices.models import Notice
from standards.wording import in_a_row


class LetterView(CaseView):
    def find(self, letter: UUID) -> Notice:
        notices = self.case.notices.all() if self.as_staff else self.case.notices.released()
        return get_object_or_404(notices, uuid=letter)


class Letter(LetterView):
    def get(self, request: HttpRequest, letter: UUID) -> HttpResponse:
        notice = self.find(letter)
        has_pdf = bool(notice.pdf) or pdf.available()
        return self.render("notices/letter.html", notice=notice, has_pdf=has_pdf)


class LetterPdf(LetterView):
    def get(self, request: HttpRequest, letter: UUID) -> HttpResponseBase:
        notice = self.find(letter)
        content = pdf.marked_canceled(notice) if notice.canceled_on else pdf.of(notice)
        if content is None:
            return redirect(notice)
        return private_file(BytesIO(content), notice.file_name, "application/pdf", download=False)


class MailingForm(CaseForm):
    notices = AnyOf(label="Letters that went out")
    method = PaperMethodField()
    sent_on = DateField(label="Date mailed or handed over", initial=timezone.localdate)
    uploads = UploadsField(label="Proof of mailing", required=False)

    def prepare(self) -> None:
        self.offer("notices", self.case.notices.to_mail())


class RecordMailing(ActView):
    act, form_class = actions.record_mailing, MailingForm
    slug, title, group = "mailing", "Record a mailing", menu.ENTER
    button, done = "Record the mailing", "The mailing is recorded."

    def success_message(self, outcome: Outcome) -> str:
        """Mailing an approval issues its permit, whose letters wait on another page."""
        made = Notice.objects.filter(pk__in=[notice.pk for notice in outcome.notices])
        numbers = sorted(set(filter(None, made.to_mail().values_list("case__number", flat=True))))
        more = f" That made more letters to print and mail, on {in_a_row(numbers)}."
        return self.done + (more if numbers else "")


class ConfirmNothingUnentered(ActView):
    act = actions.confirm_nothing_unentered
    slug, title, group = "nothing-unentered", "Confirm that no paper is unentered", menu.ENTER
    button, done = "Nothing is unentered", "Thank you. Your confirmation is on file."
