from collections.abc import Sequence
from datetime import date

from casework.acts import Act, official_act
from casework.cases.models import Case
from casework.documents.models import Document, Upload
from casework.people.models import STAFF, Role


@official_act(by={Role.APPLICANT, *STAFF})
def send_message(case: Case, act: Act, *, text: str, uploads: Sequence[Upload] = ()) -> None:
    from_staff = Role.APPLICANT not in case.roles_of(act.officer)
    if from_staff:
        case.messages.update(awaits_staff=False)
    message = case.messages.create(
        author=act.officer, text=text, from_staff=from_staff, awaits_staff=not from_staff
    )
    message.documents.set(act.file(uploads, Document.Purpose.CORRESPONDENCE))
    act.record("message.sent", "Sent a message.", text=text)
    body = f"{act.officer} wrote:\n\n{text}"
    act.email_parties("New message", body)
    if not from_staff:
        act.email_staff("New message", body, Role.REVIEWER)
    elif not case.parties.current().any_online():
        act.warn("Nobody follows this case online, so this message reaches no one. Call or write.")


@official_act(by=STAFF, when=lambda case: case.messages.filter(awaits_staff=True).exists())
def close_messages(case: Case, act: Act) -> None:
    case.messages.update(awaits_staff=False)
    act.record("message.closed", "Marked the messages as needing no reply.", staff_only=True)


@official_act(by=STAFF)
def add_note(case: Case, act: Act, *, text: str, uploads: Sequence[Upload] = ()) -> None:
    note = case.notes.create(author=act.officer, text=text)
    note.documents.set(
        act.file(uploads, Document.Purpose.EVIDENCE, audience=Document.Audience.STAFF)
    )
    act.record("note.added", "Added a staff note.", staff_only=True)


@official_act(by=Role.CLERK)
def record_correspondence(
    case: Case,
    act: Act,
    *,
    incoming: bool,
    on: date,
    summary: str,
    uploads: Sequence[Upload] = (),
    staff_only: bool = False,
) -> None:
    """Put on file something sent or received outside the portal that moves no deadline."""
    act.true_date(on, "on")
    audience = Document.Audience.STAFF if staff_only else Document.Audience.EVERYONE
    documents = act.file(uploads, Document.Purpose.CORRESPONDENCE, dated=on, audience=audience)
    act.record(
        "correspondence.received" if incoming else "correspondence.sent",
        f"{'Received' if incoming else 'Sent'} outside the portal: {summary}",
        on=on,
        staff_only=staff_only,
        documents=[document.fingerprint() for document in documents],
    )
