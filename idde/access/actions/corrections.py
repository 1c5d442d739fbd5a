"""Striking what was entered in error. Steps come off in the reverse of the order they went on."""

from collections.abc import Iterator
from functools import partial

from casework.acts import Act, official_act
from casework.cases import striking
from casework.cases.striking import Entry
from casework.notices import service
from casework.people.models import Role
from idde.access import letters, standing
from idde.access.models import Offense, Request, Suspension, Termination
from idde.discharges.models import Discharge
from standards.wording import written_date


def entries(discharge: Discharge) -> Iterator[Entry]:
    if order := discharge.suspensions.exclude(ending=Suspension.Ending.STRUCK).last():
        if order.ended_on:
            if discharge.is_open:
                yield Entry("lifting", f"the lifting of {order}", partial(_lifting, order))
        elif order.disobeyed_on:
            words = f"the finding that {order}, was not obeyed"
            yield Entry("disobedience", words, partial(_disobedience, order))
        else:
            yield Entry("suspension", str(order), partial(_suspension, order))
    for offense in standing.offenses(discharge).standing():
        yield Entry(f"offense-{offense.pk}", str(offense), partial(_offense, offense))
    termination = discharge.terminations.last()
    if not (termination and termination.terminated_on):
        return
    request = termination.requests.exclude(answer=Request.Answer.STRUCK).last()
    if termination.ended_on:
        if termination.ending == Termination.Ending.REINSTATED:
            words = f"the approval of {written_date(termination.ended_on)}, to reinstate access"
            yield Entry("approval", words, partial(_approval, termination))
    elif request and request.answer:
        yield Entry("denial", f"the denial of {request}", partial(_denial, request))
    elif request:
        yield Entry("request", str(request), partial(_request, request))
    elif discharge.is_open and not termination.offenses.standing().exists():
        yield Entry("termination", str(termination), partial(_termination, termination))


@official_act(by=Role.DIRECTOR, when=lambda case: any(entries(case)))
def strike(discharge: Discharge, act: Act, *, entry: str, reason: str) -> None:
    struck = striking.strike(act, entries(discharge), entry, "access.struck", reason)
    title, summary = "Correction about your access", f"We entered {struck.words} in error."
    letters.write(
        discharge, act, letters.CORRECTION, title, summary, struck=struck.words, reason=reason
    )


def _cancel_letter(act: Act, kind: str) -> None:
    if letter := act.case.notices.standing().filter(kind=kind).last():
        service.cancel(letter, act.today)


def _suspension(order: Suspension, act: Act) -> None:
    order.ended_on, order.ending = act.today, Suspension.Ending.STRUCK
    order.save()
    _cancel_letter(act, letters.SUSPENSION)


def _disobedience(order: Suspension, act: Act) -> None:
    order.disobeyed_on, order.disobedience = None, ""
    order.save()
    act.warn("If staff have stepped in because of this finding, review that entry and its cost.")


def _lifting(order: Suspension, act: Act) -> None:
    order.ended_on, order.ending, order.ended_because = None, "", ""
    order.save()
    _cancel_letter(act, letters.LIFTING)


def _termination(termination: Termination, act: Act) -> None:
    termination.terminated_on, termination.method = None, ""
    termination.save()
    _cancel_letter(act, letters.TERMINATION)


def _request(request: Request, act: Act) -> None:
    request.answer, request.answered_on = Request.Answer.STRUCK, act.today
    request.save()


def _denial(request: Request, act: Act) -> None:
    request.answer, request.answered_on, request.reasons = "", None, ""
    request.save()
    _cancel_letter(act, letters.DENIAL)


def _approval(termination: Termination, act: Act) -> None:
    termination.ended_on, termination.ending, termination.ended_because = None, "", ""
    termination.conditions = []
    termination.save()
    termination.requests.filter(answer=Request.Answer.APPROVED).update(answer="", answered_on=None)
    _cancel_letter(act, letters.APPROVAL)
    act.warn("If they have reconnected under that approval, it was no offense.")


def _offense(offense: Offense, act: Act) -> None:
    offense.struck_on = act.today
    offense.save()
