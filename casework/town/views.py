"""The list of settings, and the pages of those that are one form each."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from casework.people import roles
from casework.people.access import SignedInRequest, director_only
from casework.refusals import Refused
from casework.town import actions, calendar_edits, forms
from casework.town.models import FeeSchedule, SettingsChange, Topic, Town
from standards.wording import long_date

CHANGES_A_PAGE = 15


def topic_page(request: HttpRequest, topic: Topic, **context: Any) -> HttpResponse:
    shared = {
        "topic": topic,
        "is_placeholder": topic in SettingsChange.unconfirmed(),
        "is_blank": actions.is_blank(topic, Town.get()),
    }
    return render(request, f"town/{topic}.html", shared | context)


@director_only
def index(request: SignedInRequest) -> HttpResponse:
    town, values, unconfirmed = Town.get(), _present_values(), SettingsChange.unconfirmed()
    topics = [
        {
            "title": topic.label,
            "url": reverse(f"settings_{topic}"),
            "value": values[topic],
            "is_blank": actions.is_blank(topic, town),
            "is_placeholder": topic in unconfirmed,
        }
        for topic in Topic
    ]
    log = Paginator(SettingsChange.objects.select_related("made_by"), CHANGES_A_PAGE)
    context = {
        "topics": topics,
        "unconfirmed": unconfirmed,
        "changes": log.get_page(request.GET.get("page")),
    }
    return render(request, "town/index.html", context)


def _present_values() -> dict[Topic, str]:
    town, today = Town.get(), timezone.localdate()
    schedule, people = FeeSchedule.on(today), roles.holders(*roles.titles()).count()
    resolution = f" ({schedule.resolution})" if schedule.resolution else ""
    office = calendar_edits.describe(calendar_edits.office_days_on(today).rules)
    return {
        Topic.CALENDAR: f"The office is {office}.",
        Topic.FEES: f"In force since {long_date(schedule.effective_on)}{resolution}.",
        Topic.LETTERHEAD: ", ".join([town.department, *town.address.splitlines()]),
        Topic.PAYMENT: town.payment_instructions,
        Topic.APPEALS: f"{town.appeal_period} from the decision.",
        Topic.WETLAND_NOTICE: town.wetland_notice,
        Topic.RAINFALL: actions.describe_storms(town.storms),
        Topic.INSPECTIONS: actions.describe_intervals(town.inspection_months),
        Topic.PEOPLE: "1 person has a role." if people == 1 else f"{people} people have roles.",
    }


@director_only
@require_POST
def confirm(request: SignedInRequest, topic: Topic) -> HttpResponse:
    try:
        actions.confirm(request.user, topic)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(f"settings_{topic}")
    messages.success(request, f"{topic.label}: confirmed.")
    return redirect("settings")


@director_only
def letterhead(request: SignedInRequest) -> HttpResponse:
    return _edit(request, Topic.LETTERHEAD, forms.LetterheadForm, actions.set_letterhead)


@director_only
def payment(request: SignedInRequest) -> HttpResponse:
    return _edit(request, Topic.PAYMENT, forms.PaymentForm, actions.set_payment)


@director_only
def appeals(request: SignedInRequest) -> HttpResponse:
    return _edit(request, Topic.APPEALS, forms.AppealsForm, actions.set_time_to_appeal)


@director_only
def wetland_notice(request: SignedInRequest) -> HttpResponse:
    return _edit(request, Topic.WETLAND_NOTICE, forms.WetlandNoticeForm, actions.set_wetland_notice)


@director_only
def rainfall(request: SignedInRequest) -> HttpResponse:
    return _edit(request, Topic.RAINFALL, forms.RainfallForm, actions.set_rainfall)


@director_only
def inspections(request: SignedInRequest) -> HttpResponse:
    return _edit(request, Topic.INSPECTIONS, forms.IntervalsForm, actions.set_inspection_intervals)


def _edit(
    request: SignedInRequest,
    topic: Topic,
    form_class: type[forms.SettingsForm],
    action: Callable[..., None],
) -> HttpResponse:
    typed = request.POST if request.method == "POST" else None
    form = form_class(typed, request.FILES or None, initial=model_to_dict(Town.get()))
    if form.is_valid():
        try:
            action(request.user, **form.arguments())
        except Refused as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, f"{topic.label}: saved.")
            return redirect(f"settings_{topic}")
    return topic_page(request, topic, form=form)
