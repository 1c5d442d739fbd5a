"""The form that anyone may send, and the page behind their private link."""

from allauth.account.adapter import get_adapter
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django_ratelimit.core import is_ratelimited

from casework.forms import entry_key, form_key
from casework.people.access import public
from idde.reports import following, reporting
from idde.reports.forms import PublicForm
from idde.reports.models import Report

# Every post counts, because one with a mistake in it stores its photos too.
RATE = "15/h"


def client_address(request: HttpRequest) -> str:
    """As the limit on sign-ins finds it, behind a proxy or not."""
    return get_adapter().get_client_ip(request)


@public
def report_discharge(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _show(request, PublicForm(case=None, user=None))
    key = entry_key(request)
    report = Report.objects.filter(key=key).first()
    if report is None:
        if is_ratelimited(request, "report", key="ip", rate=RATE, increment=True):
            form = PublicForm(request.POST, case=None, user=None)
            form.errors.clear()
            return _show(request, form, limited=True)
        form = PublicForm(request.POST, request.FILES, case=None, user=None)
        if not form.is_valid():
            return _show(request, form)
        report = reporting.send(**form.arguments(), key=key)
    return redirect(f"{report.get_absolute_url()}?sent")


def _show(request: HttpRequest, form: PublicForm, *, limited: bool = False) -> HttpResponse:
    context = {"form": form, "key": form_key(request), "limited": limited}
    return render(request, "reports/report.html", context, status=429 if limited else 200)


@public
@never_cache
def follow_report(request: HttpRequest, token: str) -> HttpResponse:
    """A link can be forwarded, so the page does not even repeat what the reporter wrote."""
    if report := Report.objects.filter(token=token).first():
        case = report.handled_as
        heading, sentence = following.NEWS[case.state]
        context = {
            "number": report.discharge.number,
            "received_on": report.received_on,
            "link": report.link,
            "emailed": bool(report.email),
            "merged": case != report.discharge,
            "closed_on": case.closed_on,
            "heading": heading,
            "sentence": sentence,
            "sent": "sent" in request.GET,
        }
        response = render(request, "reports/follow.html", context)
    else:
        response = render(request, "reports/no_report.html", status=404)
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response
