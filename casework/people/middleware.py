from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from casework.people import two_factor

Handler = Callable[[HttpRequest], HttpResponse]


def ask_for_second_factor(get_response: Handler) -> Handler:
    """Staff who owe one are kept from public pages too, because some of those show staff more."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if (
            not request.path_info.startswith(settings.OPEN_WITHOUT_SECOND_FACTOR)
            and request.user.is_authenticated
            and two_factor.is_owed_by(request.user)
        ):
            return redirect("mfa_index")
        return get_response(request)

    return middleware


def keep_pages_private(get_response: Handler) -> Handler:
    """Not `no-store`: Back must still find what was typed, and the form's one-time key."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.session.accessed:
            response.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware
