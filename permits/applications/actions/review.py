"""What staff do on the way to a decision."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from django.db.models import QuerySet

from casework.acts import Act, official_act
from casework.deadlines.models import Deadline
from casework.documents.models import Document, Upload
from casework.ledger.actions import bill
from casework.ledger.models import Purpose
from casework.people.models import Role, User
from casework.refusals import Refused
from permits.applications import checklist, clock, drafting
from permits.applications.actions import filing
from permits.applications.models import Application, Submittal
from permits.applications.models.application import REFERRAL, State
from standards import coverage
from standards.fees import Fee, Line
from standards.profile import Provision
from standards.wording import in_a_row, long_date

FEE = "fee"


@official_act(by=Role.DIRECTOR, when=lambda case: case.review_deadline is not None)
def refer(
    application: Application, act: Act, *, reviewer: User, due_on: date, instructions: str = ""
) -> None:
    """Ask a reviewer for findings, early enough to leave time for the decision."""
    review = application.review_deadline
    assert review
    if reviewer not in application.staff(Role.REVIEWER, Role.DIRECTOR):
        raise Refused(f"{reviewer} cannot review this case.", "reviewer")
    if not act.today <= due_on < review.due_on:
        raise Refused(
            f"Choose a date from today on that is before {long_date(review.due_on)}, "
            "when the answer itself is due.",
            "due_on",
        )
    act.start_deadline(
        REFERRAL,
        due_on,
        title=f"Findings due from {reviewer}",
        basis=f"{act.officer} referred the case",
        owed_by=Deadline.OwedBy.TOWN,
        assignee=reviewer,
        staff_only=True,
        starts_on=act.today,
    )
    summary = f"Referred to {reviewer}, due {long_date(due_on)}. {instructions}".strip()
    application.notes.create(author=act.officer, text=summary)
    act.record("review.referred", summary, staff_only=True)
    act.email([reviewer], "Referred to you", f"Your findings are due {long_date(due_on)}.")


@official_act(by=Role.REVIEWER, when=lambda case: case.referrals.exists())
def return_referral(
    application: Application,
    act: Act,
    *,
    referral: Deadline,
    findings: str,
    uploads: Sequence[Upload] = (),
) -> None:
    if referral not in returnable_referrals(application, act.officer):
        raise Refused("That referral is not yours, or has already been returned.", "referral")
    referral.close(Deadline.Status.MET, act.today)
    note = application.notes.create(author=act.officer, text=f"Findings:\n{findings}")
    private = Document.Audience.STAFF
    note.documents.set(act.file(uploads, Document.Purpose.EVIDENCE, audience=private))
    act.record("review.returned", f"Findings of {referral.assignee} returned.", staff_only=True)
    act.email_staff("Findings returned", f"{act.officer} has returned findings.")


def returnable_referrals(application: Application, user: User) -> QuerySet[Deadline]:
    """The Director may enter anyone's findings, as when a consultant sends them by e-mail."""
    if Role.DIRECTOR in application.roles_of(user):
        return application.referrals
    return application.referrals.filter(assignee=user)


@official_act(by=Role.DIRECTOR)
def bill_review_costs(application: Application, act: Act, *, amount: Decimal, work: str) -> None:
    """Pass on a consultant's bill. It is no part of completeness, so the clock is untouched."""
    if amount <= 0:
        raise Refused("A bill must be for more than $0.00.", "amount")
    bill(act, Purpose.REVIEW_COST, Fee((Line(work, amount),)), application.law.sections.fees)


def unaccepted(application: Application) -> QuerySet[Document]:
    return application.documents.unsealed().filter(purpose=Document.Purpose.UNREQUESTED)


