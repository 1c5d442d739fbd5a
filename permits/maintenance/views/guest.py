"""The page behind the link and the QR code on an owner's letter."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from casework.forms import entry_key, form_key
from casework.inspections.actions.corrections import outstanding
from casework.people.access import public
from casework.refusals import Refused
from permits.maintenance import schedule
from permits.maintenance.actions import reports
from permits.maintenance.forms import ReportForm
from permits.maintenance.links import Link
from permits.maintenance.models import Practice


@public
@never_cache
def answer_by_link(request: HttpRequest, token: str) -> HttpResponse:
    link = Link.read(token)
    practice = Practice.objects.filter(number=link.number).first() if link else None
    if link is None or practice is None:
        return _dead_end(request, "damaged", status=404)
    if not link.is_theirs_still(practice):
        return _dead_end(request, "passed")
    if timezone.localdate() > link.expires_on:
        if "renew" not in request.POST:
            return _dead_end(request, "expired", expired_on=link.expires_on)
        reports.renew_link(practice, link)
        return _dead_end(request, "renewed", status=200)

    form = ReportForm(request.POST or None, request.FILES, case=practice, user=None)
    if request.method == "POST" and form.is_valid():
        try:
            reports.send_by_link(practice, link, key=entry_key(request), **form.arguments())
        except Refused as refusal:
            form.refuse(refusal)
        else:
            return redirect(f"{link.path}?sent")
    context = {
        "case": practice,
        "form": form,
        "key": form_key(request),
        "duties": schedule.owed_by_party(practice),
        "owed": outstanding(practice),
        "sent": request.method == "GET" and "sent" in request.GET,
    }
    return render(request, "maintenance/answer.html", context)


def _dead_end(request: HttpRequest, why: str, status: int = 410, **context: object) -> HttpResponse:
    return render(request, "maintenance/dead_link.html", {"why": why, **context}, status=status)
