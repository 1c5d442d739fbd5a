"""Letters, the outbox, and the hold on automatic letters."""

import socket
from datetime import date
from email import message_from_bytes, policy
from io import BytesIO

import pytest
from aiosmtpd.controller import Controller
from django.urls import reverse
from pypdf import PdfReader

from casework.notices import outbox, pdf
from casework.notices.models import Email
from casework.timers.sweep import sweep
from casework.town.models import Town
from permits.applications.actions import deciding
from standards.profile import Provision
from tests import builders
from tests.needs import need
from tests.pages import post_act, text
from tests.races import at_once

HOSTILE = '<img src="file:///x"> {{ 7|add:7 }} & "quotes"'


class Mailbox:
    def __init__(self):
        self.messages, self.unknown = [], set()

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.unknown:
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def smtp(settings):
    """A real mail server on loopback, which the test starts when it wants it up."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port
    server = Controller(Mailbox(), hostname="127.0.0.1", port=port)
    yield server
    server.stop(no_assert=True)


def test_a_letter_is_a_tagged_pdf_on_letterhead_that_keeps_text_as_text(under_review, director):
    need(pdf.available(), "Pango")
    Town.objects.update(address="1 Town Hall Road")
    deciding.disapprove(
        under_review, director, reasons=[Provision(section="§ 266-7", text=HOSTILE)]
    )
    reader = PdfReader(BytesIO(pdf.of(under_review.notices.last())))
    assert reader.root_object["/MarkInfo"]["/Marked"]
    assert "/StructTreeRoot" in reader.root_object
    assert reader.root_object["/Lang"] == "en-US"
    words = " ".join(reader.pages[0].extract_text().split())
    assert "Town of Sheboygan Department of Public Works 1 Town Hall Road" in words
    assert HOSTILE in words


def test_a_letter_never_changes_once_it_is_made(under_review, applicant, as_user):
    Town.objects.update(department="Bureau of Puddles")
    page = as_user(applicant).get(under_review.notices.first().get_absolute_url()).content.decode()
    assert "Puddles" not in page[: page.index("</main>")]


def test_without_pango_the_portal_says_so_and_serves_a_page_to_print(
    under_review, applicant, director, as_user, monkeypatch, mailoutbox
):
    monkeypatch.setattr(pdf, "_weasyprint", lambda: None)
    invoice = under_review.notices.get(kind="invoice")
    url = reverse("letter_pdf", args=[under_review.uuid, invoice.uuid])
    shown = text(as_user(applicant).get(url, follow=True))
    assert "Pango library is not installed" in shown
    assert "Amount due: $700.00" in shown
    assert "No PDFs" in text(as_user(director).get("/staff/"))
    assert outbox.deliver() == len(mailoutbox) == Email.objects.count()


def test_the_invoice_says_how_to_pay_and_links_to_the_towns_service(on, applicant):
    Town.objects.update(
        payment_instructions="Use the drop box.", payment_url="https://example.org/p"
    )
    invoice = builders.filed(applicant).notices.get(kind="invoice").html
    assert "Use the drop box." in invoice
    assert 'href="https://example.org/p"' in invoice


def test_mail_that_fails_is_put_before_staff_and_goes_when_the_server_is_back(
    on, smtp, applicant, director, as_user
):
    email = outbox.queue(applicant.email, "Hello\r\nBcc: other@example.org", "Body")
    assert outbox.deliver() == 0
    assert "mail server could not be reached" in text(as_user(director).get("/staff/"))
    smtp.start()
    assert outbox.deliver() == 0
    on("2027-03-01 10:05")
    assert (outbox.deliver(), outbox.deliver()) == (1, 0)
    (message,) = smtp.handler.messages
    assert (message["Subject"], message["Bcc"]) == ("Hello Bcc: other@example.org", None)
    assert str(email.uuid) in message["Message-ID"]
    assert not Email.objects.failed().exists()


def test_a_refused_address_waits_for_staff(on, smtp, applicant, director, as_user):
    smtp.handler.unknown.add(applicant.email)
    smtp.start()
    email, staff = outbox.queue(applicant.email, "Hello", "Body"), as_user(director)
    outbox.deliver()
    assert "550 No such mailbox We have stopped trying" in text(staff.get("/staff/"))
    smtp.handler.unknown.clear()
    staff.post(reverse("retry_email", args=[email.pk]))
    assert outbox.deliver() == 1


def test_two_senders_at_once_send_each_message_once(transactional_db, smtp):
    smtp.start()
    for number in range(8):
        outbox.queue("applicant@example.org", f"Message {number}", "Body")
    assert sum(at_once(outbox.deliver, outbox.deliver)) == len(smtp.handler.messages) == 8


@pytest.mark.parametrize("last_sweep", ["2027-04-05", "2027-04-15"], ids=["gap", "backward"])
def test_after_a_break_in_time_automatic_letters_wait_for_the_director(
    last_sweep, on, applicant, clerk, director, as_user
):
    on(last_sweep)
    sweep()
    on("2027-03-01")
    application = builders.under_review(applicant, clerk)
    on("2027-04-13")
    sweep()
    letter = application.notices.get(kind="deemed_approval")
    assert (application.reread().state, letter.dated) == ("deemed_approved", date(2027, 4, 13))
    assert not letter.emails.exists()
    assert "Automatic letters are on hold" in text(as_user(director).get("/staff/"))
    assert as_user(clerk).post(reverse("confirm_record")).status_code == 403
    as_user(director).post(reverse("confirm_record"))
    assert letter.emails.get().to == applicant.email


def test_the_pdf_of_a_canceled_letter_says_so(paper_review, director, as_user):
    need(pdf.available(), "Pango")
    deciding.approve(paper_review, director)
    deciding.take_back_ruling(paper_review, director)
    url = reverse("letter_pdf", args=[paper_review.uuid, paper_review.notices.last().uuid])
    first_page = PdfReader(BytesIO(as_user(director).get(url).getvalue())).pages[0]
    assert "CANCELED on Monday, March 1, 2027" in first_page.extract_text()


@pytest.mark.parametrize("served", ["paper_review", "under_review"])
def test_staff_are_told_when_an_acts_letter_has_yet_to_be_mailed(
    request, served, director, as_user
):
    case, client = request.getfixturevalue(served), as_user(director)
    post_act(client, case, "review-costs", {"amount": "100", "work": "Modeling"})
    page = text(client.get(case.get_absolute_url()))
    assert "The invoice is issued." in page
    assert ("has yet to be mailed" in page) == (served == "paper_review")
