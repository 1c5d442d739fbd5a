"""What can happen to an appeal before the board decides it."""

from collections.abc import Sequence
from datetime import date

from django.core.exceptions import PermissionDenied

from casework.acts import Act, can, official_act
from casework.decisions.models import Stay
from casework.documents.models import Document, Upload
from casework.people.models import Role
from casework.refusals import Refused
from enforcement.appeals import parties
from enforcement.appeals.actions.verdicts import end_stay
from enforcement.appeals.models import Appeal
from standards.wording import long_date

PARTY_OR_CLERK = {Role.APPLICANT, Role.CLERK}


def is_pending(appeal: Appeal) -> bool:
    return appeal.is_pending


def record_on_both(appeal: Appeal, act: Act, code: str, summary: str, on: date) -> None:
    act.record(code, summary, on=on)
    if appeal.concerns:
        act.on(appeal.concerns).record(code, summary, on=on)


@official_act(by=PARTY_OR_CLERK, when=is_pending)
def add_statement(
    appeal: Appeal,
    act: Act,
    *,
    text: str,
    uploads: Sequence[Upload] = (),
    author: str = "",
    received_on: date | None = None,
) -> None:
    """Answer the appeal, or add to it. The board and every party can read it."""
    on = act.arrival(received_on, not_before=appeal.filed_on)
    author = author if received_on else str(act.officer)
    if not (author and text.strip()):
        raise Refused("A statement needs its words and its author.", "text")
    statement = appeal.statements.create(author=author, received_on=on, text=text)
    statement.exhibits.set(act.file(uploads, Document.Purpose.EVIDENCE, dated=on))
    act.record("appeal.statement", f"{statement} received.", on=on, text=text)
    act.email_parties("New statement", f"{author} wrote to the board:\n\n{text}")
    act.email_staff("New statement", f"{author} wrote to the board:\n\n{text}", Role.CLERK)


def is_stayed(appeal: Appeal) -> bool:
    return Stay.objects.in_force().filter(appeal=appeal).exists()


@official_act(by=Role.DIRECTOR, when=is_stayed)
def certify_peril(appeal: Appeal, act: Act, *, facts: str) -> None:
    """Certify, on stated facts, that the stay would cause imminent peril to life or property."""
    if not facts.strip():
        raise Refused("State the facts that show the peril.", "facts")
    appeal.peril = facts
    Stay.objects.filter(appeal=appeal, ended_on=None).update(lifted_on=act.today)
    summary = f"Imminent peril is certified, so {appeal.number} holds nothing back."
    record_on_both(appeal, act, "appeal.peril", f"{summary} {facts}", act.today)
    parties.write(appeal, act, "appeal_peril", "Certificate of imminent peril", summary)
    for other in Stay.objects.in_force().filter(decision=appeal.decision_id):
        act.warn(f"{other} also holds this decision, and needs a certificate of its own.")


@official_act(by=Role.DIRECTOR, when=lambda appeal: appeal.is_pending and bool(appeal.peril))
def withdraw_certificate(appeal: Appeal, act: Act, *, reason: str) -> None:
    """The peril has passed, or was certified in error. The stay holds again from today."""
    appeal.peril = ""
    Stay.objects.filter(appeal=appeal, ended_on=None).update(lifted_on=None)
    summary = f"The certificate of peril is withdrawn, so {appeal.number} holds action back again."
    record_on_both(appeal, act, "appeal.peril_withdrawn", f"{summary} {reason}", act.today)
    title = "Certificate of imminent peril withdrawn"
    parties.write(appeal, act, "appeal_news", title, summary, reason=reason)


@official_act(by=PARTY_OR_CLERK, when=can(Appeal.withdraw))
def withdraw(
    appeal: Appeal,
    act: Act,
    *,
    reason: str = "",
    received_on: date | None = None,
    uploads: Sequence[Upload] = (),
) -> None:
    """Only the appellant can, though others are parties too."""
    if Role.APPLICANT in appeal.roles_of(act.officer) and not appeal.is_brought_by(act.officer):
        raise PermissionDenied
    on = act.arrival(received_on, not_before=appeal.filed_on)
    act.file(uploads, Document.Purpose.CORRESPONDENCE, dated=on)
    appeal.withdraw()
    appeal.ended_on = on
    end_stay(appeal, on)
    summary = f"{appeal.number} was withdrawn on {long_date(on)}, and will not be heard."
    record_on_both(appeal, act, "appeal.withdrawn", f"{summary} {reason}".strip(), on)
    title = f"{appeal.noun.capitalize()} withdrawn"
    parties.write(appeal, act, "appeal_news", title, summary, officer=None, reason=reason)
    act.email_staff(title, summary, Role.CLERK)
