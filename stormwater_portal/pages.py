"""The pages that belong to no case."""

import sys

from django import db
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse

from casework.people.access import SignedInRequest, public, signed_in
from casework.people.models import Role
from casework.town.law import current_law


@public
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html")


@signed_in
def after_sign_in(request: SignedInRequest) -> HttpResponse:
    if request.user.works_for_town:
        return redirect("dashboard")
    sits_on_a_board = request.user.roles() & {Role.ZONING_BOARD, Role.TOWN_BOARD}
    return redirect("docket" if sits_on_a_board else "my_applications")


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "403_csrf.html", status=403)


def server_error(request: HttpRequest) -> HttpResponse:
    """Rendered without the request, since the usual page around it reads the database."""
    no_records = isinstance(sys.exception(), db.OperationalError | db.InterfaceError)
    status = 503 if no_records else 500
    if request.path_info.startswith(reverse("api_index")):
        detail = "The portal cannot reach its records." if no_records else "Something went wrong."
        return JsonResponse({"detail": detail}, status=status)
    page = render_to_string("500.html", {"no_records": no_records, "law": current_law()})
    return HttpResponse(page, status=status)
