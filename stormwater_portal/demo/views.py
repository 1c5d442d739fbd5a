"""Pages that only a demo has. Each would give a real portal away, so there they do not exist."""

import re

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from casework.notices.models import Email
from casework.people.access import public
from casework.people.models import User
from casework.town.models import Town
from idde.reports.models import Report
from permits.maintenance.links import Link
from permits.maintenance.models import Keeper, Practice
from stormwater_portal.demo import cast

EMAILS_A_PAGE = 20
MOST_OWNERS_LINKS = 6
MOST_REPORTS = 10
LOOPBACK = re.compile(r"http://127\.0\.0\.1:\d+")
LINK = re.compile(r"(https?://\S*[^\s.,;)])")


def _check_is_demo() -> None:
    if not Town.get().is_demo:
        raise Http404


@public
def sign_in(request: HttpRequest) -> HttpResponse:
    _check_is_demo()
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    account = request.POST.get("account", "")
    if account not in cast.ACCOUNTS:
        raise Http404
    user = User.objects.filter(email=cast.address(account), is_active=True).first()
    if user is None:
        messages.error(request, "That demo account has been changed or turned off.")
        return redirect("account_login")
    login(request, user, backend=settings.AUTHENTICATION_BACKENDS[0])
    wanted = request.POST.get("next", "")
    if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None):
        return redirect(wanted)
    return redirect("after_sign_in")


@public
@never_cache
def outbox(request: HttpRequest) -> HttpResponse:
    _check_is_demo()
    to = request.GET.get("to", "").replace("\0", "").strip()
    found = Email.objects.filter(to__icontains=to).order_by("-pk")
    page = Paginator(found, EMAILS_A_PAGE).get_page(request.GET.get("page"))
    emails = [(email, _parts(email.body)) for email in page]
    context = {
        "to": to,
        "page": page,
        "emails": emails,
        "links": _owners_links(),
        "reports": Report.objects.select_related("discharge").order_by("pk")[:MOST_REPORTS],
    }
    return render(request, "demo/outbox.html", context)


def _owners_links() -> list[tuple[Practice, Link]]:
    """Signed afresh, since those in the letters of a kept demo expire."""
    practices = Practice.objects.working().exclude(maintained_by=Keeper.TOWN).order_by("pk")
    today = timezone.localdate()
    return [(practice, Link.to(practice, today)) for practice in practices[:MOST_OWNERS_LINKS]]


def _parts(body: str) -> list[tuple[str, bool]]:
    """The text in pieces, each marked if it is a link."""
    body = LOOPBACK.sub(settings.SITE_URL, body)  # A kept demo may now be on another port.
    return [(words, place % 2 == 1) for place, words in enumerate(LINK.split(body.strip()))]
