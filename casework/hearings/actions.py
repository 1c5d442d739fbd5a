"""Filing the written decision, which is what gives a board's vote its effect."""

from collections.abc import Sequence
from datetime import date

from casework.acts import Act, official_act
from casework.cases.models import Case
from casework.documents.models import Document, Upload
from casework.hearings import noticing, papers, recording
from casework.hearings.matters import Disposition, matter_of
from casework.hearings.models import Item
from casework.people.models import Role
from casework.refusals import Refused
from standards.profile import Provision
from standards.wording import long_date


def voted(case: Case) -> Item | None:
    """The hearing at which the board decided the case, while its decision is yet to be filed."""
    item = Item.objects.open().filter(case=case).first()
    return item if item and item.ruling and item.is_live else None


@official_act(by=Role.CLERK, when=lambda case: voted(case) is not None)
def file_decision(case: Case, act: Act, *, filed_on: date, uploads: Sequence[Upload]) -> None:
    """Any time to go to court runs from the filing, not from the vote."""
    item = voted(case)
    assert item
    ruling, vote_on = item.ruling, item.meeting.day
    assert ruling
    if filed_on < vote_on:
        message = f"The board voted on {long_date(vote_on)}. It cannot have been filed before that."
        raise Refused(message, "filed_on")
    if not uploads:
        raise Refused("Attach the signed decision.", "uploads")
    remedy = recording.remedy_of(item, ruling.remedy)
    remedy.blanks.check(ruling.figures, vote_on)  # The sum in dispute may have fallen since.
    item.filed_on = act.true_date(filed_on, "filed_on")
    if faults := noticing.faults(item):
        shortfall = f"Notice of the hearing fell short, by the record. {' '.join(faults)}"
        act.warn(shortfall)
        act.record("hearing.notice_short", shortfall, on=vote_on)
    item.decision_html = papers.decision(item).html
    item.save(update_fields=["filed_on", "decision_html"])
    signed = act.file(uploads, Document.Purpose.DECISION, dated=filed_on)
    act.record(
        "hearing.decision_filed",
        f"Filed the written decision of the {item.meeting.board}: {ruling.result}.",
        on=filed_on,
        documents=[document.fingerprint() for document in signed],
    )
    disposition = Disposition(
        remedy=remedy,
        filed_on=filed_on,
        terms=ruling.terms,
        findings=[Provision(**finding) for finding in ruling.findings],
        documents=signed,
        reasons=ruling.reasons,
        figures=ruling.figures,
    )
    matter_of(case).decided(act, disposition)
