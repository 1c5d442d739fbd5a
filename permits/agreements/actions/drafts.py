"""From a draft to an approved text. Nothing is approved without every provision of § 266-11B."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date

from casework.acts import Act, can, official_act
from casework.deadlines.models import Deadline
from casework.documents.models import Document, Upload
from casework.notices import service
from casework.people.models import STAFF, Role
from casework.refusals import Refused
from permits.agreements import text
from permits.agreements.models import Agreement
from permits.agreements.particulars import Particulars
from standards.profile import Provision
from standards.wording import in_a_row

APPROVAL_LETTER = "agreement_approved"
RETURNED = "agreement.returned"
PARTY_OR_STAFF = STAFF | {Role.APPLICANT}


def is_drafted(agreement: Agreement) -> bool:
    return agreement.is_drafted


@official_act(by=PARTY_OR_STAFF, when=is_drafted)
def revise(agreement: Agreement, act: Act, *, particulars: Particulars, purpose: str = "") -> None:
    """Change what a draft says. It may be left unfinished until it is sent for approval."""
    before, former_purpose = agreement.particulars, agreement.purpose
    if Role.APPLICANT in agreement.roles_of(act.officer):
        particulars = replace(particulars, town_signer=before.town_signer)
    agreement.take(particulars)
    agreement.purpose = purpose or agreement.purpose
    if (after := agreement.particulars) != before or agreement.purpose != former_purpose:
        act.record(
            "agreement.revised",
            "Revised the draft.",
            before=before.as_json(),
            after=after.as_json(),
            purpose=agreement.purpose,
        )


@official_act(by={Role.APPLICANT, Role.CLERK}, when=is_drafted)
def submit(
    agreement: Agreement,
    act: Act,
    *,
    uploads: Sequence[Upload] = (),
    received_on: date | None = None,
) -> None:
    """Ask for approval of the party's own document or, with no upload, of the generated text."""
    on = act.arrival(received_on, not_before=agreement.filed_on)
    if not uploads:
        _check_complete(agreement)
    documents = act.file(uploads, Document.Purpose.AGREEMENT, dated=on)
    agreement.own_documents.set(documents)
    agreement.submitted_on, agreement.checked_on, agreement.covered_by = on, None, None
    summary = f"Sent {in_a_row(map(str, documents)) or 'the generated text'} for approval."
    act.record("agreement.submitted", summary, on=on, documents=_fingerprints(documents))
    act.email_staff(f"{agreement.noun.capitalize()} to review", summary, Role.REVIEWER)


@official_act(by=Role.REVIEWER, when=lambda case: case.awaits_check)
def check_document(
    agreement: Agreement,
    act: Act,
    *,
    document: Document,
    present: Collection[str],
    remarks: str = "",
) -> None:
    """Check the party's own document off against § 266-11B. Any gap sends it back.

    One that passes needs no second approval if the application's covers it (§ 266-9C(2)).
    """
    documents = list(agreement.own_documents.all())
    if document not in documents:
        raise Refused("Another document arrived while you were reading. Open this page again.")
    law = agreement.law
    if absent := [clause for clause in law.agreement.clauses if clause.key not in present]:
        reasons = [Provision(section=c.section, text=f"Not provided: {c.title}.") for c in absent]
        _send_back(agreement, act, reasons, remarks)
        return
    if any(document.sealed_on for document in documents):
        raise Refused("The document is sealed as misfiled. Send the draft back for the right one.")
    agreement.checked_on = act.today
    summary = f"Found every provision of {law.sections.agreement_clauses}. {remarks}".strip()
    act.record("agreement.checked", summary, documents=_fingerprints(documents))
    if agreement.covered_by or Role.DIRECTOR in agreement.roles_of(act.officer):
        give_approval(agreement, act)
    else:
        act.email_staff(f"{agreement.noun.capitalize()} ready to approve", summary)


def is_approvable(agreement: Agreement) -> bool:
    if not agreement.is_drafted:
        return False
    return agreement.checked_on is not None if agreement.is_own_document else not agreement.gaps


@official_act(by=Role.DIRECTOR, when=is_approvable)
def approve(agreement: Agreement, act: Act) -> None:
    """Approve a draft that no application's approval covers."""
    for misfit in agreement.misfits:
        act.warn(misfit)
    give_approval(agreement, act)


