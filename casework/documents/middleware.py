from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from casework.documents.storage import MEGABYTE, too_large

Handler = Callable[[HttpRequest], HttpResponse]


def refuse_oversized_requests(get_response: Handler) -> Handler:
    """Answer from the declared length, before any of an oversized body is read."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        # One megabyte more leaves room for the rest of the form.
        if length.isdecimal() and int(length) > (settings.MAX_UPLOAD_MB + 1) * MEGABYTE:
            context = {"problem": too_large("What you attached", int(length))}
            return render(request, "413.html", context, status=413)
        return get_response(request)

    return middleware
