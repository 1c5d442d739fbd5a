from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from casework.people.access import SignedInRequest, director_only
from casework.refusals import Refused
from casework.town import fees
from casework.town.forms import FeeScheduleForm
from casework.town.models import FeeSchedule, Topic
from casework.town.views import topic_page


@director_only
def schedules(request: SignedInRequest) -> HttpResponse:
    titles = fees.chargeable()
    listed = [
        (schedule, [(titles[key], fees.describe(rate)) for key, rate in rates.items()])
        for schedule in FeeSchedule.objects.all()
        if (rates := fees.rates_of(schedule))
    ]
    in_force = FeeSchedule.on(timezone.localdate())
    return topic_page(request, Topic.FEES, schedules=listed, in_force=in_force)


@director_only
def edit(request: SignedInRequest, pk: int | None = None) -> HttpResponse:
    old = None if pk is None else get_object_or_404(FeeSchedule, pk=pk)
    today = timezone.localdate()
    form = FeeScheduleForm(
        request.POST if request.method == "POST" else None,
        rates=fees.rates_of(old or FeeSchedule.on(today)),
        initial={"effective_on": old.effective_on, "resolution": old.resolution} if old else {},
    )
    if form.is_valid():
        try:
            fees.save_schedule(request.user, replacing=old, **form.arguments())
        except Refused as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, "The fees are saved. Those already billed do not change.")
            return redirect("settings_fees")
    return render(request, "town/fee_schedule.html", {"form": form, "old": old})


@director_only
@require_POST
def delete(request: SignedInRequest, pk: int) -> HttpResponse:
    try:
        if schedule := FeeSchedule.objects.filter(pk=pk).first():
            fees.delete_schedule(request.user, schedule)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, "Those fees are deleted, and will not take effect.")
    return redirect("settings_fees")
