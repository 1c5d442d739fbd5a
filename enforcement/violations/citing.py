"""The notice of violation (§ 266-14B): signed by the Director, and in effect once it is mailed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import Min

from casework.acts import Act, official_act, time_to_appeal
from casework.deadlines.models import Deadline
from casework.decisions.stays import refuse_if_stayed
from casework.land.owners import owner_of
from casework.notices import certified, service
from casework.notices.certified import Addressee
from casework.notices.models import Delivery
from casework.people.models import Role
from casework.refusals import Refused
from casework.town.calendar import office_calendar
from enforcement.violations import hooks, opening, remedying
from enforcement.violations.investigating import mind_the_complainant
from enforcement.violations.models import Citation, Step, Violation
from standards.profile import Provision
from standards.wording import long_date

LETTER = "violation_notice"


@dataclass(frozen=True)
class Remedy:
    text: str
    due_on: date


def other_owners(violation: Violation) -> list[Addressee]:
    """The owners of record who are not the responsible party, each once.

    A shared practice lies on one parcel, and the lots that it serves are not the site.
    """
    site = violation.against.reread().fixed_parcels if violation.against else []
    party = violation.addressee
    seen = {_plain(name) for name in (party.full_name, party.name, party.organization)}
    found = []
    for owner in filter(None, map(owner_of, site or violation.parcels.in_force())):
        if _plain(owner.full_name) not in seen:
            seen.add(_plain(owner.full_name))
            found.append(Addressee.of(owner))
    return found


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def may_cite(violation: Violation) -> bool:
    return violation.is_continuing and not violation.citations.unmailed().exists()


def _check_contents(
    act: Act, nature: str, steps: Sequence[Remedy], further_actions: Sequence[Provision]
) -> None:
    must = f"A notice must give this ({act.case.law.sections.violation_notice})."
    if not nature.strip():
        raise Refused(f"Describe the nature of the violation. {must}", "nature")
    if not steps or not all(step.text.strip() for step in steps):
        raise Refused(f"Say what remedial action is needed. {must}", "step_0")
    for place, step in enumerate(steps):
        if not step.due_on:
            raise Refused(f"Set a date for each step. {must}", f"due_on_{place}")
        if act.future_date(step.due_on, f"due_on_{place}") == act.today:
            raise Refused(
                "A letter mailed today cannot arrive today. Set a later date.", f"due_on_{place}"
            )
        _check_time_to_cure(act, step.due_on, f"due_on_{place}")
    if not further_actions:
        raise Refused(f"Choose the further action that may be taken. {must}", "further_actions")


def _check_time_to_cure(act: Act, due_on: date, field: str) -> None:
    law = act.case.law
    if least := law.enforcement.least_time_to_cure:
        earliest = office_calendar().count(act.today, least).due_on
        if due_on < earliest:
            raise Refused(
                f"A notice must allow {least} ({law.sections.violation_notice}). "
                f"Set {long_date(earliest)}, or later.",
                field,
            )


@official_act(by=Role.DIRECTOR, when=may_cite)
def issue_notice(
    violation: Violation,
    act: Act,
    *,
    nature: str,
    steps: Sequence[Remedy],
    further_actions: Sequence[Provision],
    provisions: str = "",
    amends: bool = False,
) -> None:
    """Sign a notice, with a letter for the responsible party and for each other owner."""
    refuse_if_stayed(violation, hooks.NOTICE)
    _check_contents(act, nature, steps, further_actions)
    opening.warn_if_it_predates(violation, act)
    mind_the_complainant(violation, act, nature, provisions, *(step.text for step in steps))
    amends = amends and violation.cited_on is not None
    which = "Amended notice" if amends else "Further notice" if violation.cited_on else "Notice"
    citation = violation.citations.create(
        title=f"{which} of violation",
        nature=nature,
        provisions=provisions,
        further_actions=[action.model_dump() for action in further_actions],
        amends=amends,
        officer=act.officer,
        signed_on=act.today,
    )
    for step in steps:
        citation.steps.create(text=step.text, set_for=step.due_on)
    party, owners = Addressee.of(violation.addressee), other_owners(violation)
    summary = "This is a courtesy copy of a notice that was sent to you by certified mail."
    context = {
        "citation": citation,
        "appeal": time_to_appeal(violation, act.today),
        "earlier": [] if amends else list(violation.steps.owed()),
    }
    title = citation.title
    citation.letter = certified.write(act, LETTER, title, summary, party, copies=owners, **context)
    citation.save()
    for owner in owners:
        copy = f"{title} (owner's copy)"
        citation.copies.add(certified.write(act, LETTER, copy, "", owner, party=party, **context))
    act.record("violation.notice_signed", f"Signed the {title.lower()}.", staff_only=True)


def mailed(violation: Violation, act: Act, first: Delivery) -> None:
    """Only the responsible party's letter starts anything."""
    citation = violation.citations.filter(letter=first.notice).first()
    if citation is None:
        return
    assert first.served_on
    if citation.decision:
        _count_again(violation, act, citation, first)
    else:
        _take_effect(violation, act, citation, first.served_on)
    hooks.changed(violation, act)


