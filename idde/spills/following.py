"""What is entered on a spill after it is recorded, until it is closed."""

from collections.abc import Sequence
from datetime import date

from casework.acts import Act, can, official_act
from casework.cases import striking
from casework.cases.investigation import disclose
from casework.documents.models import Document, Upload
from casework.people.models import STAFF, Role
from casework.refusals import Refused
from idde.discharges.models import Discharge
from idde.facilities.actions.escalating import open_discharge_from
from idde.spills import duties
from idde.spills.models import Spill
from idde.spills.opening import Word, is_not_void, note_word
from standards.wording import long_date, sentence


@official_act(by=STAFF, when=is_not_void)
def record_notice(spill: Spill, act: Act, *, word: Word) -> None:
    note_word(spill, act, word, "on")
    duties.keep(spill, act)


def awaits_confirmation(spill: Spill) -> bool:
    return is_not_void(spill) and bool(spill.confirmation_deadline_id) and not spill.confirmation


@official_act(by=STAFF, when=awaits_confirmation)
def record_confirmation(
    spill: Spill, act: Act, *, mailed_on: date, received_on: date, uploads: Sequence[Upload] = ()
) -> None:
    """It is in time if it was mailed in time, whenever it arrives."""
    deadline = spill.confirmation_deadline
    assert deadline
    letter = spill.confirmations.create(
        mailed_on=act.true_date(mailed_on, "mailed_on", not_before=deadline.starts_on),
        received_on=act.true_date(received_on, "received_on", not_before=mailed_on),
    )
    letter.documents.set(act.file(uploads, Document.Purpose.CORRESPONDENCE, dated=received_on))
    duties.keep(spill, act)
    verdict = "late" if spill.confirmation_was_late else "in time"
    act.record("spill.confirmed", f"{letter}, which is {verdict}.", on=received_on)


@official_act(by=STAFF, when=is_not_void)
def record_response(
    spill: Spill,
    act: Act,
    *,
    response: str,
    contained_on: date | None = None,
    cleaned_on: date | None = None,
    uploads: Sequence[Upload] = (),
) -> None:
    """Containment and cleanup (§ 266-28A). Entering them again corrects them."""
    if contained_on:
        act.true_date(contained_on, "contained_on", not_before=spill.learned_on)
    if cleaned_on:
        act.true_date(cleaned_on, "cleaned_on", not_before=contained_on or spill.learned_on)
    spill.contained_on, spill.cleaned_on, spill.response = contained_on, cleaned_on, response
    act.file(uploads, Document.Purpose.PHOTO)
    steps = (("Contained", contained_on), ("Cleaned up", cleaned_on))
    dates = [f"{step} on {long_date(day)}." for step, day in steps if day]
    act.record("spill.response", " ".join([*dates, response]))


@official_act(by=Role.REVIEWER, when=lambda spill: is_not_void(spill) and spill.from_business)
def check_record(spill: Spill, act: Act, *, seen: bool, on: date, remarks: str = "") -> None:
    act.true_date(on, "on", not_before=spill.learned_on)
    through = spill.record_kept_through
    if through and on > through and not seen:
        raise Refused(f"The record had to be kept only through {long_date(through)}.", "on")
    check = spill.record_checks.create(
        checked_on=on, seen=seen, checked_by=str(act.officer), remarks=remarks
    )
    act.record("spill.record_checked", f"{check}. {remarks}".strip(), on=on)


@official_act(by=STAFF, when=lambda spill: is_not_void(spill) and spill.has_addressee)
def send_duties(spill: Spill, act: Act, *, remarks: str = "") -> None:
    """Say what is on record and what is still owed. From then on the party can see the case."""
    disclose(spill, act)
    act.notify(
        "spill_duties",
        "Your duties after a spill",
        "The letter says what we have on record, and what you must still do.",
        remarks=remarks,
    )
    act.record("spill.duties_sent", "Wrote to the responsible person about their duties.")


@official_act(
    by=Role.REVIEWER, when=lambda spill: is_not_void(spill) and not spill.investigation_id
)
def open_discharge(spill: Spill, act: Act) -> None:
    found = [f"{spill.title}, known on {spill.learned}", *duties.shortfalls(spill)]
    why = " ".join([*map(sentence, found), spill.description]).strip()
    assert spill.filed_on
    told = [n.given_on for n in spill.notifications.standing() if n.method != n.Method.DISPATCH]
    spill.investigation, _ = open_discharge_from(
        spill, act, Discharge.Source.SPILL, on=min([spill.filed_on, *told]), why=why
    )


def entries(spill: Spill) -> list[striking.Entry]:
    kinds = (spill.notifications, spill.confirmations, spill.record_checks)
    return [row.as_entry() for rows in kinds for row in rows.standing()]


@official_act(by=STAFF, when=lambda spill: is_not_void(spill) and bool(entries(spill)))
def strike(spill: Spill, act: Act, *, entry: str, reason: str) -> None:
    striking.strike(act, entries(spill), entry, "spill.struck", reason)
    duties.keep(spill, act)


@official_act(by=Role.REVIEWER, when=can(Spill.close))
def close(spill: Spill, act: Act, *, reason: str = "", in_error: bool = False) -> None:
    """Nothing more falls due. A business must still keep its record."""
    if not reason and (in_error or not spill.cleaned_on):
        why = "Say what the error was." if in_error else "No cleanup is recorded, so say why."
        raise Refused(why, "reason")
    if not in_error:
        for deadline in spill.deadlines.outstanding():
            act.warn(f"Still not done: “{deadline.title}.” Closing stops following it up.")
    spill.close(act.today, reason, in_error=in_error)
    duties.keep(spill, act)
    done = "Voided as recorded in error" if in_error else "Closed"
    act.record("spill.closed", f"{done}. {reason}".strip())


@official_act(by=Role.REVIEWER, when=can(Spill.reopen))
def reopen(spill: Spill, act: Act, *, reason: str) -> None:
    spill.reopen()
    duties.keep(spill, act)
    act.record("spill.reopened", f"Reopened. {reason}")
