"""Taking in an instrument, and keeping it alive."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date, timedelta

from django.db.models import Max

from casework.acts import Act, official_act
from casework.cases.succession import Successor
from casework.documents.models import Document, Upload
from casework.people.models import Role
from casework.refusals import Refused
from permits.construction.actions import issuing
from permits.construction.models import Permit
from permits.guarantees import book, expiry
from permits.guarantees.account import Account
from permits.guarantees.models import Copy, Instrument, Movement
from standards.guarantee import Guarantee
from standards.wording import dollars, long_date

LONGEST_USUAL_TERM = timedelta(days=3653)


@dataclass(frozen=True)
class Paper:
    """What an instrument says on its face."""

    kind: Instrument.Kind
    issuer: str = ""
    number: str = ""
    expires_on: date | None = None

    def check(self, act: Act, received_on: date) -> None:
        if self.kind == Instrument.Kind.CASH:
            if self.expires_on:
                raise Refused("Cash does not expire. Clear the date.", "expires_on")
            return
        if not self.issuer:
            raise Refused("Enter the bank or surety that issued it.", "issuer")
        if not self.number:
            raise Refused("Enter the number that its issuer gave it.", "number")
        if self.expires_on:
            _check_expiry(act, self.expires_on, received_on)
        elif self.kind == Instrument.Kind.LETTER_OF_CREDIT:
            raise Refused("Enter the date on which the letter of credit expires.", "expires_on")
        else:
            act.warn("With no expiration date, nobody will be warned to renew this bond.")

    def describes(self, instrument: Instrument) -> bool:
        named = (self.kind, self.issuer.casefold(), self.number.casefold())
        own = (instrument.kind, instrument.issuer.casefold(), instrument.number.casefold())
        return named == own and not instrument.is_cash


def _check_expiry(act: Act, expires_on: date, received_on: date) -> None:
    day = long_date(expires_on)
    if expires_on < received_on:
        raise Refused(f"{day} is before it arrived. Check the date and its year.", "expires_on")
    if expires_on < act.today:
        act.warn(f"It expired on {day}.")
    elif expires_on > act.today + LONGEST_USUAL_TERM:
        act.warn(f"{day} is more than ten years away. Check the year.")
    elif (expires_on - act.today).days <= max(act.case.law.guarantee.warn_days_before, default=0):
        act.warn(f"It expires soon, on {day}.")


def takes_postings(permit: Permit) -> bool:
    return bool(permit.guarantee) and permit.state != Permit.State.VOID


def is_held(permit: Permit) -> bool:
    return bool(Account.of(permit).held)


def has_expiry(permit: Permit) -> bool:
    return permit.instruments.exclude(expiry=None).exists()


def takes_copies(permit: Permit) -> bool:
    account = Account.of(permit)
    return bool(account.unposted or account.held)


@official_act(by=Role.APPLICANT, when=takes_copies)
def send_copy(permit: Permit, act: Act, *, uploads: Sequence[Upload], remarks: str = "") -> None:
    """The holder offers an instrument. Its form must be acceptable to the Town (§ 266-12A)."""
    if not uploads:
        raise Refused("Attach the bond, the letter of credit or its renewal.", "uploads")
    copy = permit.guarantee_copies.create(sent_on=act.today, remarks=remarks)
    copy.documents.set(act.file(uploads, Document.Purpose.INSTRUMENT))
    files = [document.fingerprint() for document in copy.documents.all()]
    act.record("guarantee.copy_sent", "Sent a copy of a guarantee.", documents=files)
    act.email_staff("A guarantee to look at", "The holder has sent a copy of one.", Role.CLERK)


@official_act(by=Role.CLERK, when=lambda permit: permit.guarantee_copies.waiting().exists())
def decline_copy(permit: Permit, act: Act, *, copy: Copy, reason: str) -> None:
    _answer(permit, act, copy, declined_because=reason)
    act.record("guarantee.copy_declined", f"Did not accept the copy of a guarantee. {reason}")
    summary = "We could not accept what you sent. The letter says why."
    act.notify(
        "guarantee_declined",
        "Financial guarantee not accepted",
        summary,
        officer=None,
        copy=copy,
        reason=reason,
        account=Account.of(permit),
    )


@official_act(by=Role.CLERK, when=takes_postings)
def post(
    permit: Permit,
    act: Act,
    *,
    paper: Paper,
    amounts: Guarantee,
    received_on: date,
    copy: Copy | None = None,
    uploads: Sequence[Upload] = (),
) -> None:
    """Accept an instrument for one part or both, or a rider that adds to one already held."""
    applied_on = permit.approval.case.filed_on if permit.approval else None
    on = act.true_date(received_on, "received_on", not_before=applied_on)
    if not amounts or min(amounts.construction, amounts.maintenance) < 0:
        raise Refused("Enter an amount for one part, or for both.", "construction")
    instrument = _take_in(permit, act, paper, on, copy, uploads)
    changes = book.in_each_part(instrument, amounts)
    movement = book.enter(permit, act, Movement.Kind.POSTING, changes, on=on)
    account = Account.of(permit)
    if account.unposted:
        act.warn(f"{dollars(account.unposted.total)} is still to be posted after this.")
    if account.excess:
        closed = "The permit is closed. " if permit.state == Permit.State.CLOSED else ""
        excess = dollars(account.excess.total)
        act.warn(f"{closed}Of what is then held, {excess} is more than is required.")
    summary = f"We received {dollars(amounts.total)} as your financial guarantee."
    _receipt(movement, act, "Receipt for your financial guarantee", summary, new=instrument)
    issuing.tell_director_when_ready(permit, act)


@official_act(by=Role.CLERK, when=is_held)
def replace(
    permit: Permit,
    act: Act,
    *,
    instrument: Instrument,
    paper: Paper,
    received_on: date,
    copy: Copy | None = None,
    uploads: Sequence[Upload] = (),
) -> None:
    """Move an instrument's whole balance to a new one, and give the old one back."""
    old, held = _still_held(permit, instrument)
    standing = old.lines.filter(movement__struck_on=None)
    last_changed = standing.aggregate(day=Max("entry__date"))["day"]
    on = act.true_date(received_on, "received_on", not_before=last_changed)
    if paper.describes(old):
        raise Refused("That is the same instrument. Record a renewal instead.", "number")
    new = _take_in(permit, act, paper, on, copy, uploads)
    changes = book.in_each_part(old, -held) + book.in_each_part(new, held)
    memo = f"Replacement of the {old.in_a_sentence}"
    movement = book.enter(permit, act, Movement.Kind.REPLACEMENT, changes, on=on, memo=memo)
    summary = f"We now hold the {new.in_a_sentence} in place of the {old.in_a_sentence}."
    _receipt(movement, act, "Financial guarantee replaced", summary, new=new, old=old)
    issuing.tell_director_when_ready(permit, act)


