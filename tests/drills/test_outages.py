"""Redis, the mail server and PostgreSQL go away under a running portal."""

import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor

from casework.timers import nudge
from tests import builders
from tests.drills.office import APPLICANT, LONGEST_PAGE_SECONDS, Office
from tests.servers import fetch, wait_for


def test_people_file_while_redis_is_frozen_stopped_and_emptied(stack):
    office = Office(stack)
    stack.start()

    # Frozen, it takes connections and never answers.
    stack.redis.popen.send_signal(signal.SIGSTOP)
    office.file("2027-04-12")
    assert "The broker could not be reached" in stack.web.output

    stack.kill(stack.redis)
    stack.move_on("2027-04-13 09:00")
    office.file("2027-04-13")
    # Someone new cannot file until an e-mail has confirmed their address.
    account = {"name": "New Example", "email": "new@example.org", "password1": builders.PASSWORD}
    stack.browser().submit("/accounts/signup/", **account)
    wait_for(lambda: stack.mail.find("new@example.org", "onfirm"), "the link to confirm")
    stack.move_on("2027-04-13 11:00")
    assert stack.health()["timers"] == "stale"
    assert "Not running" in office.dashboard()

    # It comes back with nothing in it, to the same worker and beat.
    stack.start_redis()
    stack.wait_for_sweeps(2)

    # And is emptied while it holds work that nobody has taken.
    wait_for(lambda: not stack.unsent(), "the morning's mail")
    stack.kill(stack.worker)
    time.sleep(nudge.PAUSE_SECONDS)  # Until then the web server sends the mail itself.
    office.file("2027-04-13")
    assert stack.broker.llen("celery") > 0
    assert stack.unsent() > 0
    stack.broker.flushall()
    stack.start_worker()
    wait_for(lambda: not stack.unsent(), "the mail whose tasks were lost")

    # And once more, under a running worker.
    stack.broker.flushall()
    stack.move_on("2027-04-14 09:00")
    office.check("2027-04-14")
    assert stack.beat.popen.poll() is None


def test_people_file_through_a_day_without_mail(stack):
    office = Office(stack)
    stack.start()

    def all_have_failed():
        return stack.health()["failed_emails"] == stack.unsent() > 0

    # First it refuses connections.
    stack.mail.stop()
    office.file("2027-04-12")
    for hour in ("12 19", "12 23", "13 03", "13 07", "13 11"):
        stack.clock.set(f"2027-04-{hour}:00")
        stack.wait_for_sweeps(2)
    wait_for(all_have_failed, "every message to be reported")
    assert "The mail server could not be reached. We keep trying." in office.dashboard()

    # Then it takes them and says nothing, so that each try lasts until its timeout.
    with socket.create_server(("127.0.0.1", stack.mail.port)) as silent:
        stack.clock.set("2027-04-13 16:30")
        silent.settimeout(60)
        with silent.accept()[0]:
            office.file("2027-04-13")
            wait_for(all_have_failed, "every message to be reported")
            stack.wait_for_sweeps()
        assert stack.health()["timers"] == "ok"
    assert stack.mail.find(APPLICANT, "") == []

    stack.mail.start()
    stack.move_on("2027-04-13 18:00")  # The longest wait between tries is an hour.
    office.check("2027-04-13")


def test_postgresql_restarts_under_the_web_server_and_the_worker(stack):
    office, database = Office(stack), stack.database
    stack.start()
    office.file("2027-04-12")
    wait_for(lambda: not stack.unsent(), "the receipts")

    # A busy moment fills the pools, and a restart leaves every connection in them dead.
    with ThreadPoolExecutor(20) as crowd, stack.stalling("timers_timers", reads_too=True):
        for _ in range(20):
            crowd.submit(fetch, f"{stack.url}/healthz")
        blocked = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
        wait_for(lambda: stack.value(blocked) >= 10, "the pools to fill")
    database.stop()
    database.start()
    visitor = stack.browser()
    assert [visitor.get("/report/").status for _ in range(10)] == [200] * 10
    assert visitor.longest_wait < LONGEST_PAGE_SECONDS

    # Then it crashes, with a filing and a sweep each halfway through its transaction.
    applicant, case = stack.browser("applicant"), stack.case_page(next(office.depots))
    form = applicant.form(f"{case}submit/") | {"by_mail": "portal", "truthful": "on"}
    with ThreadPoolExecutor() as tab, stack.stalling("notices_notice") as wait_for_the_write:
        answer = tab.submit(applicant.post, f"{case}submit/", form)
        wait_for_the_write()
        stack.clock.set("2027-04-13 09:00")
        wait_for_the_write(2)
        database.stop("immediate")
    assert answer.result().status == 503
    assert "cannot reach its records" in answer.result().text
    status, body = fetch(f"{stack.url}/healthz")
    assert (status, '"database": "down"' in body) == (503, True)

    database.start()
    wait_for(lambda: stack.health()["database"] == "ok", "the portal to recover")
    assert stack.value("SELECT state FROM cases_case WHERE title = 'Second depot'") == "draft"
    # The same form, sent again, is filed once.
    for _ in range(2):
        office.acknowledge(applicant.post(f"{case}submit/", form), case, "2027-04-13")
    assert sorted(office.applications) == ["SW-2027-0003", "SW-2027-0004"]
    office.check("2027-04-13")
