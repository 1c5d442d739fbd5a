"""Reinstating terminated access (§ 266-24B). All of it goes on after the case has closed."""

from collections.abc import Sequence
from datetime import date

from casework.acts import Act, official_act
from casework.documents.models import Document, Upload
from casework.people.models import Role
from idde.access import letters, standing
from idde.access.actions import terminating
from idde.access.models import Request, Termination
from idde.discharges.discretion import mind_the_reporter
from idde.discharges.models import Discharge


def is_asked(discharge: Discharge) -> bool:
    return standing.requests(discharge).pending().exists()


@official_act(
    by={Role.APPLICANT, Role.CLERK},
    when=lambda case: standing.is_terminated(case) and not is_asked(case),
)
def ask(
    discharge: Discharge,
    act: Act,
    *,
    statement: str,
    received_on: date | None = None,
    uploads: Sequence[Upload] = (),
) -> None:
    termination = discharge.terminations.in_force().get()
    on = act.arrival(received_on, not_before=termination.terminated_on)
    request = termination.requests.create(received_on=on, statement=statement)
    request.documents.set(act.file(uploads, Document.Purpose.CORRESPONDENCE, dated=on))
    text = f"Received a request to reinstate access. {statement}"
    act.record("access.requested", text, on=on)
    act.email_staff("Request to reinstate access", text)


@official_act(by=Role.DIRECTOR, when=standing.is_terminated)
def approve(discharge: Discharge, act: Act, *, reason: str, conditions: Sequence[str] = ()) -> None:
    """The Director need not wait to be asked."""
    termination = discharge.terminations.in_force().get()
    termination.requests.pending().update(answer=Request.Answer.APPROVED, answered_on=act.today)
    termination.conditions = list(conditions)
    terminating.end(termination, act, Termination.Ending.REINSTATED, reason, act.today)
    section = discharge.law.discharge.sections.reinstatement
    text = f"Approved the reinstatement of access ({section}). {reason}"
    act.record("access.reinstated", text, conditions=termination.conditions)
    if standing.is_suspended(discharge):
        act.warn("The suspension order stays in force until you lift it.")
    letters.write(
        discharge,
        act,
        letters.APPROVAL,
        "Reinstatement of access approved",
        "We approve the reinstatement of your access. Read the letter before you reconnect.",
        termination=termination,
    )


@official_act(by=Role.DIRECTOR, when=is_asked)
def deny(discharge: Discharge, act: Act, *, reasons: str) -> None:
    request = standing.requests(discharge).pending().get()
    request.answer, request.answered_on = Request.Answer.DENIED, act.today
    request.reasons = reasons
    request.save()
    mind_the_reporter(discharge, act, reasons)
    act.record("access.denied", f"Denied {request}. {reasons}")
    title, summary = "Reinstatement of access denied", "Your access stays terminated."
    letters.write(discharge, act, letters.DENIAL, title, summary, asked=request)


@official_act(by=Role.REVIEWER, when=standing.is_terminated)
def record_offense(
    discharge: Discharge, act: Act, *, on: date, findings: str, uploads: Sequence[Upload] = ()
) -> None:
    """The termination stays in force, whatever has been done to the pipe."""
    termination = discharge.terminations.in_force().get()
    act.true_date(on, "on", not_before=termination.terminated_on)
    offense = termination.offenses.create(found_on=on, recorded_on=act.today, findings=findings)
    offense.documents.set(act.file(uploads, Document.Purpose.EVIDENCE, dated=on))
    section = discharge.law.discharge.sections.reinstatement
    text = f"Found access reinstated without approval, which is an offense ({section}). {findings}"
    mind_the_reporter(discharge, act, findings)
    act.record("access.offense", text, on=on)
    act.email_staff("Access was reinstated without approval", text, urgent=True)


@official_act(by=Role.DIRECTOR, when=lambda case: standing.offenses(case).unanswered().exists())
def settle_offense(discharge: Discharge, act: Act, *, reason: str) -> None:
    """The Director will send no notice, citation or referral for it."""
    follow_up(discharge, act.today)
    text = f"Will take no further step on the unapproved reinstatement. {reason}"
    act.record("access.offense_settled", text, staff_only=True)


def follow_up(discharge: Discharge, on: date) -> None:
    """A step taken on that day answers the offenses that had been found by then."""
    standing.offenses(discharge).unanswered().filter(found_on__lte=on).update(answered_on=on)