@official_act(by=Role.REVIEWER, when=lambda case: case.is_pending and unaccepted(case).exists())
def accept_document(
    application: Application,
    act: Act,
    *,
    document: Document,
    replaces: Document | None = None,
    items: Sequence[str] = (),
) -> None:
    """Take an unrequested upload into what the Town will decide on. A running clock runs on."""
    current = application.submittal
    if document not in unaccepted(application) or not document.dated:
        raise Refused("That document has already been accepted.", "document")
    if replaces and replaces not in current.documents:
        raise Refused("That version has already been replaced.", "replaces")
    lineage = replaces.next_version() if replaces else {}
    Document.objects.filter(pk=document.pk).update(purpose=Document.Purpose.SUBMITTAL, **lineage)

    number = application.next_submittal_number
    accepted = drafting.copy_of(current, application, on_paper=False, number=number)
    for copy in (accepted, *application.submittals.filter(number=None)):
        old = copy.attachments.filter(document=replaces).first() if replaces else None
        served = sorted({*items, *(old.items if old else ())})
        copy.attachments.create(document=document, items=served)
        drafting.supplied(copy, served)
        copy.save()
        if old:
            old.delete()
    filing.receive(application, act, accepted, Submittal.Cause.ACCEPTED, document.dated)
    act.email_parties("Document accepted", f"{document} is now part of the {application.kind}.")
    clock.reconsider(application, act, arrived_on=document.dated)


def can_stop_clock(application: Application) -> bool:
    """A finding cannot undo a review period that has already run out.

    Nothing is required of a modification, and so nothing is absent, until it is in review.
    """
    required = application.is_pending and application.state != State.PROPOSED
    return required and not application.approval_claimable_since


@official_act(by=Role.REVIEWER, when=can_stop_clock)
def find_absent(
    application: Application, act: Act, *, items: Sequence[str], explanation: str
) -> None:
    """Find in writing that a required item never truly arrived. The clock starts when it does."""
    submittal = application.submittal
    required = {item.key: item.title for item in checklist.required_items(submittal)}
    if not items or set(items) - {*required, FEE}:
        raise Refused("Choose among the items that this project must file.", "items")
    if FEE in items and application.ledger.balance(Purpose.PERMIT_FEE) <= 0:
        raise Refused("The ledger shows no fee owed. Reverse the failed payment first.", "items")

    absent = [key for key in items if key != FEE]
    for marked in (submittal, *application.submittals.filter(number=None)):
        marked.found_absent = sorted({*marked.found_absent, *absent})
        marked.save(update_fields=["found_absent"])
    names = in_a_row(required.get(key, "The permit fee") for key in items)
    section = application.law.sections.required_items
    reason = Provision(section=section, text=f"{names}: {explanation}")
    title = f"{application.kind.capitalize()} found incomplete"
    _determine(application, act, "absent_item", title, reason)


def can_designate(application: Application) -> bool:
    if application.is_modification:
        return False
    site = application.submittal.site if can_stop_clock(application) else None
    return site is not None and not (site.state_agency or application.designated)


@official_act(by=Role.DIRECTOR, when=can_designate)
def designate(application: Application, act: Act, *, explanation: str) -> None:
    """Cover a site of any size because of the harm that it is likely to do (§ 266-4A(3))."""
    law, site = application.law, application.submittal.site
    assert site
    if exempt := coverage.exemption(replace(site, designated_by_town=False), law):
        act.warn(
            f"An exemption also applies to this site ({exempt.section}): {exempt.reason} "
            "Ask the attorney whether a designation outranks it."
        )
    application.designated = True
    filing.charge_fee_once(application, act, act.today)
    reason = Provision(section=law.sections.designation, text=explanation)
    _determine(application, act, "designation", "Site designated", reason)


def _determine(
    application: Application, act: Act, kind: str, title: str, reason: Provision
) -> None:
    """Send a determination, and stop the clock if it leaves the application incomplete."""
    decision = act.decide(f"application.{kind}", title, reason.section, reasons=[reason])
    missing = checklist.missing_items(application.submittal)
    fee_owed = application.ledger.balance(Purpose.PERMIT_FEE)
    if missing or fee_owed > 0:
        clock.stop(application, act, Deadline.Status.VOID, act.today)
        if request := application.open_request:
            request.dropped_on = act.today
            request.save()
        clock.weigh_completeness(application, act, arrived_on=act.today)
    act.notify(
        kind,
        title,
        "The letter gives the reason, and says what we need from you.",
        decision=decision,
        missing=missing,
        fee_owed=fee_owed,
        deadline=application.review_deadline,
    )