@official_act(by=Role.CLERK, when=has_expiry)
def renew(
    permit: Permit,
    act: Act,
    *,
    instrument: Instrument,
    expires_on: date,
    received_on: date,
    copy: Copy | None = None,
    uploads: Sequence[Upload] = (),
) -> None:
    """The issuer has extended the instrument, even if only after it ran out."""
    instrument, held = _still_held(permit, instrument)
    renewed = instrument.renewals.last()
    since = renewed.received_on if renewed else instrument.received_on
    on, was = act.true_date(received_on, "received_on", not_before=since), instrument.expires_on
    if was is None:
        raise Refused("That instrument does not expire.", "instrument")
    if expires_on <= was:
        raise Refused(f"It is already good through {long_date(was)}.", "expires_on")
    _check_expiry(act, expires_on, on)
    _file_scan(permit, act, instrument, on, copy, uploads)
    instrument.renewals.create(received_on=on, was_expiring_on=was)
    instrument.expires_on = expires_on
    instrument.save()
    expiry.watch(act, instrument, held)
    summary = f"The {instrument.in_a_sentence} is renewed through {long_date(expires_on)}."
    act.record("guarantee.renewed", summary, on=on, was_expiring_on=was, expires_on=expires_on)
    act.notify(
        "guarantee_renewed",
        "Financial guarantee renewed",
        summary,
        officer=None,
        instrument=instrument,
        received_on=on,
        account=Account.of(permit),
    )
    issuing.tell_director_when_ready(permit, act)


def warn_of_transfer(permit: Permit, act: Act, successor: Successor, on: date) -> None:
    if held := Account.of(permit).held:
        act.warn(
            f"The guarantee of {dollars(held.total)} stays in place, and goes back to whoever "
            f"posted it. A bond or letter of credit may not cover {successor.name}: if it does "
            "not, have it replaced."
        )


def _still_held(permit: Permit, instrument: Instrument) -> tuple[Instrument, Guarantee]:
    """The instrument as it stands now that the permit is locked."""
    if not (held := Account.of(permit).held_in(instrument)):
        raise Refused("Nothing is held under that instrument any longer.", "instrument")
    return permit.instruments.get(pk=instrument.pk), held


def _take_in(
    permit: Permit, act: Act, paper: Paper, on: date, copy: Copy | None, uploads: Sequence[Upload]
) -> Instrument:
    paper.check(act, on)
    held = (holding.instrument for holding in Account.of(permit).holdings)
    if instrument := next(filter(paper.describes, held), None):
        act.true_date(on, "received_on", not_before=instrument.received_on)
        if paper.expires_on != instrument.expires_on:
            message = "That instrument is already held, with another expiration date."
            raise Refused(f"{message} Record its renewal first, or check the date.", "expires_on")
        act.warn(
            f"The {instrument.in_a_sentence} is already held, and this adds to it. "
            "Go on only if its issuer has raised the amount."
        )
    else:
        earlier = permit.parties.leading().filter(since__lte=on, until__gt=on).last()
        instrument = permit.instruments.create(
            **asdict(paper), posted_by=earlier or permit.addressee, received_on=on
        )
    _file_scan(permit, act, instrument, on, copy, uploads)
    return instrument


def _file_scan(
    permit: Permit,
    act: Act,
    instrument: Instrument,
    on: date,
    copy: Copy | None,
    uploads: Sequence[Upload],
) -> None:
    if not (copy or uploads or instrument.is_cash):
        raise Refused("Attach a scan of it.", "uploads")
    if copy:
        _answer(permit, act, copy)
        if instrument.is_cash:
            act.warn(f"This files what the holder sent with a cash deposit: {copy}.")
        instrument.documents.add(*copy.documents.all())
    # A check shows its bank account, so its copy is not for the other parties.
    audience = Document.Audience.STAFF if instrument.is_cash else Document.Audience.EVERYONE
    scans = act.file(uploads, Document.Purpose.INSTRUMENT, dated=on, audience=audience)
    instrument.documents.add(*scans)


def _answer(permit: Permit, act: Act, copy: Copy, **fields: str) -> None:
    waiting = permit.guarantee_copies.waiting().filter(pk=copy.pk)
    if not waiting.update(answered_on=act.today, **fields):
        raise Refused("That copy has already been answered.", "copy")


def _receipt(movement: Movement, act: Act, title: str, summary: str, **context: Instrument) -> None:
    book.send_letter(movement, act, "guarantee_receipt", title, summary, officer=None, **context)
