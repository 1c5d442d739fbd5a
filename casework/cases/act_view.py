"""The page of an official act: a form, a preview where one is owed, and the act."""

from typing import Any, ClassVar
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone

from casework import registry
from casework.acts import OfficialAct, Outcome, not_open
from casework.cases.models import Case, UsedKey
from casework.cases.views import CaseView
from casework.deadlines.models import Deadline
from casework.forms import CaseForm, form_key
from casework.notices.models import Notice
from casework.people.models import Role
from casework.refusals import Refused
from casework.town.calendar import office_calendar

# Posted by the page itself, and so no part of what was typed.
CONTROLS = {"csrfmiddlewaretoken", "key", "step", "another", "seen", "understood"}


class ActView(CaseView):
    act: ClassVar[OfficialAct[Any, Any]]
    slug: ClassVar[str]
    title: ClassVar[str]
    group: ClassVar[str] = ""
    button: ClassVar[str] = "Save"
    done: ClassVar[str] = "Saved."
    form_class: ClassVar[type[CaseForm]] = CaseForm
    template_name = "cases/act.html"
    # Whether this page always leads to a preview. A back-dated entry gets one regardless.
    previews: ClassVar[bool] = False
    # Reviewers may write this decision and save it for the Director to send.
    draftable: ClassVar[bool] = False
    # Where the applicant and the clerk reach one act by different pages, whose page this is.
    only: ClassVar[Role | None] = None
    # The case's relations that it works on. With all of them empty, the menu skips the act's rule.
    about: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def route(cls) -> URLPattern:
        return path(f"{cls.slug}/", cls.as_view(), name=cls.slug)

    @classmethod
    def url(cls, case: Case) -> str:
        return reverse(cls.slug, args=[case.uuid])

    @classmethod
    def admitted(cls) -> set[Role]:
        if cls.only:
            return {cls.only}
        return {*cls.act.by, Role.REVIEWER} if cls.draftable else {*cls.act.by}

    @classmethod
    def title_on(cls, case: Any) -> str:
        """Its name in this case's menu."""
        return cls.title

    @property
    def shown_title(self) -> str:
        return self.title_on(self.case)

    @property
    def guidance(self) -> list[str]:
        return [f"acts/{self.slug}.html", "acts/none.html"]

    @property
    def confirm_label(self) -> str:
        return self.button

    def check(self) -> None:
        if type(self) not in registry.ACT_PAGES[self.case.kind] or not self.roles & self.admitted():
            raise PermissionDenied

    def key(self) -> UUID:
        """What tells this post from a repeat of an earlier one."""
        return form_key(self.request)

    def make_form(self, data: Any = None, files: Any = None, **kwargs: Any) -> CaseForm:
        return self.form_class(data, files, case=self.case, user=self.user, **kwargs)

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.act.when(self.case):
            return self.not_now()
        if saved := self.case.saved_forms.filter(page=self.slug).first():
            return self.show_unchecked(self.make_form(QueryDict(saved.typed)), saved=saved)
        form = self.make_form()
        return self.preview_at_once() if self.previews and not form.fields else self.show(form)

    def preview_at_once(self) -> HttpResponse:
        """With nothing to fill in, a page before the preview would be a needless click."""
        form = self.make_form(QueryDict())
        try:
            if form.is_valid() and (preview := self.preview(form, confirming=False)):
                return preview
        except Refused as refusal:
            form.refuse(refusal)
        return self.show(form)

    def not_now(self) -> HttpResponse:
        signed = self.as_staff and self.case.notices.held(Notice.Hold.MAILING).exists()
        waiting = " A signed decision is waiting to be mailed or taken back." if signed else ""
        messages.warning(self.request, not_open(self.case) + waiting)
        return redirect(self.case)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if UsedKey.objects.filter(key=self.key()).exists():
            messages.info(request, "That was already done, and has not been repeated.")
            return redirect(self.case)
        form = self.make_form(request.POST, request.FILES)
        step = "edit" if "another" in request.POST else request.POST.get("step")
        if step == "draft" and self.draftable:
            return self.save_draft(form)
        if step == "edit":
            return self.show_unchecked(form)
        if not self.act.when(self.case):
            form.refuse(Refused(not_open(self.case)))
        try:
            if form.is_valid():
                return self.preview(form, confirming=step == "confirm") or self.perform(form)
        except Refused as refusal:
            if UsedKey.objects.filter(key=self.key()).exists():
                return redirect(self.case)  # The twin of a double click got there first.
            form.refuse(refusal)
        return self.show(form)

    def preview(self, form: CaseForm, *, confirming: bool) -> HttpResponse | None:
        """The letters and deadlines that would result, unless there is no need to ask."""
        outcome = self.act.rehearse(self.case, self.user, **form.arguments())
        pressing = outcome.back_dated and self.has_pressing_deadline(outcome)
        changed = confirming and self.request.POST.get("seen") != outcome.digest
        if confirming and not changed and (not pressing or "understood" in self.request.POST):
            return None
        if not (self.previews or outcome.warnings or (outcome.back_dated and outcome.deadlines)):
            return None
        return self.render(
            "cases/act_preview.html",
            outcome=outcome,
            pressing=pressing,
            changed=changed,
            unconfirmed=confirming and not changed,
            typed=_typed(form).lists(),
            attached=form.attached(),
            asks_nothing=not form.fields,
        )

    def has_pressing_deadline(self, outcome: Outcome) -> bool:
        calendar, today = office_calendar(), timezone.localdate()
        limit = self.case.law.review.confirm_within_business_days
        return any(
            deadline.business_days_left(calendar, today) <= limit
            for deadline in outcome.deadlines
            if deadline.owed_by == Deadline.OwedBy.TOWN
        )

    def perform(self, form: CaseForm) -> HttpResponse:
        outcome = self.act.once(self.key(), self.case, self.user, **form.arguments())
        self.case.saved_forms.filter(page=self.slug).delete()
        messages.success(self.request, self.success_message(outcome))
        if self.as_staff and _leaves_mail(outcome):
            messages.info(self.request, "Its letter goes on paper, and has yet to be mailed.")
        for warning in outcome.warnings:
            messages.warning(self.request, warning)
        return redirect(self.came_from())

    def came_from(self) -> str:
        return self.case.get_absolute_url()

    def success_message(self, outcome: Outcome) -> str:
        return self.done

    def save_draft(self, form: CaseForm) -> HttpResponse:
        fields = {"typed": _typed(form).urlencode(), "saved_by": self.user}
        self.case.saved_forms.update_or_create(page=self.slug, defaults=fields)
        messages.success(self.request, "Draft saved. Only staff can see it. It stops no clock.")
        return redirect(self.case)

    def show(self, form: CaseForm, **context: Any) -> HttpResponse:
        may_act = bool(self.roles & self.act.by)
        return self.render(
            self.template_name, form=form, may_act=may_act, guidance=self.guidance, **context
        )

    def show_unchecked(self, form: CaseForm, **context: Any) -> HttpResponse:
        """Show what was typed without finding fault with it: the writer is not done yet."""
        form.errors.clear()
        return self.show(form, **context)


def _leaves_mail(outcome: Outcome) -> bool:
    """An act whose letter is held for its mailing says so in its own words."""
    made = [notice.pk for notice in outcome.notices]
    return Notice.objects.released().to_mail().filter(pk__in=made).exists()


def _typed(form: CaseForm) -> QueryDict:
    typed = QueryDict(mutable=True)
    for name, values in form.data.lists():  # type: ignore[attr-defined]
        if name not in CONTROLS:
            typed.setlist(name, values)
    return typed
