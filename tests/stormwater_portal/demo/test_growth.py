"""Closed cases cost the daily pages and the sweep nothing. `benchmarks.speed` times the same."""

from functools import partial
from unittest.mock import Mock

from django.db import connection
from django.test.utils import CaptureQueriesContext

from casework.cases.models import Case
from casework.timers import sweep
from stormwater_portal.dashboard import case_list
from stormwater_portal.demo import cast, closed_cases
from tests import builders


def cost(job):
    """Its queries, and on SQLite its steps, of which reading a row takes several."""
    job()
    if connection.vendor == "sqlite":  # Else each unmerged part of the index adds its own steps.
        connection.cursor().execute("INSERT INTO case_trigrams (case_trigrams) VALUES ('optimize')")
    steps = []
    watch = getattr(connection.connection, "set_progress_handler", Mock())
    watch(partial(steps.append, 1), 1)
    try:
        with CaptureQueriesContext(connection) as queries:
            job()
    finally:
        watch(None, 1)
    return len(queries), len(steps)


def test_closed_cases_add_no_query_and_are_not_read(on, demo, one_story, as_user, monkeypatch):
    monkeypatch.setattr(case_list, "COUNTED", 30)
    monkeypatch.setattr(sweep.outbox.pdf, "available", lambda: False)
    demo("--cases", "40")
    application = Case.objects.get(state="under_review")
    permit = builders.permit(cast.APPLICANT.user, cast.CLERK.user, cast.DIRECTOR.user)
    client = as_user(cast.DIRECTOR.user)
    urls = ["/staff/", "/staff/cases/", "/search/?q=makebelieve"]
    urls += [application.get_absolute_url(), permit.get_absolute_url()]
    jobs = {url: lambda url=url: client.get(url) for url in urls} | {"sweep": sweep.sweep}

    before = {name: cost(job) for name, job in jobs.items()}
    closed_cases.add(400)
    for name, (queries, steps) in before.items():
        queries_now, steps_now = cost(jobs[name])
        assert queries_now == queries, name
        assert steps_now < steps + 400, name

    listed = client.get("/staff/cases/", {"page": 10}).content.decode()
    assert "More than 270 cases" in listed
    assert "Page 10<" in listed
    assert f"{Case.objects.count()} cases" in client.get("/staff/cases/", {"page": 99}).text
