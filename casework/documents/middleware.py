from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from casework.documents.storage import MEGABYTE, too_large
from casework.documents.stores import StoreFailed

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


class ExplainStoreFailureMiddleware(MiddlewareMixin):
    """For a download, or any other page with no form on which to say it."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, StoreFailed):
            return None
        return render(request, "503.html", {"problem": error}, status=503)