def _take_effect(violation: Violation, act: Act, citation: Citation, on: date) -> None:
    assert citation.letter
    opening.make_known(violation, act)
    violation.cite(on)
    section = violation.law.sections.violation_notice
    on_record = violation.evidence.filter(staff_only=False, struck_on=None)
    citation.mailed_on = on
    citation.decision = citation.letter.decision = act.decide(
        hooks.NOTICE,
        citation.title,
        section,
        on=on,
        officer=citation.officer,
        reasons=[Provision(section=citation.provisions or section, text=citation.nature)],
        documents=[file for item in on_record for file in item.documents.filter(sealed_on=None)],
    )
    citation.save()
    citation.letter.save(update_fields=["decision"])
    service.address_emails(citation.letter)
    if citation.amends:
        for step in violation.steps.owed():
            step.settle(Step.Outcome.REPLACED, on)
    remedying.start(violation, act, citation, on)


def _count_again(violation: Violation, act: Act, citation: Citation, first: Delivery) -> None:
    """The time to appeal runs from the latest mailing, as the letter promises."""
    decision = citation.decision
    assert decision
    assert first.served_on
    citation.mailed_on = decision.decided_on = first.served_on
    citation.save()
    violation.cited_on = violation.citations.aggregate(first=Min("mailed_on"))["first"]
    latest = max(filter(None, [first.served_on, *(d.served_on for d in first.repeated.all())]))
    was = decision.appeal_deadline
    if latest != was.starts_on:
        appeal = time_to_appeal(violation, latest)
        appeal.title, appeal.basis = was.title, "The notice was mailed"
        appeal.save()
        was.close(Deadline.Status.SUPERSEDED, act.today)
        decision.appeal_deadline = appeal
        act.outcome.deadlines.append(appeal)
        text = f"The last day to appeal “{citation.title}” is now {long_date(appeal.due_on)}."
        act.record("violation.appeal_recounted", text)
    decision.save()
    if citation.steps.undone().filter(deadline__due_on__lte=latest).exists():
        act.warn("A step's date had passed by that mailing. Give the responsible party more time.")


def withdraw_unmailed(violation: Violation, act: Act) -> None:
    for citation in violation.citations.unmailed():
        citation.taken_back_on = act.today
        citation.save()
        for letter in filter(None, (citation.letter, *citation.copies.all())):
            if not letter.hold:
                act.warn("A copy has gone to an owner of record. Tell them that it is canceled.")
            service.cancel(letter, act.today)


@official_act(by=Role.DIRECTOR, when=lambda violation: violation.citations.unmailed().exists())
def take_back_notice(violation: Violation, act: Act, *, reason: str) -> None:
    withdraw_unmailed(violation, act)
    act.record("violation.notice_taken_back", f"Took back the notice. {reason}", staff_only=True)
