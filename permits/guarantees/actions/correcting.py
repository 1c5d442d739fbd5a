"""Setting right what was entered wrongly. Nothing is erased."""

from dataclasses import asdict

from casework.acts import Act, official_act
from casework.deadlines.models import Deadline
from casework.notices import service
from casework.people.models import Role
from casework.refusals import Refused
from permits.construction.actions import issuing
from permits.construction.models import Permit
from permits.guarantees import book, expiry
from permits.guarantees.account import Account
from permits.guarantees.actions.posting import Paper, is_held
from permits.guarantees.models import Instrument, Movement
from standards.wording import dollars, long_date


@official_act(by=Role.CLERK, when=lambda permit: permit.movements.standing().exists())
def strike(permit: Permit, act: Act, *, movement: Movement, reason: str) -> None:
    """Reverse a posting, replacement, release or draw as of its own date, and cancel its letter."""
    wrong = permit.movements.standing().filter(pk=movement.pk).first()
    if wrong is None:
        raise Refused("That entry has already been struck.", "movement")
    signer = act.officer if Role.DIRECTOR in permit.roles_of(act.officer) else None
    if wrong.kind not in Movement.DEPOSITS and not signer:
        director = permit.law.town.director_title
        raise Refused(f"Only the {director} can strike a release or a draw.", "movement")
    if _was_replaced_since(permit, wrong):
        raise Refused("Its instrument has since been replaced. Strike that first.", "movement")
    book.reverse(permit, act, wrong, reason)
    act.record("guarantee.struck", f"Struck as entered in error: {wrong}. {reason}")
    _cancel_letter(act, wrong)
    if wrong.work and wrong.work.case_id != permit.pk:
        with act.also(wrong.work.case) as (_, there):
            there.record("work.unrecovered", f"Struck on {permit.number}: {wrong}. {reason}")
    if wrong.kind not in (Movement.Kind.POSTING, Movement.Kind.BROUGHT_IN):
        act.warn("This changes only the record. Any money or paper that moved must be put back.")
    if unposted := Account.of(permit).unposted:
        act.warn(f"{dollars(unposted.total)} is still to be posted after this.")
    summary = f"An entry was made in error and has been struck: {wrong}."
    title = "Correction of your guarantee"
    book.send_letter(wrong, act, "guarantee_struck", title, summary, officer=signer)
    issuing.tell_director_when_ready(permit, act)


def _was_replaced_since(permit: Permit, wrong: Movement) -> bool:
    """A balance must not come back to life on an instrument that has been handed back."""
    return (
        permit.movements.standing()
        .filter(
            kind=Movement.Kind.REPLACEMENT,
            pk__gt=wrong.pk,
            lines__instrument__in=wrong.lines.values("instrument"),
            lines__entry__amount_cents__lt=0,
        )
        .exists()
    )


def _cancel_letter(act: Act, wrong: Movement) -> None:
    if letter := wrong.letter:
        service.cancel(letter, act.today)
        if decision := letter.decision:
            decision.voided_on = act.today
            decision.save()
            decision.appeal_deadline.close(Deadline.Status.VOID, act.today)


@official_act(by=Role.CLERK, when=is_held)
def amend(permit: Permit, act: Act, *, instrument: Instrument, paper: Paper, reason: str) -> None:
    """Mend a mistyped issuer, number or expiry. The history keeps what it said before."""
    account = Account.of(permit)
    if not (held := account.held_in(instrument)):
        raise Refused("Nothing is held under that instrument any longer.", "instrument")
    instrument = permit.instruments.get(pk=instrument.pk)
    before = {name: getattr(instrument, name) for name in asdict(paper)}
    if before == asdict(paper):
        raise Refused("That is what the record already says.")
    if any(paper.describes(h.instrument) for h in account.holdings if h.instrument != instrument):
        raise Refused("Another instrument on this permit has that issuer and number.", "number")
    paper.check(act, instrument.received_on)
    was = _in_full(instrument)
    for name, value in asdict(paper).items():
        setattr(instrument, name, value)
    instrument.save()
    expiry.watch(act, instrument, held)
    summary = f"Corrected the {was}, to read: {_in_full(instrument)}. {reason}"
    act.record("guarantee.amended", summary, before=before, after=asdict(paper))
    act.email_parties("The record of your guarantee was corrected", summary)
    issuing.tell_director_when_ready(permit, act)


def _in_full(instrument: Instrument) -> str:
    until = f", expiring {long_date(instrument.expires_on)}" if instrument.expires_on else ""
    return instrument.in_a_sentence + until