def give_approval(agreement: Agreement, act: Act, *, hold: str = "") -> None:
    """Freeze the text, and tell the party to sign and record it."""
    law, documents = agreement.law, list(agreement.own_documents.all())
    if not documents:
        _check_complete(agreement)
        agreement.approved_text = text.compose(agreement.particulars, law, agreement=agreement)
    agreement.approve()
    title, decision = f"{agreement.name} approved", None
    if covering := agreement.covered_by:
        agreement.approved_on = covering.decided_on
        summary = f"Approved with application {covering.case.number} ({covering.section})."
        act.record("agreement.approved", summary, on=covering.decided_on)
    else:
        agreement.approved_on = act.today
        section = law.sections.agreement
        decision = act.decide("agreement.approved", title, section, documents=documents)
    agreement.submitted_on = None
    digest = documents[0].upload.sha256 if documents else text.fingerprint(agreement.approved_text)
    act.record(
        "agreement.frozen",
        f"The approved text can no longer be changed. The letter calls it version {digest[:8]}.",
        text=agreement.approved_text,
        documents=_fingerprints(documents),
    )
    summary = (
        f"Have it signed before a notary, and record it with the {agreement.recording_office}."
    )
    act.notify(APPROVAL_LETTER, title, summary, decision=decision, hold=hold, version=digest[:8])


@official_act(by=Role.REVIEWER, when=lambda case: case.is_drafted and bool(case.submitted_on))
def send_back(agreement: Agreement, act: Act, *, changes: Sequence[str]) -> None:
    """Say in writing what must change in a draft (§ 266-9C(3))."""
    _send_back(agreement, act, _reasons(agreement, changes))


@official_act(by=Role.DIRECTOR, when=can(Agreement.reopen))
def reopen(agreement: Agreement, act: Act, *, changes: Sequence[str]) -> None:
    """Withdraw the approval of a text that is not yet recorded. History keeps its words."""
    reasons = _reasons(agreement, changes)
    agreement.reopen()
    withdraw_approval(agreement, act)
    agreement.approved_on, agreement.approved_text, agreement.signed_on = None, "", None
    agreement.reported_number, agreement.reported_recorded_on = "", None
    agreement.recorded_copies.clear()
    if agreement.plan_changed_on:
        follow_plan(agreement, act)
    _send_back(agreement, act, reasons, reopened=True)


def follow_plan(agreement: Agreement, act: Act) -> None:
    """Bring a draft's practices into line with the permit's plan."""
    before = agreement.particulars
    agreement.take_plan()
    agreement.checked_on = agreement.covered_by = None
    summary = "The draft now lists the practices of the changed plan."
    act.record("agreement.refreshed", summary, before=before.as_json())


def withdraw_approval(agreement: Agreement, act: Act) -> None:
    for notice in agreement.notices.standing().filter(kind=APPROVAL_LETTER):
        service.cancel(notice, act.today)
    for decision in agreement.decisions.filter(code="agreement.approved", voided_on=None):
        decision.voided_on = act.today
        decision.save()
        decision.appeal_deadline.close(Deadline.Status.VOID, act.today)


def _send_back(
    agreement: Agreement,
    act: Act,
    reasons: Sequence[Provision],
    remarks: str = "",
    *,
    reopened: bool = False,
) -> None:
    section = agreement.law.sections.agreement
    if remarks:
        reasons = [*reasons, Provision(section=section, text=remarks)]
    agreement.submitted_on = agreement.checked_on = agreement.covered_by = None
    title = f"{agreement.name} sent back"
    documents = list(agreement.own_documents.all())
    decision = act.decide(RETURNED, title, section, reasons=reasons, documents=documents)
    summary = "The letter says what must change before it can be signed and recorded."
    act.notify("agreement_returned", title, summary, decision=decision, reopened=reopened)


def _reasons(agreement: Agreement, changes: Sequence[str]) -> list[Provision]:
    if not changes or not all(change.strip() for change in changes):
        raise Refused("Say what must change.", "changes")
    return [Provision(section=agreement.law.sections.agreement, text=words) for words in changes]


def _check_complete(agreement: Agreement) -> None:
    if gaps := agreement.gaps:
        raise Refused(f"Edit the draft first. Still needed: {'; '.join(g.text for g in gaps)}.")


def _fingerprints(documents: Sequence[Document]) -> list[dict[str, object]]:
    return [document.fingerprint() for document in documents]
