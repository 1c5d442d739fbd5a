"""Using a guarantee: written notice first, and then only for itemized costs (§ 266-12A)."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from casework.acts import Act, official_act
from casework.costs.models import Work
from casework.costs.stays import refuse_if_held
from casework.decisions.stays import refuse_if_stayed
from casework.people.models import Role
from casework.refusals import Refused
from permits.construction.models import Permit
from permits.guarantees import book
from permits.guarantees.account import Account, Holding, secured_work, subject_of, unclaimed_work
from permits.guarantees.actions.posting import is_held
from permits.guarantees.models import DefaultNotice, Instrument, Movement
from standards.guarantee import NOTHING, Part
from standards.profile import Provision
from standards.wording import dollars, long_date, sentence


@official_act(by=Role.DIRECTOR, when=is_held)
def give_notice(
    permit: Permit, act: Act, *, failures: Sequence[str], cure_by: date | None = None
) -> None:
    """Tell the responsible party in writing which requirements have not been met."""
    if not failures:
        raise Refused("Say which requirements have not been met.", "failures")
    if cure_by:
        act.future_date(cure_by, "cure_by")
    section, title = permit.law.sections.guarantee, "Notice of intent to draw on the guarantee"
    reasons = [Provision(section=section, text=failure) for failure in failures]
    letter = act.notify(
        "guarantee_default",
        title,
        f"Requirements have not been met, and the {permit.law.town.body} may use your guarantee.",
        decision=act.decide("guarantee.default", title, section, reasons=reasons),
        cure_by=cure_by,
        account=Account.of(permit),
    )
    notice = permit.default_notices.create(
        party=permit.addressee, letter=letter, failures=list(failures), cure_by=cure_by
    )
    if not notice.served_on:
        act.warn("This notice goes by mail, and counts only once its mailing is recorded.")


@official_act(by=Role.DIRECTOR, when=lambda permit: permit.default_notices.standing().exists())
def withdraw_notice(permit: Permit, act: Act, *, notice: DefaultNotice, reason: str) -> None:
    """The default is cured, or the notice was wrong. No further draw can rest on it."""
    if not permit.default_notices.standing().filter(pk=notice.pk).update(withdrawn_on=act.today):
        raise Refused("That notice no longer stands.", "notice")
    summary = f"The notice of {long_date(notice.letter.dated)}, is withdrawn."
    act.record("guarantee.default_withdrawn", f"{summary} {reason}")
    title = "Notice of intent to draw withdrawn"
    act.notify("guarantee_default_withdrawn", title, summary, withdrawn=notice, reason=reason)


def may_draw(permit: Permit) -> bool:
    return is_held(permit) and bool(unclaimed_work(permit))


@official_act(by=Role.DIRECTOR, when=may_draw)
def draw(
    permit: Permit,
    act: Act,
    *,
    work: Work,
    part: Part,
    notice: DefaultNotice | None,
    amount: Decimal | None = None,
    instrument: Instrument | None = None,
) -> None:
    """Pay for the Town's work from one part. With no amount, as much as that part can pay."""
    notice = _check_notice(permit, act, notice)
    refuse_if_stayed(permit, "guarantee.default")
    refuse_if_held(work)
    sources = _sources(Account.of(permit), act, instrument)
    if not secured_work(permit).filter(pk=work.pk).exists():
        raise Refused("That work is not secured by this guarantee, or was struck.", "work")
    if work.case_id != permit.pk:
        work.case.locked()  # Work is struck, and otherwise paid for, under its own case's lock.
    work = Work.objects.get(pk=work.pk)
    owed = work.unclaimed if work.is_recoverable else NOTHING
    there = sum((source.held.of(part) for source in sources), NOTHING)
    if not owed and work.unrecovered and work.invoiced:
        raise Refused("That work is on an invoice. Cancel the invoice first.", "work")
    if not owed:
        raise Refused("Nothing is left to recover for that work.", "work")
    if not there:
        raise Refused(f"Nothing unexpired is held there for {part}.", "part")
    amount = min(owed, there) if amount is None else amount
    if amount > owed:
        raise Refused(f"Only {dollars(owed)} of that work is not yet recovered.", "amount")
    _warn_of_doubts(permit, act, work, part, notice)

    changes = book.take(sources, part, amount)
    movement = book.enter(
        permit, act, Movement.Kind.DRAW, changes, memo=work.description, work=work
    )
    work.recoveries.add(*(line.entry for line in movement.first_lines))
    title, section = f"{dollars(amount)} drawn from the guarantee", permit.law.sections.guarantee
    purpose = f"For work finished on {long_date(work.finished_on)}: {sentence(work.description)}"
    reasons = [Provision(section=section, text=purpose)]
    book.send_letter(
        movement,
        act,
        "guarantee_draw",
        "Draw on financial guarantee",
        f"We have drawn {dollars(amount)} from your guarantee. The letter itemizes the costs.",
        decision=act.decide("guarantee.drawn", title, section, reasons=reasons),
        work=work,
        part=part,
        prior=notice,
    )
    if work.case_id != permit.pk:
        act.on(work.case).record("work.recovered", f"{title} of {permit.number} for: {work}.")
    text = f"{title}. Move any cash, and present the claim on any bond or letter of credit."
    act.email_staff("Guarantee drawn", text, Role.CLERK)


def _check_notice(permit: Permit, act: Act, named: DefaultNotice | None) -> DefaultNotice:
    notice = named and permit.default_notices.standing().filter(pk=named.pk).first()
    if not notice:
        section = permit.law.sections.guarantee
        raise Refused(f"First give the responsible party written notice ({section}).", "notice")
    if not notice.served_on:
        raise Refused("That notice counts only once its mailing is recorded.", "notice")
    if notice.cure_by and act.today <= notice.cure_by:
        day = long_date(notice.cure_by)
        raise Refused(f"That notice gives them until the end of {day}.", "notice")
    return notice


def _sources(account: Account, act: Act, named: Instrument | None) -> list[Holding]:
    """Cash first, then what expires first. An expired instrument is used only if it is named."""
    if named:
        chosen = [holding for holding in account.holdings if holding.instrument == named]
        if any(holding.is_expired for holding in chosen):
            act.warn("That instrument has expired. Go on only if its issuer will still pay.")
        return chosen
    good = (holding for holding in account.holdings if not holding.is_expired)
    return sorted(good, key=lambda h: (not h.instrument.is_cash, h.expires_on or date.max))


def _warn_of_doubts(
    permit: Permit, act: Act, work: Work, part: Part, notice: DefaultNotice
) -> None:
    if notice.served_on and work.finished_on < notice.served_on:
        act.warn("The work was finished before the notice was given.")
    handed_over_on = permit.maintenance_handed_over_on
    if handed_over_on and work.finished_on > handed_over_on:
        act.warn("The work was finished after maintenance had passed to someone else.")
    if part != usual_part(permit, work):
        act.warn(f"Such work is usually paid from the {usual_part(permit, work)} part.")


def usual_part(permit: Permit, work: Work) -> Part:
    return Part.CONSTRUCTION if subject_of(work).pk == permit.pk else Part.MAINTENANCE
