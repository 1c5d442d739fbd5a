"""A hearing by someone whom the board has named, with no meeting and no vote (§ 266-30A)."""

from collections.abc import Sequence
from datetime import date, datetime

from django.utils import timezone

from casework.acts import Act, official_act
from casework.documents.models import Document, Upload
from casework.hearings.figures import NO_FIGURES, Figures
from casework.hearings.matters import Disposition
from casework.hearings.models import in_words
from casework.notices import service
from casework.people.models import Role
from casework.refusals import Refused
from idde.petitions import parties, timeliness
from idde.petitions.actions import ruling
from idde.petitions.models import Petition
from idde.petitions.remedies import remedies
from standards.wording import long_date

NOTICE = "petition_designee"


def is_off_the_agenda(petition: Petition) -> bool:
    return petition.is_pending and not petition.hearings.open().exists()


def is_referred(petition: Petition) -> bool:
    return petition.is_pending and bool(petition.designee)


@official_act(by=Role.CLERK, when=is_off_the_agenda)
def refer(
    petition: Petition,
    act: Act,
    *,
    designee: str,
    designation: str,
    starts_at: datetime,
    place: str,
) -> None:
    """Set the hearing and give notice of it. Doing so again moves it."""
    day = act.future_date(timezone.localdate(starts_at), "day")
    officer = petition.decision.officer
    if officer and designee.casefold() == str(officer).casefold():
        raise Refused(f"{officer} made the decision, and cannot be its judge.", "designee")
    if any(who.goes_by(designee) for who in (petition.addressee, *parties.copies(petition))):
        raise Refused(f"{designee} is a party, and cannot be the judge.", "designee")
    moved = bool(petition.designee)
    petition.designee, petition.designation = designee, designation
    petition.designee_sits = f"{in_words(starts_at)}, at {place}"
    petition.set_hearing(day)
    timeliness.warn_if_set_late(petition, act)
    if day == act.today:
        act.warn("The hearing is today, so this notice may reach the parties too late.")
    service.drop_unmailed(petition, NOTICE, act.today)
    summary = f"{petition.heard_by}, will hear it on {petition.designee_sits}."
    act.record("petition.referred", f"{summary} Named by: {designation}")
    parties.write(petition, act, NOTICE, "Notice of hearing", summary, moved=moved)


@official_act(by=Role.CLERK, when=is_referred)
def recall(petition: Petition, act: Act, *, reason: str) -> None:
    """It goes back to wait for a date before the board itself."""
    summary = (
        f"{petition.designee} will not hear {petition.number}. The {petition.law.discharge.board} "
        "will, and you will be sent notice of the date."
    )
    petition.designee = petition.designation = petition.designee_sits = ""
    petition.set_hearing(None)
    service.drop_unmailed(petition, NOTICE, act.today)
    act.record("petition.recalled", f"Returned to the board from its designee. {reason}")
    parties.write(petition, act, "petition_news", "Hearing called off", summary, reason=reason)


@official_act(by=Role.CLERK, when=is_referred)
def file_decision(
    petition: Petition,
    act: Act,
    *,
    heard_on: date,
    filed_on: date,
    remedy: str,
    reasons: str,
    uploads: Sequence[Upload],
    terms: str = "",
    figures: Figures = NO_FIGURES,
) -> None:
    """The designee's signed decision is as final as the board's."""
    act.true_date(heard_on, "heard_on", not_before=petition.filed_on)
    act.true_date(filed_on, "filed_on", not_before=heard_on)
    chosen = next((each for each in remedies(petition) if each.key == remedy), None)
    if chosen is None:
        raise Refused("The designee cannot do that.", "remedy")
    if chosen.needs_terms and not terms.strip():
        raise Refused("Give the terms of the decision.", "terms")
    if not reasons.strip():
        raise Refused("Give the designee's reasons.", "reasons")
    if not uploads:
        raise Refused("Attach the signed decision.", "uploads")
    chosen.blanks.check(figures, heard_on)
    if petition.notices.to_mail().filter(kind=NOTICE).exists():
        act.warn("A party's notice of the hearing goes by mail, and its mailing is not recorded.")
    timeliness.note_hearing(petition, act, petition.heard_on or heard_on)
    signed = act.file(uploads, Document.Purpose.DECISION, dated=filed_on)
    act.record(
        "petition.heard",
        f"{petition.designee} heard it on {long_date(heard_on)}, and signed a decision.",
        on=filed_on,
        documents=[document.fingerprint() for document in signed],
    )
    disposition = Disposition(chosen, filed_on, terms, (), signed, reasons, figures)
    ruling.give_effect(petition, act, disposition)
