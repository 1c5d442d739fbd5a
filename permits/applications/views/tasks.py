"""The task list, and the steps that fill in a working copy."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from casework.acts import first_use
from casework.cases.views import CaseView
from casework.forms import entry_key
from casework.land import lookup
from casework.refusals import Refused
from permits.applications import checklist, drafting
from permits.applications.forms import contacts, steps
from permits.applications.models import Application, Submittal
from permits.applications.models.application import State
from permits.plans import sheet

SEND_PAGES = {
    State.DRAFT: "submit",
    State.INCOMPLETE: "send-missing",
    State.INFORMATION_REQUESTED: "send-answer",
}


class EditorView(CaseView):
    """For the parties to an application, and for a clerk entering what came on paper."""

    def check(self) -> None:
        if not isinstance(self.case, Application):
            raise Http404
        if not self.roles & drafting.EDITORS:
            raise PermissionDenied

    def dispatch(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            return super().dispatch(request, *args, **kwargs)
        except Refused as refusal:
            if typed := self.typed():
                return CaseView.render(
                    self, "applications/too_late.html", refusal=refusal, typed=typed
                )
            messages.warning(request, str(refusal))
            return redirect(self.case)

    def typed(self) -> list[str]:
        posted = self.request.POST.items()
        ours = ("csrfmiddlewaretoken", "key", "_kept")
        return [str(words) for name, words in posted if words and not name.endswith(ours)]


class WorkingCopyView(EditorView):
    copy: Submittal

    def check(self) -> None:
        super().check()
        self.copy = drafting.open_copy(self.case, self.user)

    def render(self, template: str, **context: Any) -> HttpResponse:
        return super().render(template, copy=self.copy, **context)

    @contextmanager
    def editing(self) -> Iterator[Submittal]:
        with drafting.editing(self.case, self.user) as copy:
            if copy != self.copy:
                raise Refused("Someone sent this while you were saving. Please look again.")
            yield copy

    def onward(self, step: str) -> HttpResponse:
        """To the next unfinished step, or back to the list."""
        self.copy.refresh_from_db()
        listed = checklist.tasks(self.copy)
        names = [task.step for task in listed]
        later = listed[names.index(step) + 1 :] if step in names else []
        undone = next((task for task in later if task in checklist.blockers(self.copy)), None)
        return redirect(undone.step if undone else "tasks", self.case.uuid)


class TaskList(WorkingCopyView):
    def get(self, request: HttpRequest) -> HttpResponse:
        listed = checklist.tasks(self.copy)
        refused = self.case.links_out.filter(relation="resubmission").first()
        proposes = self.case.is_draft and self.case.is_modification
        send_page = "modification-submit" if proposes else SEND_PAGES[self.case.state]
        return self.render(
            f"{self.case.kind}s/tasks.html",
            tasks=listed,
            done=sum(task.done for task in listed),
            blockers=checklist.blockers(self.copy),
            screening=checklist.screening(self.copy),
            send_url=reverse(send_page, args=[self.case.uuid]),
            **sheet.before_sending(self.copy),
            earlier=refused.target if refused else None,
        )


class Step(WorkingCopyView):
    step: str = ""
    form_class: type[steps.StepForm] = steps.StepForm
    template_name: str = "applications/step.html"

    def find_row(self, pk: int | None) -> Any:
        return None

    def make_form(self, pk: int | None, *posted: Any) -> steps.StepForm:
        return self.form_class(*posted, copy=self.copy, row=self.find_row(pk), user=self.user)

    def get(self, request: HttpRequest, pk: int | None = None) -> HttpResponse:
        return self.show(self.make_form(pk))

    def post(self, request: HttpRequest, pk: int | None = None) -> HttpResponse:
        form = self.make_form(pk, request.POST, request.FILES)
        later = "later" in request.POST
        if not (form.is_valid_so_far() if later else form.is_valid()):
            return self.show(form)
        with self.editing() as copy:
            if self.is_new_work(form):
                form.save(copy)
                drafting.supplied(copy, [self.step])
        for warning in form.warnings():
            messages.warning(request, warning)
        if later:
            messages.success(request, "Saved. You can come back to it at any time.")
            return redirect("tasks", self.case.uuid)
        return self.onward(self.step)

    def is_new_work(self, form: steps.StepForm) -> bool:
        """Saving answers twice does no harm, and going back to change one must save again."""
        return True

    def show(self, form: steps.StepForm, **context: Any) -> HttpResponse:
        return self.render(self.template_name, form=form, **context)


class ApplicantStep(Step):
    step, form_class = "applicant", contacts.ApplicantForm

    def check(self) -> None:
        super().check()
        if self.case.is_modification:
            raise Refused("The holder is named on the permit, and changes only by a transfer.")


class SiteStep(Step):
    step, form_class = "site", steps.SiteForm
    template_name = "applications/site.html"

    def post(self, request: HttpRequest, pk: int | None = None) -> HttpResponse:
        """Without JavaScript the picker's buttons post the form, and nothing is saved."""
        posted, sought = request.POST, request.POST.get("sought", "").strip()
        if not ({"find", "pick", "drop"} & set(posted) or ("enter" in posted and sought)):
            return super().post(request, pk)
        form = steps.SiteForm(posted, copy=self.copy, user=self.user)
        unsent = form.unsent(pick=posted.get("pick", ""), drop=posted.get("drop", ""))
        sought = "" if "pick" in posted else sought
        found = lookup.suggest(sought, as_staff=self.user.works_for_town)
        return self.show(unsent, suggestions=found)

    def onward(self, step: str) -> HttpResponse:
        self.copy.refresh_from_db()
        if self.copy.parcel_warnings:  # The task list shows them, and offers the way back.
            return redirect("tasks", self.case.uuid)
        return super().onward(step)


