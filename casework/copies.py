"""Showing someone a page again without drawing it again, while nothing on it can have changed."""

import hashlib
import re
from collections.abc import Callable
from uuid import uuid4

from django.contrib.messages import get_messages
from django.core.cache import caches
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import get_token
from django.utils import timezone

from casework import edition
from casework.remembering import remembering

# It divides an hour, so no copy outlasts the day that it was drawn on.
MINUTES = 15
CSRF_TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')
FORM_KEY = re.compile(r'name="key" value="[\w-]+"')


def copied(
    request: HttpRequest, draw: Callable[[], HttpResponseBase], *also: object
) -> HttpResponseBase:
    """This person's copy of the page, if no record has changed in this quarter hour since then.

    Anything else that the page depends on goes in `also`.
    """
    is_plain = request.method == "GET" and not request.GET and not get_messages(request)
    if not is_plain or connection.in_atomic_block:  # What a transaction sees may be rolled back.
        return draw()
    quarter = timezone.now().timestamp() // (MINUTES * 60)
    label = repr((edition.current(), quarter, *also))
    slot = hashlib.sha256(f"{request.user.pk} {request.path}".encode()).hexdigest()
    kept_label, html = caches["pages"].get(slot, ("", ""))
    if kept_label == label:
        return HttpResponse(_with_new_tokens(html, request))
    # All is read afresh after the edition, so a copy can be newer than its label but never older.
    with remembering():
        response = draw()
    if response.status_code == 200 and isinstance(response, HttpResponse):
        caches["pages"].set(slot, (label, response.text), MINUTES * 60)
    return response


def _with_new_tokens(html: str, request: HttpRequest) -> str:
    """Two tabs that shared a one-time key would have the second one's form taken for a repeat."""
    html = CSRF_TOKEN.sub(f'name="csrfmiddlewaretoken" value="{get_token(request)}"', html)
    return FORM_KEY.sub(lambda _: f'name="key" value="{uuid4()}"', html)
