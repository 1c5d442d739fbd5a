"""The clerk's pages: a board's roster, a meeting's agenda and notices, and each hearing."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import transaction
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views import View

from casework.acts import first_use
from casework.forms import PlainForm, entry_key
from casework.hearings import forms, item_forms, noticing, recording, roster, scheduling
from casework.hearings.docket_views import board_or_404
from casework.hearings.models import Item, Meeting, Member
from casework.people.access import SignedInRequest, staff
from casework.people.models import Role
from casework.refusals import Refused


def _form_page(
    request: HttpRequest, template: str, form: PlainForm, save: Callable[[], str], **context: Any
) -> HttpResponse:
    """`save` returns where to go next."""
    try:
        if form.is_valid():
            return redirect(save())
    except Refused as refusal:
        form.refuse(refusal)
    return render(request, f"hearings/{template}.html", {"form": form} | context)


@staff(Role.CLERK)
def board_settings(request: SignedInRequest, role: str) -> HttpResponse:
    board = board_or_404(role)
    form = forms.BoardForm(request.POST or None, board=board)

    def save() -> str:
        roster.set_particulars(board, request.user, **form.cleaned_data)
        messages.success(request, "Saved.")
        return request.path

    return _form_page(request, "board", form, save, board=board)


@staff(Role.CLERK)
def board_member(request: SignedInRequest, role: str, pk: int | None = None) -> HttpResponse:
    board = board_or_404(role)
    member = get_object_or_404(Member, board=board, pk=pk) if pk else None
    initial = model_to_dict(member) if member else {}
    form = forms.MemberForm(request.POST or None, board=board, initial=initial)

    def save() -> str:
        saved = roster.save_member(board, request.user, member, **form.cleaned_data)
        messages.success(request, f"Saved {saved}.")
        return reverse("board_settings", args=[role])

    return _form_page(request, "member", form, save, board=board, member=member)


@staff(Role.CLERK)
def schedule_meeting(request: SignedInRequest, role: str) -> HttpResponse:
    board = board_or_404(role)
    form = forms.ScheduleForm(request.POST or None, initial={"place": board.place})

    def save() -> str:
        place = form.cleaned_data["place"]
        meeting = scheduling.schedule(board, request.user, starts_at=form.moment, place=place)
        messages.success(request, "The meeting is scheduled. Now make its agenda.")
        return meeting.clerks_url

    return _form_page(request, "schedule", form, save, board=board)


@staff(Role.CLERK)
class StepsPage(View):
    """A page of several short forms. `do` says which one was posted."""

    template_name: ClassVar[str]
    steps: ClassVar[Sequence[type[forms.StepForm]]]
    request: SignedInRequest

    def find(self, uuid: UUID) -> Any:
        raise NotImplementedError

    def particulars(self, subject: Any) -> dict[str, Any]:
        raise NotImplementedError

    def get(self, request: SignedInRequest, uuid: UUID) -> HttpResponse:
        return self.show(self.find(uuid))

    def show(self, subject: Any, posted: forms.StepForm | None = None) -> HttpResponse:
        shown = {step.slug: step(subject=subject, user=self.request.user) for step in self.steps}
        if posted:
            shown[posted.slug] = posted
        context = {"forms": shown, "form": posted} | self.particulars(subject)
        return render(self.request, self.template_name, context)

    def post(self, request: SignedInRequest, uuid: UUID) -> HttpResponse:
        subject = self.find(uuid)
        step = next((step for step in self.steps if step.slug == request.POST.get("do")), None)
        if step is None:
            raise BadRequest("The form does not say what to do.")
        form = step(request.POST, request.FILES, subject=subject, user=request.user)
        try:
            if form.is_valid() and request.POST.get("step") != "edit":
                return self.perform(form)
        except Refused as refusal:
            form.refuse(refusal)
        return self.show(self.find(uuid), form)

    @transaction.atomic
    def perform(self, form: forms.StepForm) -> HttpResponse:
        """A step that writes letters is rolled back unless they are the ones that were shown."""
        request = self.request
        if not first_use(entry_key(request)):
            messages.info(request, "That was already done, and has not been repeated.")
            return redirect(request.path)
        outcome = form.perform()
        if outcome.notices and request.POST.get("seen") != outcome.digest:
            typed = [(name, request.POST.getlist(name)) for name in ("do", *form.fields)]
            context = {"outcome": outcome, "typed": typed, "changed": "seen" in request.POST}
            context["view"] = {"title": form.subject, "confirm_label": form.button}
            preview = render(request, "hearings/preview.html", context)
            transaction.set_rollback(True)
            return preview
        messages.success(request, form.done)
        for warning in outcome.warnings:
            messages.warning(request, warning)
        return redirect(request.path if outcome.warnings else f"{request.path}#{form.section}")


class MeetingDesk(StepsPage):
    template_name = "hearings/desk.html"
    steps = (
        *(forms.AddMatter, forms.AddBusiness, forms.Reorder, forms.TakeOff),
        *(forms.Publish, forms.StrikePublication, forms.Post),
        *(forms.NotifyParties, forms.SendPackets, forms.Move, forms.Cancel),
    )

    def find(self, uuid: UUID) -> Meeting:
        return get_object_or_404(Meeting, uuid=uuid)

    def particulars(self, subject: Meeting) -> dict[str, Any]:
        hearings = subject.hearings()
        return {
            "meeting": subject,
            "agenda": subject.agenda(),
            "hearings": hearings,
            "last_days": noticing.last_days(subject),
            "publishing": [
                (item, noticing.publish_by(item), noticing.publication_fault(item))
                for item in hearings
            ],
            "posting_fault": noticing.posting_fault(subject),
            "unnoticed": [item for item in hearings if not item.noticed_on],
            "need_paper": roster.need_paper(subject.board),
        }


class Hearing(StepsPage):
    template_name = "hearings/hearing.html"
    steps = (
        *(item_forms.Roll, item_forms.AddExhibit, item_forms.AddComment, item_forms.Summarize),
        *(item_forms.AddMotion, item_forms.LetStand, item_forms.HoldOver),
        *(item_forms.Reword, item_forms.Strike),
    )

    def find(self, uuid: UUID) -> Item:
        item = get_object_or_404(Item.objects.listed(), uuid=uuid)
        if item.case and Role.CLERK not in item.case.roles_of(self.request.user):
            raise PermissionDenied
        return item

    def particulars(self, subject: Item) -> dict[str, Any]:
        closed = bool(subject.case) and subject.dates().exclude(filed_on=None).exists()
        following = subject.meeting.items.listed().filter(position__gt=subject.position)
        return {
            "item": subject,
            "case": subject.case,
            "meeting": subject.meeting,
            "closed": closed,
            "recording": subject.meeting.has_come and not closed and not subject.is_withdrawn,
            "faults": noticing.faults(subject) if subject.is_live else (),
            "deadlocked": recording.is_deadlocked(subject),
            "next_item": following.first(),
        }
