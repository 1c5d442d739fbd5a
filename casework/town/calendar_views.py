"""The office calendar's pages. Every change passes through a preview of what it would move."""

from collections.abc import Callable
from datetime import date
from typing import Any

from dateutil.relativedelta import relativedelta
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.views.decorators.http import require_POST

from casework.forms import PlainForm, form_key
from casework.people.access import SignedInRequest, director_only
from casework.refusals import Refused
from casework.town import calendar_edits as edits
from casework.town.calendar import office_calendar
from casework.town.forms import ClosureForm, DayForm, OfficeDaysForm
from casework.town.models import Closure, OfficeDays, Topic
from casework.town.views import topic_page
from standards.calendar import DAY, WEEKDAYS


@director_only
def calendar(request: SignedInRequest) -> HttpResponse:
    today = timezone.localdate()
    current = edits.office_days_on(today)
    later = OfficeDays.objects.filter(effective_on__gt=today)
    return topic_page(
        request,
        Topic.CALENDAR,
        office_days=[(days, edits.describe(days.rules)) for days in [current, *later]],
        closed_days=_closed_days(today),
        past_closures=Closure.objects.filter(day__lt=today).order_by("-day"),
    )


def _closed_days(today: date) -> list[dict[str, Any]]:
    """A year's holidays on days that would otherwise be open, and every closure to come."""
    office = office_calendar()
    closures = {closure.day: closure for closure in Closure.objects.filter(day__gte=today)}
    year = (today + n * DAY for n in range((today + relativedelta(years=1) - today).days))
    closed = {day: why for day in year if (why := office.why_closed(day)) and why not in WEEKDAYS}
    return [
        {
            "day": day,
            "why": closed.get(day) or closures[day].name,
            "closure": closures.get(day),
            "counts": office.is_business_day(day),
        }
        for day in sorted({*closed, *closures})
    ]


@director_only
def office_days(request: SignedInRequest) -> HttpResponse:
    return _form_page(request, OfficeDaysForm, edits.SetOfficeDays, "town/office_days.html")


@director_only
def add_closure(request: SignedInRequest) -> HttpResponse:
    return _form_page(request, ClosureForm, edits.AddClosure, "town/closure.html")


@director_only
@require_POST
def cancel_office_days(request: SignedInRequest) -> HttpResponse:
    return _undo(request, edits.CancelOfficeDays)


@director_only
@require_POST
def remove_closure(request: SignedInRequest) -> HttpResponse:
    return _undo(request, edits.RemoveClosure)


def _form_page(
    request: SignedInRequest,
    form_class: type[PlainForm],
    edit: Callable[..., edits.Edit],
    template: str,
) -> HttpResponse:
    form = form_class(request.POST if request.method == "POST" else None)
    if form.is_valid() and request.POST.get("step") != "edit":
        try:
            return _preview_or_save(request, form, edit(**form.cleaned_data))
        except Refused as refusal:
            form.refuse(refusal)
    return render(request, template, {"form": form})


def _undo(request: SignedInRequest, edit: Callable[[date], edits.Edit]) -> HttpResponse:
    form = DayForm(request.POST)
    if form.is_valid() and request.POST.get("step") != "edit":
        try:
            return _preview_or_save(request, form, edit(form.cleaned_data["day"]))
        except Refused as refusal:
            messages.error(request, str(refusal))
    return redirect("settings_calendar")


def _preview_or_save(request: SignedInRequest, form: PlainForm, edit: edits.Edit) -> HttpResponse:
    if request.POST.get("step") == "confirm":
        shown = request.POST.get("shown", "")
        try:
            effect = edits.carry_out(request.user, edit, key=form_key(request), shown=shown)
        except edits.NotAsShown as refusal:
            messages.warning(request, str(refusal))
        else:
            _report(request, effect)
            return redirect("settings_calendar")
    context = {
        "effect": edits.rehearse(request.user, edit),
        "typed": [(name, request.POST.getlist(name)) for name in form.fields],
    }
    return render(request, "town/calendar_preview.html", context)


def _report(request: SignedInRequest, effect: edits.Effect | None) -> None:
    if effect is None:
        messages.info(request, "That was already done, and has not been repeated.")
        return
    count = len(effect.moves)
    moved = f"{count} deadline{pluralize(count)} moved." if count else "No deadline moved."
    messages.success(request, f"{effect.summary} {moved}")
    by_mail = {str(move.deadline.case.number) for move in effect.moves if move.needs_a_letter}
    if by_mail:
        numbers = ", ".join(sorted(by_mail))
        messages.warning(request, f"The clerk may have a letter to mail: {numbers}.")
