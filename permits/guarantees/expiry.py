"""Warning the holder and staff before an instrument runs out."""

from django.db.models import Q

from casework.acts import Act
from casework.deadlines.models import Deadline
from casework.notices import service
from casework.people.models import Role
from permits.construction.models import Permit
from permits.guarantees.account import Account
from permits.guarantees.models import EXPIRY, Instrument
from standards.calendar import Period, Unit
from standards.guarantee import Guarantee
from standards.wording import dollars, long_date

Status = Deadline.Status
LETTER = "guarantee_expiry"


def watch(act: Act, instrument: Instrument, held: Guarantee) -> None:
    """Keep one deadline on an instrument for as long as it has a balance and a last day."""
    last_day, running = instrument.expires_on if held else None, instrument.expiry
    title = f"Renew or replace the {instrument.in_a_sentence}"[:200]
    if running and running.due_on == last_day:
        Deadline.objects.filter(pk=running.pk).update(title=title)
        return
    if running:
        running.close(Status.SUPERSEDED if last_day else Status.VOID, act.today)
        _drop_stale_warnings(act)
    instrument.expiry = None
    if last_day:
        law = act.case.law
        instrument.expiry = act.start_deadline(
            EXPIRY,
            last_day,
            title=title,
            section=law.sections.guarantee,
            basis="Its expiration date was entered",
            owed_by=Deadline.OwedBy.PARTY,
            starts_on=min(act.today, last_day),
            remind_days_before=law.guarantee.warn_days_before,
        )
    instrument.save(update_fields=["expiry"])


def _drop_stale_warnings(act: Act) -> None:
    warned = Q(reminded_on__isnull=False) | Q(status=Status.LAPSED)
    if not act.case.deadlines.outstanding().filter(warned, kind=EXPIRY).exists():
        service.drop_unmailed(act.case, LETTER, act.today)


def warn(permit: Permit, act: Act, deadline: Deadline) -> None:
    days = (deadline.due_on - act.today).days
    when = f"in {Period(days, Unit.DAYS)}" if days else "today"
    news = f"expires {when}, on {long_date(deadline.due_on)}"
    _tell(permit, act, deadline, f"Your financial guarantee expires {when}", news)


def lapse(permit: Permit, act: Act, deadline: Deadline) -> None:
    news = f"expired on {long_date(deadline.due_on)}"
    _tell(permit, act, deadline, "Your financial guarantee has expired", news)


def _tell(permit: Permit, act: Act, deadline: Deadline, title: str, news: str) -> None:
    instrument, account = deadline.instrument, Account.of(permit)
    held = account.held_in(instrument)
    text = f"The {instrument.in_a_sentence}, for {dollars(held.total)}, {news}."
    act.record("guarantee.expiry", text)
    act.notify(
        LETTER,
        title,
        f"{text} Please renew or replace it.",
        officer=None,
        instrument=instrument,
        held=held,
        expired=deadline.due_on < act.today,
    )
    subject = title.replace("Your", "A", 1)
    act.email_staff(subject, f"{text} The holder has been sent a letter.", Role.CLERK)
