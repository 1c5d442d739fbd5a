"""What reaches the Town from the applicant: through the portal, or on paper through the clerk."""

from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal

from casework.acts import Act, can, official_act
from casework.cases.models import CaseLink, Party
from casework.deadlines.models import Deadline
from casework.documents.models import Document, Upload
from casework.ledger.actions import bill, take_payment
from casework.ledger.models import Purpose
from casework.parcels.models import Parcel
from casework.people.models import Role
from casework.refusals import Refused
from permits.applications import checklist, clock, drafting
from permits.applications.models import Application, Submittal
from permits.applications.models.application import ON_THE_CLOCK, State
from permits.construction.models import Permit
from standards.wording import in_a_row, long_date

APPLICANT_OR_CLERK = drafting.EDITORS
# Not a limit of the ordinance: it catches a mistyped year.
LONGEST_EXTENSION = timedelta(days=366)


@official_act(by=APPLICANT_OR_CLERK, when=can(Application.file))
def file_application(
    application: Application,
    act: Act,
    *,
    by_mail: bool = False,
    received_on: date | None = None,
    enclosed: Decimal | None = None,
    memo: str = "",
) -> None:
    """File the draft, bill the fee, and start the clock if nothing is owed (§ 266-9B).

    `enclosed` is money that came with a paper filing.
    """
    on = act.arrival(received_on)
    if enclosed and received_on is None:
        raise Refused("Only staff enter a payment.", "enclosed")
    copy = finished_copy(application, act)
    application.file()
    application.by_mail = by_mail or application.on_paper
    application.take_number(on)
    application.save()
    act.record("application.filed", "Application filed.", on=on, by_mail=application.by_mail)
    receive(application, act, copy, Submittal.Cause.FILING, on)
    for warning in copy.parcel_warnings:
        act.warn(warning)
    charge_fee_once(application, act, on, enclosed=enclosed)
    if enclosed:
        take_payment(act, Purpose.PERMIT_FEE, enclosed, on, memo)
    clock.weigh_completeness(application, act, arrived_on=on)
    clock.send_receipt(application, act)
    if application.state != State.UNDER_REVIEW:
        act.email_staff("New application", "It is filed, and not yet complete.", Role.CLERK)


@official_act(by=APPLICANT_OR_CLERK, when=lambda case: case.state == State.INCOMPLETE)
def supply_items(application: Application, act: Act, *, received_on: date | None = None) -> None:
    """Deliver what was absent. The clock starts on the day that the last of it arrives."""
    on = act.arrival(received_on, not_before=application.submittal.received_on)
    receive(application, act, finished_copy(application, act), Submittal.Cause.COMPLETION, on)
    charge_fee_once(application, act, on)
    clock.weigh_completeness(application, act, arrived_on=on)
    clock.send_receipt(application, act)


@official_act(by=APPLICANT_OR_CLERK, when=can(Application.receive_answer))
def answer_request(application: Application, act: Act, *, received_on: date | None = None) -> None:
    """The first answer to a request gives the Town a fresh review period (§ 266-9C(4))."""
    request = application.open_request
    assert request
    on = act.arrival(received_on, not_before=request.sent_on)
    clock.check_not_before_lapse(application, on, "received_on")
    take_answer(application, act, finished_copy(application, act), on)
    clock.send_receipt(application, act)


def take_answer(application: Application, act: Act, copy: Submittal, on: date) -> None:
    receive(application, act, copy, Submittal.Cause.ANSWER, on)
    if request := application.open_request:
        application.receive_answer()
        request.answer = copy
        request.save()
    charge_fee_once(application, act, on)
    law, basis = application.law, "The requested information arrived"
    period, section = law.review.period_after_information, law.sections.information
    deadline = clock.start(application, act, on, period, section, basis)
    due = f"The {law.town.body} must now answer by {long_date(deadline.due_on)}."
    act.email_staff("Answer received", f"{basis}. {due}", Role.REVIEWER)


@official_act(by=APPLICANT_OR_CLERK, when=lambda case: case.review_deadline is not None)
def grant_extension(
    application: Application,
    act: Act,
    *,
    until: date,
    received_on: date | None = None,
    uploads: Sequence[Upload] = (),
) -> None:
    """Only the applicant can give the Town more time, and only in writing."""
    on = act.arrival(received_on, not_before=application.undecided_since)
    clock.check_not_before_lapse(application, on, "received_on")
    act.file(uploads, Document.Purpose.CORRESPONDENCE, dated=on)
    deadline = extend(application, act, until, on)
    summary = f"The {application.law.town.body} now has until {long_date(until)} to answer."
    act.notify("extension", "Extension of time", summary, officer=None, deadline=deadline)
    act.email_staff("Extension granted", summary, Role.REVIEWER)


def extend(application: Application, act: Act, until: date, on: date) -> Deadline:
    running = application.review_deadline
    assert running
    if until <= running.due_on:
        raise Refused(f"Choose a date after the present one, {long_date(running.due_on)}.", "until")
    if until > running.due_on + LONGEST_EXTENSION:
        raise Refused(f"{long_date(until)} adds more than a year. Check the year.", "until")
    return clock.extend(application, act, until, granted_on=on)


