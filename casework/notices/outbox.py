"""E-mail is stored with the act that causes it, and sent after that act has committed."""

import logging
from contextlib import suppress
from datetime import timedelta
from smtplib import SMTPRecipientsRefused, SMTPResponseException, SMTPServerDisconnected
from socket import gaierror
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.encoding import force_str

from casework.cases.models import Case
from casework.documents.stores import StoreFailed
from casework.notices import pdf
from casework.notices.models import Email, Notice
from casework.timers.nudge import nudge
from casework.town.models import Town

logger = logging.getLogger(__name__)

# How long one process has to send a message before another may take it over.
LEASE = timedelta(minutes=5)
LONGEST_WAIT = timedelta(hours=1)


def only_saves_files() -> bool:
    return "filebased" in settings.EMAIL_BACKEND


def queue(
    to: str, subject: str, body: str, *, case: Case | None = None, notice: Notice | None = None
) -> Email:
    one_line = " ".join(subject.split())[:250]
    email = Email.objects.create(to=to, subject=one_line, body=body, case=case, notice=notice)
    transaction.on_commit(nudge)
    return email


def deliver() -> int:
    """Send what is due, and return how many went. Any number of processes may run this at once."""
    sent = 0
    for email in _due().select_related("notice__case"):
        if not _claim(email):
            continue
        server = get_connection()
        try:
            server.open()
        except Exception as error:
            # The rest would fail alike, and a timeout for each would keep the sweep waiting.
            _put_off(email, error)
            for other in filter(_claim, _due()):
                _put_off(other, error)
            break
        sent += _send(email, server)
    _print_letters()
    return sent


def retry(email: Email) -> None:
    """One that is being sent just now keeps its claim, so a double click sends it once."""
    Email.objects.filter(pk=email.pk, sent_at=None).update(try_at=timezone.now())
    transaction.on_commit(nudge)


def _due() -> QuerySet[Email]:
    now = timezone.now()
    return Email.objects.filter(sent_at=None, try_at__lte=now).exclude(claimed_at__gt=now - LEASE)


def _claim(email: Email) -> bool:
    unclaimed = _due().filter(pk=email.pk)
    return bool(unclaimed.update(claimed_at=timezone.now(), attempts=F("attempts") + 1))


def _send(email: Email, server: BaseEmailBackend) -> bool:
    try:
        server.send_messages([_compose(email)])
    except Exception as error:
        _put_off(email, error)
        return False
    else:
        Email.objects.filter(pk=email.pk).update(sent_at=timezone.now(), try_at=None, error="")
        return True
    finally:
        with suppress(OSError):  # How the server says goodbye has no bearing on the message.
            server.close()


def _put_off(email: Email, error: Exception) -> None:
    logger.warning("E-mail %s was not sent: %s", email.uuid, error)
    wait = min(timedelta(minutes=2 ** min(email.attempts, 10)), LONGEST_WAIT)
    try_at = None if _is_final(error) else timezone.now() + wait
    unsent = Email.objects.filter(pk=email.pk, sent_at=None, dismissed_at=None)
    unsent.update(error=explain(error), try_at=try_at, claimed_at=None)


def _print_letters() -> None:
    unprinted = Notice.objects.standing().filter(pdf="").select_related("case")
    if unprinted.exists() and pdf.available():
        for notice in unprinted:
            try:
                pdf.of(notice)
            except StoreFailed:
                return  # It has been logged, and there is no room for the next one either.
            except Exception:
                logger.exception("Could not make the PDF of letter %s", notice.uuid)


def _is_final(error: Exception) -> bool:
    """A refused address stays refused. Anything else is tried until staff say to stop."""
    return isinstance(error, SMTPRecipientsRefused) and all(
        code >= 500 for code, _ in error.recipients.values()
    )


def explain(error: Exception) -> str:
    if isinstance(error, SMTPRecipientsRefused):
        code, words = next(iter(error.recipients.values()))
        return f"The mail server refused the address: {code} {_words(words)}"
    if isinstance(error, ConnectionError | TimeoutError | SMTPServerDisconnected | gaierror):
        return "The mail server could not be reached."
    if isinstance(error, SMTPResponseException):
        return f"The mail server answered: {error.smtp_code} {_words(error.smtp_error)}"
    if isinstance(error, StoreFailed):
        return f"Its letter could not be attached. {error.problem}"
    return str(error) or type(error).__name__


def _words(answer: bytes | str) -> str:
    return force_str(answer, errors="replace")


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
