"""Termination of access (§ 266-24A): notice, the time to petition, and only then the cut."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from casework.acts import Act, official_act, time_to_appeal
from casework.cases.investigation import disclose
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision, Stay
from casework.documents.models import Document, Upload
from casework.notices import service
from casework.notices.actions import warn_of_unmailed_appeals
from casework.notices.models import Notice
from casework.notices.redating import move_decision
from casework.people.models import Role
from casework.refusals import Refused
from idde.access import letters, standing
from idde.access.models import Termination
from idde.discharges import recourse
from idde.discharges.discretion import mind_the_reporter
from idde.discharges.models import Discharge
from standards.profile import Provision
from standards.wording import long_date

TITLE = "Notice of proposed termination of access"


def may_be_proposed(discharge: Discharge) -> bool:
    return discharge.is_enforceable and not discharge.terminations.standing().exists()


@official_act(by=Role.DIRECTOR, when=may_be_proposed)
def propose(
    discharge: Discharge, act: Act, *, connection: str, finding: str, release_terms: str = ""
) -> None:
    """A paper notice becomes a decision when it is mailed, so no day is lost in the out-tray."""
    mind_the_reporter(discharge, act, connection, finding, release_terms)
    disclose(discharge, act)
    proposal = discharge.terminations.create(
        party=discharge.addressee,
        officer=act.officer,
        signed_on=act.today,
        connection=connection,
        finding=finding,
        release_terms=release_terms,
    )
    if discharge.by_mail:
        act.record("access.proposal_signed", f"Signed, to be mailed: {TITLE}.", staff_only=True)
        act.warn("The time to petition starts when the mailing of this letter is recorded.")
    else:
        proposal.decision = _decide(proposal, act, act.today, "The notice was dated")
    proposal.letter = letters.write(
        discharge,
        act,
        letters.PROPOSAL,
        TITLE,
        "We propose to cut off your access to the storm sewer. The letter says why, and by when "
        "you can petition for a hearing.",
        decision=proposal.decision,
        hold=Notice.Hold.MAILING if discharge.by_mail else "",
        appeal=time_to_appeal(discharge, act.today, recourse.petition(discharge.law)),
        termination=proposal,
    )
    proposal.save()


def proposal_mailed(discharge: Discharge, act: Act, notice: Notice, on: date) -> None:
    proposal = discharge.terminations.get(letter=notice)
    proposal.decision = _decide(proposal, act, on, "The notice was sent")
    proposal.save()
    Notice.objects.filter(pk=notice.pk).update(decision=proposal.decision)


def proposal_redated(discharge: Discharge, act: Act, notice: Notice, on: date) -> None:
    proposal = discharge.terminations.get(letter=notice)
    assert proposal.decision
    move_decision(act, proposal.decision, on)
    last_day = proposal.decision.appeal_deadline.due_on
    if proposal.terminated_on and proposal.terminated_on <= last_day:
        text = (
            f"Access was terminated on {long_date(proposal.terminated_on)}, although the time to "
            f"petition runs through {long_date(last_day)}."
        )
        act.warn(f"{text} Ask the {discharge.law.enforcement.attorney_title} what to do.")
        act.record("access.terminated_early", text, staff_only=True)
        act.email_staff("Access was terminated too soon", text, urgent=True)


def _decide(proposal: Termination, act: Act, on: date, basis: str) -> Decision:
    law = act.case.law
    section = law.discharge.sections.termination
    return act.decide(
        recourse.TERMINATION,
        "Proposed termination of access",
        section,
        on=on,
        officer=proposal.officer,
        reasons=[Provision(section=section, text=proposal.finding)],
        recourse=replace(recourse.petition(law), basis=basis),
    )


@official_act(by=Role.DIRECTOR, when=standing.may_be_terminated)
def terminate(
    discharge: Discharge, act: Act, *, on: date, method: str, uploads: Sequence[Upload] = ()
) -> None:
    termination = discharge.terminations.proposed().get()
    earliest = standing.earliest(termination)
    if not earliest.allows(act.true_date(on, "on")):
        raise Refused(earliest.refusal, "on")
    warn_of_unmailed_appeals(act, termination.decision)
    termination.terminated_on, termination.method = on, method
    termination.save()
    termination.documents.add(*act.file(uploads, Document.Purpose.EVIDENCE, dated=on))
    close_wait(termination, act, Deadline.Status.SUPERSEDED)
    section = discharge.law.discharge.sections.termination
    text = f"Terminated access to the storm sewer ({section}). {method}"
    act.record("access.terminated", text, on=on)
    letters.write(
        discharge,
        act,
        letters.TERMINATION,
        "Access to the storm sewer terminated",
        "Your access to the storm sewer is terminated. Do not restore it without our approval.",
        termination=termination,
    )


@official_act(by=Role.DIRECTOR, when=standing.is_proposed)
def withdraw(discharge: Discharge, act: Act, *, reason: str) -> None:
    give_up(discharge, act, Termination.Ending.WITHDRAWN, reason)


def give_up(discharge: Discharge, act: Act, ending: Termination.Ending, reason: str) -> None:
    """End the proposal. A party who was never sent it is sent nothing now."""
    proposal = discharge.terminations.proposed().get()
    end(proposal, act, ending, reason, act.today)
    decision = proposal.decision
    act.record("access.withdrawn", f"Withdrew {proposal}. {reason}", staff_only=not decision)
    if not decision:
        assert proposal.letter
        service.cancel(proposal.letter, act.today)
        act.warn("The notice of termination is canceled. Make sure that it is not mailed.")
        return
    if stay := Stay.objects.in_force().filter(decision=decision).first():
        act.warn(f"Petition {stay.appeal.number} is left with nothing to decide. Tell the clerk.")
    decision.void(act.today)
    title, summary = "Proposed termination withdrawn", "We will not terminate your access."
    letters.write(discharge, act, letters.ENDING, title, summary, termination=proposal)


def end(
    termination: Termination, act: Act, ending: Termination.Ending, reason: str, on: date
) -> None:
    termination.ended_on, termination.ending, termination.ended_because = on, ending, reason
    termination.save()
    close_wait(termination, act, Deadline.Status.VOID)


def close_wait(termination: Termination, act: Act, status: Deadline.Status) -> None:
    if wait := act.case.deadlines.outstanding().filter(pk=termination.wait_id or 0).first():
        wait.close(status, act.today)
