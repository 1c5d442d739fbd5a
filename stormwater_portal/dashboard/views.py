from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST
from django_tables2 import RequestConfig

from casework.cases.listing import case_table
from casework.copies import copied
from casework.downloads import download
from casework.notices import actions as notices
from casework.notices import outbox, pdf
from casework.notices.models import Email
from casework.people.access import SignedInRequest, staff
from casework.people.models import Role
from casework.timers import actions as timers
from casework.timers.models import Timers
from casework.town.models import SettingsChange
from stormwater_portal.dashboard.agenda import Agenda
from stormwater_portal.dashboard.case_list import CappedPaginator, CaseFilter, CaseTable, listed_for
from stormwater_portal.dashboard.downloads import agenda_table


@staff()
def dashboard(request: SignedInRequest) -> HttpResponseBase:
    if "format" in request.GET:
        return download(request, agenda_table(_agenda(request)), "dashboard")
    timers, stuck = Timers.checked(), Email.objects.stuck().count()
    stopped = timers.is_stale and [timers.swept_at]
    return copied(request, lambda: _draw(request, timers), timers.doubt, stopped, stuck)


def _agenda(request: SignedInRequest) -> Agenda:
    return Agenda(request.user, timezone.localdate())


def _draw(request: SignedInRequest, timers: Timers) -> HttpResponse:
    agenda = _agenda(request)
    periods = agenda.discharge_periods()
    context = {
        "powers": agenda.powers,
        "reviews": agenda.reviews(),
        "claimable": agenda.claimable(),
        "recently_deemed": agenda.recently_deemed(),
        "discharge_periods": [each for each in periods if not each.can_wait],
        "later_periods": [each for each in periods if each.can_wait],
        "chores": agenda.chores(),
        "waiting": agenda.waiting(),
        "failed_emails": agenda.emails().failed(),
        "stuck_emails": agenda.emails().stuck().count(),
        "timers": timers,
        "held_letters": agenda.held_letters(),
        "placeholders": SettingsChange.unconfirmed(),
        "makes_pdfs": pdf.available(),
        "sends_mail": not outbox.only_saves_files(),
    }
    return render(request, "dashboard/dashboard.html", context)


@staff()
def case_list(request: SignedInRequest) -> HttpResponseBase:
    found = CaseFilter(request.GET, listed_for(request.user))
    table = CaseTable(found.qs)
    RequestConfig(request, paginate=False).configure(table)
    cases = table.data.data
    if "format" in request.GET:
        columns = {"kind": "kind", "party": "applicant_name", "filed_on": "filed_on"}
        return download(request, case_table(cases, **columns, answer_by="due_on"), "cases")
    asked = request.GET.get("page", "")
    page = CappedPaginator(cases, asked).get_page(asked)
    context = {"form": found.form, "table": table, "page": page}
    return render(request, "dashboard/case_list.html", context)


@staff(Role.DIRECTOR)
@require_POST
def confirm_record(request: SignedInRequest) -> HttpResponse:
    timers.confirm_record(request.user)
    messages.success(request, "Thank you. Any automatic letters that waited are on their way.")
    return redirect("dashboard")


def _email(request: SignedInRequest, pk: int) -> Email:
    return get_object_or_404(_agenda(request).emails(), pk=pk)


@staff()
@require_POST
def retry_email(request: SignedInRequest, pk: int) -> HttpResponse:
    outbox.retry(_email(request, pk))
    messages.success(request, "We are trying again. It leaves this list once it has been sent.")
    return redirect("dashboard")


@staff()
@require_POST
def dismiss_email(request: SignedInRequest, pk: int) -> HttpResponse:
    notices.dismiss_failure(_email(request, pk), request.user)
    messages.success(request, "We have stopped trying that e-mail.")
    return redirect("dashboard")
