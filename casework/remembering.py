"""Asking the database each question once while a page is drawn.

A page's rules ask the same things over and over: a person's roles, the office calendar, a case's
last submittal. Nothing is kept past the request, or past a statement that writes or locks.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar, cast

from django.db import connection, models
from django.http import HttpRequest, HttpResponse

Reader = TypeVar("Reader", bound=Callable[..., Any])
Handler = Callable[[HttpRequest], HttpResponse]

_answers: ContextVar[dict[Hashable, Any] | None] = ContextVar("answers", default=None)


def remembered(read: Reader) -> Reader:
    """For a function that only reads. Its callers share one answer."""

    @wraps(read)
    def recall(*args: Any, **named: Any) -> Any:
        if (answers := _answers.get()) is None:
            return read(*args, **named)
        # Two copies of one row may differ, so a record counts by its identity.
        given = (id(arg) if isinstance(arg, models.Model) else arg for arg in args)
        key = (read, *given, *named.items())
        if key not in answers:
            answers[key] = read(*args, **named), args  # Kept, or another could take an id.
        return answers[key][0]

    return cast(Reader, recall)


@contextmanager
def remembering() -> Iterator[None]:
    answers: dict[Hashable, Any] = {}

    def forget_on_change(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if not sql.startswith(("SELECT", "(SELECT")) or "FOR UPDATE" in sql:
            answers.clear()
        return execute(sql, *rest)

    token = _answers.set(answers)
    try:
        with connection.execute_wrapper(forget_on_change):
            yield
    finally:
        _answers.reset(token)


@contextmanager
def afresh() -> Iterator[None]:
    """For an act, which must read the same when a page rehearses it as when it is posted."""
    token = _answers.set(None)
    try:
        yield
    finally:
        _answers.reset(token)


def remember_while_showing(get_response: Handler) -> Handler:
    """A form that is posted may lead to an act, and an act reads everything afresh."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):
            return get_response(request)
        with remembering():
            return get_response(request)

    return middleware