@official_act(by=APPLICANT_OR_CLERK, when=can(Application.withdraw))
def withdraw(
    application: Application,
    act: Act,
    *,
    reason: str = "",
    received_on: date | None = None,
    uploads: Sequence[Upload] = (),
) -> None:
    """End the application at the applicant's wish. The fee is not refunded (§ 266-9B(1))."""
    on = act.arrival(received_on, not_before=application.filed_on)
    clock.check_not_before_lapse(application, on, "received_on")
    act.file(uploads, Document.Purpose.CORRESPONDENCE, dated=on)
    take_withdrawal(application, act, on, reason)
    summary = f"The {application.kind} was withdrawn on {long_date(on)}."
    title = f"{application.kind.capitalize()} withdrawn"
    act.notify("withdrawal", title, summary, officer=None, withdrawn_on=on)
    act.email_staff("Withdrawn", summary, Role.REVIEWER)


def take_withdrawal(application: Application, act: Act, on: date, reason: str = "") -> None:
    application.withdraw()
    clock.stop(application, act, Deadline.Status.VOID, on)
    summary = f"{application.kind.capitalize()} withdrawn. {reason}"
    act.record("application.withdrawn", summary.strip(), on=on)


@official_act(
    by=APPLICANT_OR_CLERK, when=lambda case: case.state in [State.AWAITING_FEE, *ON_THE_CLOCK]
)
def add_unrequested(
    application: Application,
    act: Act,
    *,
    uploads: Sequence[Upload],
    note: str,
    received_on: date | None = None,
) -> None:
    """A file that nobody asked for moves no date, and is decided on only if staff accept it."""
    on = act.arrival(received_on, not_before=application.filed_on)
    documents = act.file(uploads, Document.Purpose.UNREQUESTED, dated=on)
    summary = f"Added {in_a_row(map(str, documents))}, not requested: {note}"
    act.record("document.added", summary, on=on, documents=[d.fingerprint() for d in documents])
    act.email_staff("New document", summary, Role.REVIEWER)


def finished_copy(application: Application, act: Act) -> Submittal:
    copy = drafting.working_copy(application, act.officer)
    if undone := checklist.blockers(copy):
        raise Refused(f"Finish these first: {'; '.join(task.title for task in undone)}.")
    return copy


def receive(
    application: Application, act: Act, copy: Submittal, cause: Submittal.Cause, on: date
) -> None:
    """Freeze a working copy as the next submittal, and bring the case into line with it."""
    copy.number = copy.number or application.next_submittal_number
    copy.received_on, copy.cause = on, cause
    copy.save()
    unsent = application.documents.filter(attachments__submittal=copy, dated=None)
    unsent.update(dated=on, audience=Document.Audience.EVERYONE)
    if cause != Submittal.Cause.ACCEPTED:
        for overtaken in application.submittals.filter(number=None):
            drafting.catch_up(overtaken, copy)
    if application.signed_ruling:
        clock.cancel_signed_ruling(application, act)
        text = f"{copy} arrived after the decision was signed. Do not mail that letter."
        act.email_staff("Signed decision canceled", text, Role.CLERK, urgent=True)

    application.title, application.address = copy.title, copy.address
    _update_parcels(application, copy)
    _update_parties(application, copy, on)
    application.reindex()
    plan = Permit.objects.filter(number=copy.common_plan_permit).first()
    if plan and not application.is_modification:
        application.links_out.get_or_create(relation=CaseLink.Relation.LOT, target=plan)
    act.record(
        "submittal.received",
        f"{copy} received{' on paper' if copy.on_paper else ''}: {cause.label.lower()}.",
        on=on,
        documents=[document.fingerprint() for document in copy.documents],
    )


def _update_parcels(application: Application, copy: Submittal) -> None:
    """A split since the last submittal stands, unless this one names other parcels."""
    earlier = application.submittals.exclude(number=None).exclude(pk=copy.pk).last()
    if earlier is None or earlier.parcel_numbers != copy.parcel_numbers:
        typed = [Parcel.objects.get_or_create(number=n)[0].pk for n in copy.parcel_numbers]
        application.parcels.set(Parcel.objects.filter(pk__in=typed).in_force())


def _update_parties(application: Application, copy: Submittal, on: date) -> None:
    """Being named as a contact gives no access: only an accepted invitation does."""
    parties = application.parties.current()
    for contact in copy.contacts.exclude(name=""):
        if contact.role == Party.Role.APPLICANT:
            parties.filter(role=contact.role).update(**contact.details())
        elif not parties.filter(role=contact.role, user=None, **contact.details()).exists():
            parties.filter(role=contact.role, user=None).update(until=on)
            application.parties.create(role=contact.role, since=on, **contact.details())


def charge_fee_once(
    application: Application, act: Act, on: date, *, enclosed: Decimal | None = None
) -> None:
    """One fee covers every round of review (§ 266-13), and every modification."""
    if application.is_modification:
        return
    screened = checklist.screening(application.submittal)
    charged = application.ledger.filter(purpose=Purpose.PERMIT_FEE).exists()
    if screened and screened.fee.total and not charged:
        section, prepaid = application.law.sections.fees, (enclosed or 0) >= screened.fee.total
        bill(act, Purpose.PERMIT_FEE, screened.fee, section, on=on, prepaid=prepaid)
