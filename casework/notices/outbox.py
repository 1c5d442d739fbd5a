"""E-mail is stored with the act that causes it, and sent after that act has committed."""

import logging
from datetime import timedelta
from smtplib import SMTPRecipientsRefused
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from casework.cases.models import Case
from casework.notices import pdf
from casework.notices.models import Email, Notice
from casework.timers.nudge import nudge
from casework.town.models import Town

logger = logging.getLogger(__name__)

# How long one process has to send a message before another may take it over.
LEASE = timedelta(minutes=5)
LONGEST_WAIT = timedelta(hours=1)


def queue(
    to: str, subject: str, body: str, *, case: Case | None = None, notice: Notice | None = None
) -> Email:
    one_line = " ".join(subject.split())[:250]
    email = Email.objects.create(to=to, subject=one_line, body=body, case=case, notice=notice)
    transaction.on_commit(nudge)
    return email


def deliver() -> int:
    """Send what is due, and return how many went. Any number of processes may run this at once."""
    due = Email.objects.filter(try_at__lte=timezone.now()).select_related("notice__case")
    sent = sum(_send(email) for email in due if _claim(email))
    unprinted = Notice.objects.standing().filter(pdf="").select_related("case")
    if unprinted.exists() and pdf.available():
        for notice in unprinted:
            try:
                pdf.of(notice)
            except Exception:
                logger.exception("Could not make the PDF of letter %s", notice.uuid)
    return sent


def retry(email: Email) -> None:
    Email.objects.filter(pk=email.pk, sent_at=None).update(try_at=timezone.now())
    transaction.on_commit(nudge)


def _claim(email: Email) -> bool:
    unclaimed = Email.objects.filter(pk=email.pk, try_at=email.try_at)
    return bool(unclaimed.update(try_at=timezone.now() + LEASE, attempts=F("attempts") + 1))


def _send(email: Email) -> bool:
    row = Email.objects.filter(pk=email.pk)
    try:
        _compose(email).send()
    except Exception as error:
        logger.warning("E-mail %s was not sent: %s", email.uuid, error)
        wait = min(timedelta(minutes=2 ** min(email.attempts, 10)), LONGEST_WAIT)
        try_at = None if _is_final(error) else timezone.now() + wait
        row.filter(dismissed_at=None).update(error=_explain(error), try_at=try_at)
        return False
    row.update(sent_at=timezone.now(), try_at=None, error="")
    return True


def _is_final(error: Exception) -> bool:
    """A refused address stays refused. Anything else is tried until staff say to stop."""
    return isinstance(error, SMTPRecipientsRefused) and all(
        code >= 500 for code, _ in error.recipients.values()
    )


def _explain(error: Exception) -> str:
    if isinstance(error, SMTPRecipientsRefused):
        code, words = next(iter(error.recipients.values()))
        return f"The mail server refused the address: {code} {words.decode(errors='replace')}"
    if isinstance(error, ConnectionError | TimeoutError):
        return "The mail server could not be reached."
    return str(error) or type(error).__name__


def _compose(email: Email) -> EmailMessage:
    reply_to = Town.get().email
    message = EmailMessage(
        email.subject,
        email.body,
        to=[email.to],
        reply_to=[reply_to] if reply_to else None,
        headers={"Message-ID": f"<{email.uuid}@{urlsplit(settings.SITE_URL).hostname}>"},
    )
    if email.notice and (content := pdf.of(email.notice)):
        message.attach(email.notice.file_name, content, "application/pdf")
    return message
