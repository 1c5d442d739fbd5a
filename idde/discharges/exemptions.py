"""The conditions on which §§ 266-18 and 266-21B exempt a discharge."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from typing import TypeVar

from django.utils.dateformat import time_format

from casework.acts import Act
from casework.refusals import Refused
from standards.wording import long_date, sentence

T = TypeVar("T")


@dataclass(frozen=True)
class Claim:
    """One of the profile's exemptions, by its key, and whatever its condition asks for."""

    exemption: str
    chlorine_ppm: Decimal | None = None
    told_on: date | None = None
    told_at: time | None = None
    tested_on: date | None = None
    tested_at: time | None = None
    permit_number: str = ""
    complies: bool | None = None
    written_on: date | None = None
    written_by: str = ""
    agency: str = ""


def shown(claim: Claim, act: Act) -> str:
    """How the claim meets its condition, in words for the file. One that does not is refused."""
    exemption = act.case.law.discharge.exemptions.get(claim.exemption)
    if exemption is None:
        raise Refused("The ordinance has no such exemption.", "exemption")
    return CONDITIONS[exemption.needs](claim, act, exemption.section) if exemption.needs else ""


def _given(value: T | None, name: str, message: str) -> T:
    if value is None or value == "":
        raise Refused(message, name)
    return value


def _chlorine(claim: Claim, act: Act, section: str) -> str:
    limit = act.case.law.discharge.pool_chlorine_under_ppm
    ppm = _given(claim.chlorine_ppm, "chlorine_ppm", "Enter the chlorine that was measured.")
    if ppm >= limit:
        raise Refused(
            f"Pool water is exempt only with less than {limit} ppm of chlorine ({section}), and "
            f"this had {ppm:f}.",
            "chlorine_ppm",
        )
    return f"Chlorine measured {ppm:f} ppm, which is less than {limit}."


def _moment(day: date, at: time | None) -> str:
    return f"{long_date(day)}, at {time_format(at, 'g:i a')}" if at else long_date(day)


def _prior_notice(claim: Claim, act: Act, section: str) -> str:
    town = act.case.law.town.body
    rule = f"A dye test is exempt only if the {town} was told before it ({section})."
    told_on = act.true_date(_given(claim.told_on, "told_on", f"{rule} Enter when."), "told_on")
    tested_on = _given(claim.tested_on, "tested_on", "Enter the date of the test.")
    beforehand = told_on < act.true_date(tested_on, "tested_on")
    if told_on == tested_on:
        ask = "Both were on the same day, so enter both times."
        told_at = _given(claim.told_at, "told_at", ask)
        beforehand = told_at < _given(claim.tested_at, "tested_at", ask)
    told, tested = _moment(told_on, claim.told_at), _moment(tested_on, claim.tested_at)
    facts = sentence(f"The {town} was told on {told}, of a test on {tested}")
    if not beforehand:
        raise Refused(f"{rule} {facts}", "told_on")
    return facts


def _writing(claim: Claim, act: Act, section: str) -> str:
    town = act.case.law.town.body
    ask = f"This exemption needs the {town}'s approval in writing ({section}). Enter its date."
    on = act.true_date(_given(claim.written_on, "written_on", ask), "written_on")
    signer = _given(claim.written_by, "written_by", "Enter who signed it.")
    if act.case.filed_on and on > act.case.filed_on:
        act.warn("The approval is later than this case. It does not excuse what came before it.")
    return f"{signer} gave the {town}'s written approval on {long_date(on)}."


def _wpdes(claim: Claim, act: Act, section: str) -> str:
    ask = "Enter the number of the permit, waiver or order."
    number = _given(claim.permit_number, "permit_number", ask)
    if not claim.complies:
        raise Refused(
            f"It is exempt only if the discharger is in full compliance with it ({section}).",
            "complies",
        )
    approval = _writing(claim, act, section)
    return f"The discharger is in full compliance with WPDES {number}. {approval}"


def _agency(claim: Claim, act: Act, section: str) -> str:
    agency = _given(claim.agency, "agency", f"Name the state agency ({section}).")
    return f"The activity is conducted by {agency}."


CONDITIONS: dict[str, Callable[[Claim, Act, str], str]] = {
    "chlorine": _chlorine,
    "prior_notice": _prior_notice,
    "writing": _writing,
    "wpdes": _wpdes,
    "agency": _agency,
}
