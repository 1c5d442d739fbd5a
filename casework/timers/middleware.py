from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from casework.timers.sweep import settle_all

Handler = Callable[[HttpRequest], HttpResponse]


def settle_before_showing(get_response: Handler) -> Handler:
    """The law does not wait for a worker, so no page shows a state that time has overtaken."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path != "/healthz":  # It must be able to say that the database is down.
            settle_all()
        return get_response(request)

    return middleware
