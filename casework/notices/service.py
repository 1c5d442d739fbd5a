"""Making a letter, and serving it on the parties."""

import hashlib
from collections.abc import Sequence
from datetime import date
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone

from casework.cases.models import Case, Party
from casework.history.models import LetterHash
from casework.notices import outbox
from casework.notices.models import Delivery, Notice
from casework.town.models import Town


def compose(case: Case, kind: str, context: dict[str, Any], **fields: Any) -> Notice:
    """Fix the words of `letters/<kind>.html`."""
    notice = Notice(case=case, kind=kind, **fields)
    shared = {"case": case, "law": case.law, "town": Town.get(), "today": timezone.localdate()}
    own = {"notice": notice, "site_url": settings.SITE_URL}
    notice.html = render_to_string(f"letters/{kind}.html", shared | own | context)
    notice.save()
    digest = hashlib.sha256(notice.html.encode()).hexdigest()
    LetterHash.objects.create(letter=notice.uuid, case=case, html_sha256=digest)
    return notice


def write(
    case: Case, kind: str, context: dict[str, Any], copies: Sequence[Party] = (), **fields: Any
) -> Notice:
    """Fix the words of a letter and the list of who gets it."""
    notice, to = compose(case, kind, {"copies": copies} | context, **fields), case.addressee
    if case.by_mail:
        notice.deliveries.create(name=to.name, address=to.address, method=Delivery.Method.MAIL)
    address_emails(notice, copies)
    for party in (party for party in copies if party.address and not party.user):
        notice.deliveries.create(
            name=party.name, address=party.address, method=Delivery.Method.MAIL
        )
    return notice


def address_emails(notice: Notice, copies: Sequence[Party] = ()) -> None:
    """List those who get the letter electronically. They get it when it is released."""
    accounts = accounts_on(notice.case)
    for address, name in accounts.items():
        notice.deliveries.create(name=name, address=address, method=Delivery.Method.PORTAL)
    for party in (notice.case.addressee, *copies):
        address = party.user.email if party.user else party.email if party.takes_email else ""
        if address and address not in accounts:
            notice.deliveries.create(name=party.name, address=address, method=Delivery.Method.EMAIL)


def accounts_on(case: Case) -> dict[str, str]:
    """The name at each verified address that follows the case."""
    parties = case.parties.current().select_related("user")
    return {party.user.email: str(party.user) for party in parties if party.user}


def release(notice: Notice, today: date) -> None:
    """Post the letter to the case and queue its e-mails. Paper copies wait for the clerk."""
    notice.hold = ""
    notice.save(update_fields=["hold"])
    case = notice.case
    for delivery in notice.deliveries.filter(method__in=Delivery.ELECTRONIC, served_on=None):
        has_access = delivery.method == Delivery.Method.PORTAL
        body = email_body(case, notice.summary, has_letter=True, has_access=has_access)
        subject = f"{case.number}: {notice.title}"
        delivery.email = outbox.queue(delivery.address, subject, body, case=case, notice=notice)
        delivery.served_on = today
        delivery.save()


def cancel(notice: Notice, today: date) -> None:
    """Stop whatever has not gone out. The letter stays in the file, marked as canceled."""
    notice.canceled_on = today
    notice.save(update_fields=["canceled_on"])
    notice.emails.filter(sent_at=None).update(try_at=None, dismissed_at=timezone.now())


def drop(notice: Notice, today: date) -> None:
    """Take a letter that later news has overtaken out of the clerk's pile."""
    if notice.deliveries.exclude(served_on=None).exists():
        notice.deliveries.filter(served_on=None).delete()
    else:
        cancel(notice, today)


def drop_unmailed(case: Case, kind: str, today: date) -> None:
    for notice in case.notices.to_mail().filter(kind=kind):
        drop(notice, today)


def email_body(case: Case, text: str, *, has_letter: bool = False, has_access: bool = True) -> str:
    context = {"case": case, "law": case.law, "text": text, "has_letter": has_letter}
    return render_to_string("emails/case.txt", context | {"has_access": has_access})
