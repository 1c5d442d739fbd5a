"""The notice of violation (§ 266-29): signing it, and what begins when it is served."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal

from casework.acts import Act, official_act, time_to_appeal
from casework.cases.investigation import disclose
from casework.notices.models import Notice
from casework.notices.redating import move_decision
from casework.people.models import Role
from casework.refusals import Refused
from casework.town.calendar import office_calendar
from idde.abatement import gate
from idde.citations import deadlines, fines
from idde.citations.models import FINE, Citation
from idde.citations.owners import owners_to_copy
from idde.discharges import recourse, removal
from idde.discharges.discretion import mind_the_reporter
from idde.discharges.models import Discharge
from idde.remedies.grounds import warn_if_forgone
from idde.remedies.models import Forgone
from standards.calendar import Period, Unit
from standards.money import to_cents
from standards.profile import Provision
from standards.wording import long_date

LETTER = "discharge_notice"
SERVED = "The notice was served"


def may_cite(discharge: Discharge) -> bool:
    return discharge.is_enforceable and not discharge.citations.unmailed().exists()


def demand_field(key: str) -> str:
    return f"demand_{key}"


def _check_demands(act: Act, demands: Mapping[str, str], fine: Decimal | None) -> None:
    rules = act.case.law.discharge
    if fine is not None and FINE not in demands:
        raise Refused("Say which costs the fine covers.", demand_field(FINE))
    if FINE in demands and to_cents(fine or Decimal(0)) <= 0:
        raise Refused("Enter a fine of more than $0.00, or demand none.", "fine")
    if not demands:
        raise Refused(f"A notice must demand at least one thing ({rules.sections.notice}).")
    for key, particulars in demands.items():
        if key not in rules.demands:
            raise Refused(f"“{key}” is not among the demands of {rules.sections.notice}.")
        if not particulars.strip():
            raise Refused("Say exactly what is required.", demand_field(key))


def _check_deadline(act: Act, demands: Mapping[str, str], cure_by: date | None) -> None:
    rules = act.case.law.discharge
    if cure_by and act.future_date(cure_by, "cure_by") == act.today:
        raise Refused("That leaves no time to comply. Set a day after today.", "cure_by")
    if not cure_by and any(rules.demands[key].abates for key in demands):
        raise Refused(
            f"A notice that requires abatement or restoration must set a deadline "
            f"({rules.sections.cure}).",
            "cure_by",
        )


@official_act(by=Role.DIRECTOR, when=may_cite)
def issue_notice(
    discharge: Discharge,
    act: Act,
    *,
    nature: str,
    demands: Mapping[str, str],
    cure_by: date | None = None,
    fine: Decimal | None = None,
) -> None:
    """`demands` gives the particulars of each, by its key in the profile.

    A notice that goes on paper starts nothing until its mailing is recorded.
    """
    if not nature.strip():
        raise Refused("Describe the violation.", "nature")
    _check_demands(act, demands, fine)
    _check_deadline(act, demands, cure_by)
    mind_the_reporter(discharge, act, nature, *demands.values())
    if fine:
        warn_if_forgone(discharge, act, Forgone.FINE)
    disclose(discharge, act)
    is_further = discharge.citations.in_force().exists()
    citation = discharge.citations.create(
        party=discharge.addressee,
        title="Further notice of violation" if is_further else "Notice of violation",
        section=discharge.section,
        nature=nature,
        officer=act.officer,
        signed_on=act.today,
        set_for=cure_by,
    )
    for key, allowed in discharge.law.discharge.demands.items():
        if key in demands:
            citation.demands.create(
                key=key,
                title=allowed.text,
                section=allowed.section,
                abates=allowed.abates,
                particulars=demands[key],
                amount_cents=to_cents(fine) if fine and key == FINE else 0,
            )
    _warn_if_entry_is_put_off(discharge, act, citation)
    if discharge.by_mail:
        act.record("discharge.notice_signed", f"Signed: {citation}.", staff_only=True)
    else:
        _take_effect(discharge, act, citation, act.today)
    citation.letter = act.notify(
        LETTER,
        citation.title,
        "This notice says what you must do, and how to appeal. Please read it today.",
        decision=citation.decision,
        hold=Notice.Hold.MAILING if discharge.by_mail else "",
        copies=owners_to_copy(discharge, act),
        appeal=time_to_appeal(discharge, act.today, recourse.appeal(discharge.law)),
        citation=citation,
        is_further=is_further,
    )
    citation.save(update_fields=["letter"])


def mailed(discharge: Discharge, act: Act, letter: Notice, on: date) -> None:
    """As the letter promises, one that goes out late bears the date of its mailing."""
    citation = discharge.citations.get(letter=letter)
    _take_effect(discharge, act, citation, on)
    letter.decision = citation.decision
    letter.save(update_fields=["decision"])
    if on > citation.signed_on:
        text = (
            f"The notice was signed on {long_date(citation.signed_on)}, and went out on "
            f"{long_date(on)}. Its times run from that later day, as the letter says."
        )
        act.warn(text)
        act.record("discharge.notice_redated", text, on=on)


def _take_effect(discharge: Discharge, act: Act, citation: Citation, on: date) -> None:
    law = discharge.law
    citation.decision = act.decide(
        recourse.NOTICE,
        citation.title,
        law.discharge.sections.notice,
        on=on,
        officer=citation.officer,
        reasons=[Provision(section=citation.section, text=citation.nature)],
        recourse=recourse.appeal(law),
    )
    citation.save(update_fields=["decision"])
    discharge.cite(on)
    if due_on := _date_to_comply(citation, on):
        deadlines.set_cure(act, citation, due_on, SERVED, on)
    if fine := citation.fine:
        fines.charge(act, fine, fine.amount, on)
    deadlines.keep(discharge, act)
    removal.keep(discharge, act)


def _date_to_comply(citation: Citation, served_on: date) -> date | None:
    days_unmailed = (served_on - citation.signed_on).days
    if not (citation.set_for and days_unmailed):
        return citation.set_for
    return office_calendar().count(citation.set_for, Period(days_unmailed, Unit.DAYS)).due_on


def redated(discharge: Discharge, act: Act, letter: Notice, on: date) -> None:
    """A date to comply that was set since then stays, unless the letter now promises more."""
    citation = discharge.citations.get(letter=letter)
    assert citation.decision
    move_decision(act, citation.decision, on)
    discharge.cited_on = discharge.citations.first_served_on()
    cure, due_on = citation.cure, _date_to_comply(citation, on)
    if cure and due_on and (cure.basis == SERVED or cure.due_on < due_on):
        deadlines.set_cure(act, citation, due_on, SERVED, on)
    deadlines.keep(discharge, act)
    removal.keep(discharge, act)
    gate.flag_entries(discharge, act)


def _warn_if_entry_is_put_off(discharge: Discharge, act: Act, citation: Citation) -> None:
    if citation.abates and gate.right_to_enter(discharge, act.today).citation:
        act.warn(
            "Entry under the earlier notice will have to wait until this one's times to comply "
            "and to appeal have run too. To enter sooner, do that first, or leave out the "
            "demands that need a deadline."
        )
