"""Requests that ask only whether someone is let in, and whether anything was written.

Every guard is the portal's own. What is left out has no say in admission and is tested elsewhere:
drawing the page, settling deadlines, and asking again what was already asked of the same scene.
"""

import logging
from copy import copy
from dataclasses import dataclass, field
from functools import cache

from django.contrib.auth.models import AnonymousUser
from django.db import connection, transaction
from django.forms import BaseForm
from django.http import Http404
from django.template.backends.django import Template
from django.test import Client
from django.urls import get_resolver

from casework.cases import views
from casework.notices import pdf
from casework.people.models import User

LEFT_OUT = ("csp.", "whitenoise.", "casework.timers.", "casework.people.middleware.")
SIGN_IN = "django.contrib.auth.middleware.AuthenticationMiddleware"


def already_signed_in(get_response):
    def middleware(request):
        request.user = copy(request.META["tests.user"])
        for remembered in ("works_for_town", "is_director"):  # A test may have given them a role.
            vars(request.user).pop(remembered, None)
        return get_response(request)

    return middleware


@dataclass
class Answer:
    status: int = 0
    location: str = ""
    writes: list = field(default_factory=list)
    forms: list = field(default_factory=list)

    @property
    def admitted(self):
        return self.status not in (401, 403, 404, 405) and not self.location.startswith(
            "/accounts/login/"
        )

    @property
    def is_refusal(self):
        """And one that changed nothing."""
        return not (self.admitted or self.writes)


class Door:
    def __init__(self, people, settings, monkeypatch):
        self.people, self.client = people | {"visitor": AnonymousUser()}, Client()
        settings.MIDDLEWARE = [
            f"{__name__}.already_signed_in" if name == SIGN_IN else name
            for name in settings.MIDDLEWARE
            if not name.startswith(LEFT_OUT)
        ]
        monkeypatch.setattr(pdf, "_weasyprint", lambda: None)
        monkeypatch.setattr(Template, "render", lambda *args, **kwargs: "")
        monkeypatch.setattr(BaseForm, "__init__", self.noting_forms(BaseForm.__init__))
        monkeypatch.setattr(logging.getLogger("django.request"), "disabled", True)
        resolver = get_resolver(settings.ROOT_URLCONF)
        monkeypatch.setattr(resolver, "resolve", cache(resolver.resolve))
        monkeypatch.setattr(User, "powers", cache(User.powers))
        monkeypatch.setattr(views, "visible_case", asked_once(views.visible_case))

    def noting_forms(self, make):
        def make_and_note(form, *args, **kwargs):
            make(form, *args, **kwargs)
            self.answer.forms.append(form)

        return make_and_note

    def note_writes(self, execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            self.answer.writes.append(sql)
        return execute(sql, *rest)

    def knock(self, role, url, data=None, method="GET"):
        """With `data` it is a POST. Whatever it does is undone."""
        self.answer = answer = Answer()
        self.client.cookies.clear()
        user = {"tests.user": self.people[role]}
        with transaction.atomic():
            with connection.execute_wrapper(self.note_writes):
                if data is None:
                    response = self.client.generic(method, url, **user)
                else:
                    response = self.client.post(url, data, **user)
            transaction.set_rollback(True)
        answer.status, answer.location = response.status_code, response.get("Location", "")
        assert answer.status < 500, url
        return answer


def asked_once(visible_case):
    @cache
    def ask(user, uuid):
        try:
            return visible_case(user, uuid)
        except Http404:
            return None

    def recall(user, uuid):
        if found := ask(user, uuid):
            return copy(found[0]), found[1]
        raise Http404

    return recall
