"""Closed cases cost the daily pages and the sweep nothing. `benchmarks.speed` times the same."""

from datetime import timedelta
from functools import partial
from unittest.mock import Mock

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from casework.cases.models import Case
from casework.documents.models import Upload
from casework.notices.models import Email, Notice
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


def correspond(case, count):
    """What a case leaves behind, and `closed_cases` does not make."""
    long_ago, author = timezone.now() - timedelta(days=400), cast.CLERK.user
    letter = Notice.objects.filter(case=case).first()
    for _ in range(count):
        email = Email.objects.create(to="past@example.org", try_at=None, sent_at=long_ago)
        letter.deliveries.create(method="email", email=email, served_on=long_ago.date())
        case.messages.create(author=author, from_staff=False, awaits_staff=False)
        upload = Upload.objects.create(size=1, uploaded_at=long_ago)
        case.documents.create(upload=upload, purpose="correspondence")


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
    correspond(permit.approval.case, 400)
    for name, (queries, steps) in before.items():
        queries_now, steps_now = cost(jobs[name])
        assert queries_now == queries, name
        assert steps_now < steps + 400, name

    listed = client.get("/staff/cases/", {"page": 10}).content.decode()
    assert "More than 270 cases" in listed
    assert "Page 10<" in listed
    # The story's application, 440 closed cases, and the permit with its application and agreement.
    assert ">444 cases<" in client.get("/staff/cases/", {"page": 99}).text
