"""How a discharge's case ends. Its costs, protests and petitions go on."""

from collections.abc import Sequence
from datetime import date

from django.utils import timezone

from casework.acts import Act, official_act
from casework.documents.models import Document, Upload
from casework.people.models import Role, User
from casework.refusals import Refused
from idde.discharges import exemptions, hooks, removal
from idde.discharges.discretion import mind_the_reporter
from idde.discharges.exemptions import Claim
from idde.discharges.models import Discharge
from standards.wording import long_date

State = Discharge.State


@official_act(by=Role.REVIEWER, when=lambda discharge: discharge.is_open)
def close(
    discharge: Discharge,
    act: Act,
    *,
    outcome: str,
    on: date,
    reason: str,
    eliminated_on: date | None = None,
    referred_to: str = "",
    claim: Claim | None = None,
    uploads: Sequence[Upload] = (),
) -> None:
    """`eliminated_on` is `on` unless it is given. An exempt one needs its `claim`."""
    _check_officer(discharge, act, "close")
    steps = (discharge.filed_on, discharge.confirmed_on, discharge.cited_on)
    act.true_date(on, "on", not_before=max(filter(None, steps)))
    if outcome == State.ELIMINATED:
        _eliminate(discharge, act, eliminated_on or on, on)
    elif outcome == State.EXEMPT:
        _exempt(discharge, act, claim)
    elif outcome == State.REFERRED:
        if not referred_to:
            raise Refused("Say to whom it was referred.", "referred_to")
        discharge.referred_to = referred_to
    elif outcome != State.UNFOUNDED:
        raise Refused("Choose how the case ended.", "outcome")
    _warn_of_a_connection(discharge, act, outcome)
    act.foretell(f"The case closes as {outcome} on {long_date(on)}.")
    if discharge.eliminated_on:
        act.foretell(f"It was eliminated on {long_date(discharge.eliminated_on)}.")
    elif exemption := discharge.exemption:
        act.foretell(f"{exemption.text} ({exemption.section}). {discharge.exemption_shown}".strip())
    elif discharge.referred_to:
        act.foretell(f"Referred to: {discharge.referred_to}")
    act.foretell(f"The public record will say: {reason}")
    for before in hooks.BEFORE_CLOSING:
        before(discharge, act, outcome)
    discharge.close(outcome, on, reason)
    documents = act.file(uploads, Document.Purpose.EVIDENCE)
    # The reason stays out of the summary, which a correction could not take back from the party.
    summary = " ".join(filter(None, (_how_it_ended(discharge), discharge.exemption_shown)))
    act.record(
        "discharge.closed",
        summary,
        on=on,
        reason=reason,
        outcome=outcome,
        eliminated_on=discharge.eliminated_on,
        documents=[document.fingerprint() for document in documents],
    )
    removal.keep(discharge, act)
    if removal.is_owed(discharge):
        rules = discharge.law.discharge
        act.warn(
            f"The removal took more than {rules.tell_state_after}. Tell the {rules.state_agency}, "
            "and record that you did."
        )
    _tell(discharge, act, "discharge_closed", "The case is closed", reason)


def is_the_directors(discharge: Discharge) -> bool:
    """A case that has had a notice is for the officer who can sign one to end."""
    return bool(discharge.cited_on) or discharge.decisions.exists()


def why_not_cleared(discharge: Discharge, officer: User) -> str:
    """What would refuse a finding of no violation, so that nobody fills in a claim in vain."""
    try:
        close.rehearse(
            discharge, officer, outcome=State.UNFOUNDED, on=timezone.localdate(), reason=""
        )
    except Refused as refusal:
        return str(refusal)
    return ""


def _check_officer(discharge: Discharge, act: Act, verb: str) -> None:
    if is_the_directors(discharge) and Role.DIRECTOR not in discharge.roles_of(act.officer):
        director = discharge.law.town.director_title
        raise Refused(f"It has had a notice, so only the {director} or a designee can {verb} it.")


def _eliminate(discharge: Discharge, act: Act, eliminated_on: date, closed_on: date) -> None:
    if not discharge.confirmed_on:
        raise Refused("Only a confirmed violation is eliminated. Classify it first.", "outcome")
    act.true_date(eliminated_on, "eliminated_on", not_before=discharge.confirmed_on)
    if eliminated_on > closed_on:
        raise Refused("The case cannot close before the day that it was eliminated.", "on")
    discharge.eliminated_on = eliminated_on


def _exempt(discharge: Discharge, act: Act, claim: Claim | None) -> None:
    if claim is None:
        raise Refused("Choose the exemption.", "exemption")
    discharge.exemption_shown = exemptions.shown(claim, act)
    discharge.exemption_key = claim.exemption


def _warn_of_a_connection(discharge: Discharge, act: Act, outcome: str) -> None:
    excused = outcome in (State.EXEMPT, State.UNFOUNDED)
    if excused and discharge.finding == Discharge.Finding.CONNECTION:
        act.warn(
            "This sets aside a finding of an illicit connection. Neither its age nor an earlier "
            f"approval excuses one ({discharge.law.discharge.sections.past_connections})."
        )


def _how_it_ended(discharge: Discharge) -> str:
    if exemption := discharge.exemption:
        return f"Closed as exempt under {exemption.section}. {exemption.text}."
    if discharge.referred_to:
        return f"Closed, and referred to {discharge.referred_to}."
    return f"Closed as {discharge.state_label.lower()}."


def _tell(discharge: Discharge, act: Act, kind: str, title: str, reason: str) -> None:
    """Someone who never heard of the investigation is not told of its end."""
    mind_the_reporter(discharge, act, reason)
    if discharge.known_on:
        act.notify(kind, title, f"Please read the letter: {title.lower()}.", reason=reason)
    elif discharge.has_addressee:
        act.foretell("The responsible party was never told of this case, and gets no letter.")


def is_concluded(discharge: Discharge) -> bool:
    return discharge.state in Discharge.OUTCOMES


def _file_away_reason(discharge: Discharge, act: Act) -> None:
    summary = f"The reason for closing had been: {discharge.closed_because}"
    act.record("discharge.former_reason", summary, staff_only=True)


@official_act(by=Role.REVIEWER, when=is_concluded)
def reword(discharge: Discharge, act: Act, *, reason: str) -> None:
    """Change the words, but not the outcome or its date. Staff alone keep the old ones."""
    _check_officer(discharge, act, "reword")
    if reason == discharge.closed_because:
        raise Refused("Nothing was changed.", "reason")
    if discharge.notices.filter(kind="discharge_closed").exists():
        act.warn("The letter that closed the case keeps the words that it was written with.")
    mind_the_reporter(discharge, act, reason)
    _file_away_reason(discharge, act)
    discharge.closed_because = reason
    act.record("discharge.reworded", "Reworded the reason for closing.", reason=reason)


@official_act(by=Role.REVIEWER, when=is_concluded)
def reopen(discharge: Discharge, act: Act, *, reason: str) -> None:
    _check_officer(discharge, act, "reopen")
    _file_away_reason(discharge, act)
    discharge.reopen()
    act.foretell(f"The case is open again, with the status “{discharge.state_label}.”")
    act.foretell(f"The public record will say: {reason}")
    act.record("discharge.reopened", f"Reopened. {reason}")
    removal.keep(discharge, act)
    for after in hooks.AFTER_REOPENING:
        after(discharge, act)
    _tell(discharge, act, "discharge_reopened", "The case is reopened", reason)
