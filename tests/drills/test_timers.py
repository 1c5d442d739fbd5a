"""The worker dies, beat runs twice, the clock is wrong, and everything is left off."""

import signal

from tests.drills.office import APPLICANT, WAREHOUSES, Office
from tests.servers import wait_for

STATES = "SELECT state FROM cases_case WHERE number = ANY(%s)"
OFFENSES = "SELECT count(*) FROM ledger_ledgerentry WHERE purpose = 'exposure'"


def test_a_worker_killed_in_mid_sweep_leaves_nothing_half_done(stack):
    office = Office(stack)
    stack.start()

    with stack.stalling("ledger_ledgerentry") as wait_for_the_forfeiture:
        # The approval has been decided, and its transaction is about to store the letter.
        with stack.stalling("notices_notice") as wait_for_the_letter:
            stack.clock.set("2027-04-13 00:01")
            wait_for_the_letter()
            assert stack.kill(stack.worker) == -signal.SIGKILL
        assert stack.rows(STATES, list(WAREHOUSES)) == [("under_review",)] * 2

        # The next worker gets as far as the day's forfeiture.
        stack.start_worker()
        wait_for(lambda: stack.rows(STATES, list(WAREHOUSES)) == [("deemed_approved",)] * 2, "both")
        wait_for_the_forfeiture()
        assert stack.kill(stack.worker) == -signal.SIGKILL
    assert stack.value(OFFENSES) == 43  # March 1 to April 12.

    office.file("2027-04-13")
    stack.clock.set("2027-04-13 09:00")
    health, waiting = stack.health(), stack.unsent()
    assert waiting > 1
    assert (health["timers"], health["stuck_notices"]) == ("stale", waiting)
    dashboard = office.dashboard()
    assert "Not running" in dashboard
    assert f"Stuck {waiting} e-mails have waited over an hour" in dashboard

    stack.start_worker()
    office.check("2027-04-13")


def test_a_worker_killed_in_mid_mail_loses_no_message(stack):
    office, mail = Office(stack), stack.mail
    stack.start()

    # Both of the worker's processes hang: one after its message was taken, and one before.
    mail.hang_after_keeping = [True, False]
    stack.clock.set("2027-04-13 09:00")
    wait_for(lambda: len(mail.hung_on) == 2, "two messages in flight")
    assert stack.kill(stack.worker) == -signal.SIGKILL
    in_flight = "SELECT count(*) FROM notices_email WHERE sent_at IS NULL AND attempts = 1"
    assert stack.value(f"{in_flight} AND error = ''") == 2

    # The dead worker's claims are respected until they run out, and the rest of the mail goes.
    stack.start_worker()
    office.file("2027-04-13")
    wait_for(lambda: stack.unsent() == 2, "the other messages")
    stack.wait_for_sweeps(2)
    assert stack.value(in_flight) == stack.unsent() == 2

    stack.clock.set("2027-04-13 09:30")
    office.check("2027-04-13", repeated=mail.hung_on[:1])


def test_two_beats_and_two_workers_do_everything_once(stack):
    office = Office(stack)
    stack.portal.script("from tests.drills import scene; scene.directors_digest()")
    stack.start()
    beats = [stack.beat, stack.start_beat()]
    for beat in beats:
        beat.wait_to_say("Sending due task sweep")
    stack.start_worker()
    stack.worker.wait_to_say(" ready.")

    # Three sweeps find the same lapsed review before any of them can finish with it.
    with stack.stalling("notices_notice") as wait_for_the_write:
        stack.clock.set("2027-04-13 09:00")
        wait_for_the_write()
        waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
        wait_for(lambda: stack.value(waiting) >= 3, "the sweeps to meet")
    stack.wait_for_sweeps(2)
    office.file("2027-04-13")  # After today's digest, so that there is news for tomorrow's.
    stack.move_on("2027-04-14 09:00")

    office.check("2027-04-14")
    assert len(stack.mail.find("director@example.org", "digest for Wednesday, April 14")) == 1
    assert [beat.popen.poll() for beat in beats] == [None, None]


def test_the_sweeps_go_on_when_the_clock_is_set_back(stack):
    office = Office(stack)
    stack.start()
    stack.clock.set("2027-04-11 16:30")
    wait_for(lambda: stack.value("SELECT swept_at FROM timers_timers").day == 11, "a sweep")
    beats = stack.beat.output.count("Sending due task sweep")
    wait_for(lambda: stack.beat.output.count("Sending due task sweep") > beats + 2, "more beats")
    assert "The server's clock ran backward" in office.dashboard()

    stack.move_on("2027-04-13 09:00")
    office.confirm_record()
    office.check("2027-04-13")


def test_after_45_days_off_every_date_is_the_one_it_would_have_been(march):
    stack, office = march, Office(march)
    stack.start()
    for process in (stack.web, stack.beat, stack.worker, stack.redis):
        stack.kill(process)
    stack.mail.stop()
    stack.database.stop()
    stack.clock.set("2027-04-15 09:00")

    stack.database.start()
    assert stack.rows(STATES, list(WAREHOUSES)) == [("under_review",)] * 2
    assert stack.value(OFFENSES) == 1
    stack.mail.start()
    stack.start_redis()
    stack.start_web()
    assert stack.health()["timers"] == "stale"
    assert "Not running" in office.dashboard()

    stack.start_worker()
    stack.start_beat()
    stack.wait_for_sweeps(2)
    office.file("2027-04-15")
    assert stack.health()["stuck_notices"] == 2
    assert "Automatic letters are on hold The timers did not run" in office.dashboard()
    assert stack.mail.find(APPLICANT, "deemed approved") == []

    office.confirm_record()
    office.check("2027-04-15")
