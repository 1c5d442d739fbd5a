"""What people do during a drill, and what must be true after every one.

The dates are counted by hand from the ordinance, and the records are read with plain SQL.
"""

import re
from collections import Counter
from datetime import date, timedelta

from tests.servers import wait_for

# Thirty business days (§ 266-9C), which are six weeks while no holiday falls in them.
ANSWER_BY = {
    "2027-03-01": "2027-04-12",
    "2027-04-12": "2027-05-24",
    "2027-04-13": "2027-05-25",
    "2027-04-14": "2027-05-26",
    "2027-04-15": "2027-05-27",
}
WAREHOUSES = ("SW-2027-0001", "SW-2027-0002")
# The scene's deadlines from April 13 on: case, kind, first day, last day, and day of lapse.
DEADLINES = [
    *((number, "review", "2027-03-01", "2027-04-12", "2027-04-13") for number in WAREHOUSES),
    # Thirty days, from the day on which the law approved, whenever the portal noticed.
    *((number, "appeal", "2027-04-13", "2027-05-13", None) for number in WAREHOUSES),
    ("SWV-2027-0001", "remedial_step", "2027-03-01", "2027-03-15", "2027-03-16"),
    ("SWV-2027-0001", "appeal", "2027-03-01", "2027-03-31", "2027-04-01"),
    ("IDD-2027-0001", "discharge_cure", "2027-03-01", "2027-03-15", "2027-03-16"),
    ("IDD-2027-0001", "discharge_appeal", "2027-03-01", "2027-03-15", "2027-03-16"),
    ("IDD-2027-0001", "discharge_tell_state", "2027-03-01", "2027-03-31", "2027-04-01"),
]
FIRST_OFFENSE, DAILY_CENTS = date(2027, 3, 1), 500_00
APPLICANT = "applicant@example.org"
# A timeout of the mail server is 30 seconds. A page that waited for one would exceed this.
LONGEST_PAGE_SECONDS = 25


class Office:
    """Remembers whatever a page acknowledged."""

    def __init__(self, stack):
        self.stack = stack
        self.applications, self.reports = {}, []
        self.depots = iter(("First depot", "Second depot", "Third depot"))

    def file_application(self, today):
        applicant, case = self.stack.browser("applicant"), self.stack.case_page(next(self.depots))
        page = applicant.submit(f"{case}submit/", by_mail="portal", truthful="on")
        self.acknowledge(page, case, today)
        assert applicant.longest_wait < LONGEST_PAGE_SECONDS

    def acknowledge(self, page, case, today):
        assert (page.status, page.path) == (200, case), page.text
        self.applications[re.search(r"SW-2027-\d{4}", page.text)[0]] = today

    def report_discharge(self):
        neighbor = self.stack.browser()
        page = neighbor.submit("/report/", address="Mill Road", sight="oil")
        assert page.status == 200
        self.reports.append((page.path, re.search(r"IDD-2027-\d{4}", page.text)[0]))
        assert neighbor.longest_wait < LONGEST_PAGE_SECONDS

    def file(self, today):
        self.file_application(today)
        self.report_discharge()

    def dashboard(self):
        page = self.stack.browser("director").get("/staff/")
        assert page.status == 200
        return page.text

    def confirm_record(self):
        director = self.stack.browser("director")
        token = re.search(
            r'"csrfmiddlewaretoken" value="(\w+)', director.get("/staff/").content.decode()
        )
        page = director.post("/staff/confirm-record/", {"csrfmiddlewaretoken": token[1]})
        assert "on their way" in page.text

    def check(self, today, *, repeated=()):
        """`repeated` names the messages that the mail server may rightly have had twice."""
        self.stack.wait_for_sweeps(2)
        wait_for(lambda: not self.stack.unsent(), "the outbox to empty")
        self.check_deadlines()
        self.check_forfeitures(date.fromisoformat(today))
        self.check_notices(repeated)
        self.check_acknowledged()
        self.check_health()
        self.stack.portal.output("verify")

    def check_deadlines(self):
        found = self.stack.rows("""
            SELECT number, d.kind, starts_on::text, due_on::text, d.closed_on::text
            FROM deadlines_deadline d JOIN cases_case c ON c.id = case_id
        """)
        new = [(n, "review", day, ANSWER_BY[day], None) for n, day in self.applications.items()]
        assert Counter(found) == Counter(DEADLINES + new)
        decided = self.stack.rows("""
            SELECT number, state, code, decided_on::text
            FROM decisions_decision JOIN cases_case c ON c.id = case_id
            WHERE c.kind = 'application' ORDER BY number
        """)
        by_law = ("deemed_approved", "application.deemed_approved", "2027-04-13")
        assert decided == [(number, *by_law) for number in WAREHOUSES]
        assert self.stack.value("SELECT count(*) FROM cases_case WHERE kind = 'permit'") == 2

    def check_forfeitures(self, today):
        """Each day from the first to today is one offense (§ 266-14I)."""
        days = (FIRST_OFFENSE + timedelta(n) for n in range((today - FIRST_OFFENSE).days + 1))
        entries = """
            SELECT date, sum(amount_cents) FROM ledger_ledgerentry WHERE purpose = 'exposure'
            GROUP BY date
        """
        assert sorted(self.stack.rows(entries)) == [(day, DAILY_CENTS) for day in days]

    def check_notices(self, repeated):
        rows, mail = self.stack.rows, self.stack.mail
        for made in (
            "SELECT case_id, title FROM notices_notice",
            'SELECT "to", subject FROM notices_email',
        ):
            assert [each for each, times in Counter(rows(made)).items() if times > 1] == []

        queued = rows("SELECT uuid FROM notices_email WHERE id > %s", self.stack.sent_before)
        once_each = [f"<{uuid}@127.0.0.1>" for (uuid,) in queued]
        assert Counter(m["Message-ID"] for m in mail.messages) == Counter([*once_each, *repeated])
        for number in WAREHOUSES:
            self.check_letter_arrived(number, "deemed approved")

    def check_letter_arrived(self, number, subject):
        about = self.stack.mail.find(APPLICANT, number)
        (message,) = {m["Message-ID"]: m for m in about if subject in m["Subject"]}.values()
        (letter,) = message.iter_attachments()
        assert letter.get_content().rstrip().endswith(b"%%EOF")

    def check_acknowledged(self):
        filed = "SELECT state, filed_on::text FROM cases_case WHERE number = %s"
        for number, day in self.applications.items():
            assert self.stack.rows(filed, number) == [("under_review", day)]
            self.check_letter_arrived(number, "Receipt")
        for link, number in self.reports:
            assert number in self.stack.browser().get(link).text

    def check_health(self):
        well = {"database": "ok", "timers": "ok", "failed_emails": 0, "stuck_notices": 0}
        assert self.stack.health() == well
        dashboard = self.dashboard()
        assert "No notice has failed" in dashboard
        assert "Not running" not in dashboard
        assert "letters are on hold" not in dashboard