class RowStep(Step):
    """A step that adds rows to a list, where a repeated post must not add two."""

    rows: ClassVar[str]

    def find_row(self, pk: int | None) -> Any:
        return pk and get_object_or_404(getattr(self.copy, self.rows), pk=pk)

    def is_new_work(self, form: steps.StepForm) -> bool:
        return first_use(entry_key(self.request))

    def onward(self, step: str) -> HttpResponse:
        messages.success(self.request, "Saved.")
        return redirect(step, self.case.uuid)


class Practices(WorkingCopyView):
    def get(self, request: HttpRequest) -> HttpResponse:
        return self.render("applications/practices.html")


class PracticeStep(RowStep):
    step, form_class, rows = "practices", steps.PracticeForm, "practices"


class DocumentsStep(RowStep):
    step, form_class, rows = "documents", steps.AttachmentForm, "attachments"
    template_name = "applications/documents.html"

    def show(self, form: steps.StepForm, **context: Any) -> HttpResponse:
        assert isinstance(form, steps.AttachmentForm)
        missing = checklist.unsupplied_items(self.copy)
        return super().show(form, missing=[item for item in form.offered if item in missing])


class AgreementStep(DocumentsStep):
    """The same page, with the agreement already checked."""

    def make_form(self, pk: int | None, *posted: Any) -> steps.StepForm:
        form = super().make_form(pk, *posted)
        form.initial["items"] = ["maintenance_agreement"]
        return form


class RemovePractice(WorkingCopyView):
    def get(self, request: HttpRequest, pk: int) -> HttpResponse:
        if practice := self.copy.practices.filter(pk=pk).first():
            return self.render("applications/remove_practice.html", practice=practice)
        return redirect("practices", self.case.uuid)

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        with self.editing() as copy:
            copy.practices.filter(pk=pk).delete()
        messages.success(request, "The practice was removed.")
        return redirect("practices", self.case.uuid)


class RemoveAttachment(WorkingCopyView):
    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        with self.editing() as copy:
            for attachment in copy.attachments.filter(pk=pk):
                drafting.detach(attachment)
        messages.success(request, "The file was taken out.")
        return redirect("documents", self.case.uuid)


class DeleteDraft(EditorView):
    def get(self, request: HttpRequest) -> HttpResponse:
        if not self.case.is_draft:
            return redirect(self.case)
        return self.render("applications/delete.html")

    def post(self, request: HttpRequest) -> HttpResponse:
        drafting.delete_draft(self.case, self.user)
        messages.success(request, "The draft was deleted.")
        return redirect("dashboard" if self.as_staff else "my_applications")


class Resubmit(EditorView):
    def post(self, request: HttpRequest) -> HttpResponse:
        return redirect("tasks", drafting.resubmit(self.case, self.user).uuid)
