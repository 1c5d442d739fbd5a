"""What ends or changes a notice: its withdrawal, the board's ruling, the closing of the case."""

from datetime import date
from decimal import Decimal

from casework.acts import Act, official_act
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision
from casework.ledger.models import LedgerEntry, Purpose
from casework.notices import service
from casework.people.models import Role
from casework.refusals import Refused
from idde.abatement import gate
from idde.citations import complying, deadlines, fines
from idde.citations.models import Citation, Citations
from idde.discharges import hooks, removal
from idde.discharges.models import Discharge
from standards.wording import dollars, long_date


def withdrawable(discharge: Discharge) -> Citations:
    return discharge.citations.filter(ending="")


def _end(discharge: Discharge, act: Act, citation: Citation, ending: str, on: date) -> None:
    citation.ending, citation.ended_on = ending, on
    citation.save(update_fields=["ending", "ended_on"])
    if fine := citation.fine:
        fines.cancel(act, fine, f"Notice {citation.get_ending_display().lower()}")
        if (balance := fines.balance(discharge, citation.party)) < 0:
            paid = f"{dollars(-balance)} was paid toward the fine"
            act.warn(f"{paid}, and is now to be refunded to {citation.party.full_name}.")
    deadlines.keep(discharge, act)
    first = discharge.citations.first_served_on()
    if not first and discharge.state == Discharge.State.CITED:
        discharge.uncite()
    discharge.cited_on = first


@official_act(by=Role.DIRECTOR, when=lambda case: case.is_open and withdrawable(case).exists())
def withdraw(discharge: Discharge, act: Act, *, citation: Citation, reason: str) -> None:
    """It takes its fine with it. One that was never mailed goes without a word to the party."""
    current = withdrawable(discharge).filter(pk=citation.pk).first()
    if not (current and current.letter):
        raise Refused("That notice no longer stands.", "citation")
    _end(discharge, act, current, Citation.Ending.WITHDRAWN, act.today)
    news = f"The {current.in_a_sentence}, is withdrawn."
    act.record("discharge.notice_withdrawn", f"{news} {reason}", staff_only=not current.decision)
    if not current.decision:
        service.cancel(current.letter, act.today)
        return
    if stay := current.pending_stay:
        act.warn(f"This leaves nothing to decide in {stay.appeal.number}. See that it is ended.")
    current.decision.void(act.today)
    removal.keep(discharge, act)
    if current.party.until:
        act.warn(f"{current.party.full_name} is no longer a party, and gets no letter. Tell them.")
    else:
        title = "Notice of violation withdrawn"
        complying.write_news(discharge, act, title, news, reason, withdrawn=current)


def release_party(discharge: Discharge, act: Act) -> bool:
    """The notices stay good for what was done under them. The ledger waives the unpaid fine."""
    party, citations = discharge.addressee, list(discharge.citations.in_force().in_full())
    if not citations:
        return False
    for citation in citations:
        assert citation.decision
        if (appeal := citation.decision.appeal_deadline).status == Deadline.Status.OPEN:
            appeal.close(Deadline.Status.VOID, act.today)
        if stay := citation.pending_stay:
            act.warn(f"Appeal {stay.appeal.number} is still pending. See that it is ended.")
    payments = discharge.ledger.standing().filter(kind=LedgerEntry.Kind.PAYMENT)
    paid = sum(payment.kept for payment in payments.filter(fines__citation__party=party))
    if paid:
        act.warn(
            f"{party.full_name} paid {dollars(paid)} of a fine, which counts for nobody else. If "
            "they were never responsible, withdraw their notice and refund it."
        )
    title = "You are no longer the responsible party"
    summary = "Our notice of violation requires nothing more of you."
    fined = any(citation.fine for citation in citations)
    act.notify(
        "discharge_party_released", title, summary, citations=citations, fined=fined, paid=paid
    )
    return True


class NoticeContest(hooks.Contest):
    """An appeal under § 266-30A. While it is pending, its stay alone holds the Town back."""

    def amount(self, decision: Decision) -> Decimal | None:
        fine = Citation.objects.get(decision=decision).fine
        return fine.amount if fine and fines.is_charged(fine) else None

    def filed(self, discharge: Discharge, act: Act, decision: Decision) -> None:
        gate.flag_entries(discharge, act)

    def ruled(
        self, discharge: Discharge, act: Act, decision: Decision, ruling: hooks.Ruling
    ) -> None:
        citation = discharge.citations.get(decision=decision)
        if citation.ending:
            return
        if ruling.outcome == Decision.OnAppeal.REVERSED:
            _end(discharge, act, citation, Citation.Ending.REVERSED, ruling.filed_on)
            removal.keep(discharge, act)
            summary = f"The {citation.in_a_sentence}, is reversed, and no longer stands."
            act.record("discharge.notice_undone", summary, on=ruling.filed_on)
            return
        if ruling.outcome == Decision.OnAppeal.MODIFIED:
            _modify(act, citation, ruling)
        if due_on := ruling.due_on:
            basis = f"The {decision.appeal_body} set a new date"
            deadlines.set_cure(act, citation, due_on, basis, ruling.filed_on)
            act.record("discharge.cure_set", f"{basis} to comply: {long_date(due_on)}.")
        if citation.abates:
            deadlines.start_wait(act, citation, ruling.filed_on)
        deadlines.keep(discharge, act)


def _modify(act: Act, citation: Citation, ruling: hooks.Ruling) -> None:
    citation.board_terms = ruling.terms
    citation.save(update_fields=["board_terms"])
    fine = citation.fine
    if fine and ruling.amount is not None and ruling.amount != fine.amount:
        fines.cancel(act, fine, "Notice modified on appeal")
        if ruling.amount:
            fines.charge(act, fine, ruling.amount, ruling.filed_on)


def before_closing(discharge: Discharge, act: Act, outcome: str) -> None:
    if discharge.citations.unmailed().exists():
        raise Refused("A signed notice is waiting to be mailed. Mail it or withdraw it first.")
    no_violation = outcome in (Discharge.State.EXEMPT, Discharge.State.UNFOUNDED)
    if no_violation and discharge.citations.standing().exists():
        raise Refused("A notice of violation stands. If there was none, withdraw it first.")
    for demand in complying.owed(discharge):
        if demand in complying.left_to_party(discharge, demand.citation):
            act.warn(f"“{demand}” is not recorded as met. A closed case does not follow it.")
    if (balance := discharge.ledger.balance(Purpose.FINE)) > 0:
        act.warn(f"{dollars(balance)} of the fine is unpaid. It stays owed.")
    deadlines.keep(discharge, act, closing=True)


def after_reopening(discharge: Discharge, act: Act) -> None:
    deadlines.keep(discharge, act)
    if complying.extendable(discharge).filter(cure__status=Deadline.Status.LAPSED).exists():
        act.warn("The date to comply with the notice has passed. Consider giving more time.")
