"""What happens at the hearing of one item: who sat, what was offered and said, and the votes."""

from collections.abc import Mapping, Sequence

from django.db.models import Max

from casework.documents.models import Document, Documents, Upload
from casework.hearings import roster, scheduling
from casework.hearings.figures import NO_FIGURES, Figures
from casework.hearings.matters import Remedy, matter_of
from casework.hearings.models import (
    Comment,
    Exhibit,
    Item,
    Meeting,
    Meetings,
    Member,
    Motion,
    Seat,
    Vote,
)
from casework.hearings.turns import Turn, item_step
from casework.refusals import Refused
from standards import hearings
from standards.money import to_cents
from standards.wording import in_a_row, long_date


def _require_held(item: Item) -> None:
    if not item.meeting.has_come:
        raise Refused(f"The meeting is not until {long_date(item.meeting.day)}.")
    if item.is_withdrawn:
        raise Refused(f"This matter is no longer before the board: it is {item.status.lower()}.")


def _require_undecided(item: Item) -> None:
    if item.ruling or item.continued_to:
        what = "decided" if item.ruling else "continued"
        raise Refused(f"The board has {what} this matter. If that is wrong, strike it first.")


@item_step
def call_roll(
    item: Item,
    turn: Turn,
    *,
    presence: Mapping[Member, str],
    alternates: Mapping[Member, Member] | None = None,
) -> None:
    """`alternates` gives the absent or recused member in whose place each alternate sits."""
    _require_held(item)
    if item.motions.exists():
        raise Refused("The votes rest on this roll call. Strike the motions before you change it.")
    board, alternates = item.meeting.board, alternates or {}
    if not presence or any(member.board_id != board.pk for member in (*presence, *alternates)):
        raise Refused(f"The roll must be called from the roster of the {board}.")
    if len(presence) > board.seats:
        raise Refused(f"The {board} has only {board.seats} seats.")
    for alternate, member in alternates.items():
        name = f"alternate_{alternate.pk}"
        if alternate in presence or presence.get(member) in (None, Seat.Presence.PRESENT):
            raise Refused("An alternate sits only for a member who is absent or recused.", name)
        if list(alternates.values()).count(member) > 1:
            raise Refused(f"Only one alternate can sit for {member}.", name)
    corrected = item.seats.all().delete()[0]
    for member, state in {**presence, **dict.fromkeys(alternates, Seat.Presence.PRESENT)}.items():
        item.seats.create(
            member=member,
            name=member.name,
            office=member.office,
            presence=state,
            in_place_of=alternates.get(member),
        )
    item.board_seats = board.seats
    roll = "; ".join(f"{seat}, {seat.presence}" for seat in item.seats.all())
    lead = "Roll call corrected" if corrected else "Roll call"
    turn.record(item, "roll_called", f"{lead}: {roll}.", on=item.meeting.day)
    if not item.has_quorum:
        turn.warn(f"{_no_quorum(item, len(item.sitting))} The board can take no vote on this item.")
    sitting = {seat.member_id for seat in item.sitting}
    for member in (member for member in roster.interested(item) if member.pk in sitting):
        turn.warn(f"{member} appears to be a party to this matter, and should be recused.")
    if item.case:
        sittings = (item if each == item else each for each in item.dates())
        held = (each.meeting.day for each in sittings if each.seats.exists() and each.has_quorum)
        act = turn.on(item.case)
        matter_of(act.case).heard(act, next(held, None))


def _no_quorum(item: Item, sitting: int) -> str:
    return f"There is no quorum: it takes {item.quorum} members, and this is {sitting}."


def offerable(item: Item) -> Documents:
    """A document for staff alone cannot be an exhibit."""
    shared = Document.objects.filter(case=item.matter.case, audience=Document.Audience.EVERYONE)
    return shared.unsealed().exclude(dated=None)


@item_step
def add_exhibit(
    item: Item,
    turn: Turn,
    *,
    description: str,
    offered_by: str,
    uploads: Sequence[Upload] = (),
    document: Document | None = None,
) -> None:
    _require_held(item)
    if not item.case:
        raise Refused("Only the hearing of a case has exhibits.")
    if len(uploads) + bool(document) != 1:
        raise Refused(
            "Attach one file, or choose one that is on the case, but not both.", "uploads"
        )
    if document is None:
        [document] = turn.on(item.case).file(
            uploads, Document.Purpose.EVIDENCE, dated=item.meeting.day
        )
    elif not offerable(item).filter(pk=document.pk).exists():
        raise Refused("That document is not in the open file of this case.", "document")
    last = Exhibit.objects.filter(item__case=item.case).aggregate(last=Max("number"))["last"] or 0
    exhibit = item.exhibits.create(
        number=last + 1, description=description, offered_by=offered_by, document=document
    )
    turn.record(
        item, "exhibit", f"{exhibit}.", on=item.meeting.day, document=document.fingerprint()
    )


@item_step
def add_comment(item: Item, turn: Turn, *, speaker: str, said: str) -> None:
    _require_held(item)
    comment = item.comments.create(speaker=speaker, said=said)
    turn.record(item, "comment", f"Heard from {comment}", on=item.meeting.day)


@item_step
def summarize(item: Item, turn: Turn, *, discussion: str) -> None:
    _require_held(item)
    if discussion != item.discussion:
        item.discussion = discussion
        summary = f"The board's discussion, for the minutes: {discussion or 'none.'}"
        turn.record(item, "discussion", summary, on=item.meeting.day)


def remedy_of(item: Item, key: str) -> Remedy:
    offered = item.matter.remedies() if item.case else ()
    if remedy := next((remedy for remedy in offered if remedy.key == key), None):
        return remedy
    raise Refused("The board cannot do that with this item.", "remedy")


def _count(item: Item, mover: Member, seconder: Member | None, votes: Mapping[Member, str]) -> bool:
    """Whether the motion carries. A member who has left the room counts toward nothing."""
    if not item.seats.exists():
        raise Refused("Record the roll call first.")
    sitting = [seat.member for seat in item.sitting]
    if not item.has_quorum:
        raise Refused(_no_quorum(item, len(sitting)))
    for name, member in (("mover", mover), ("seconder", seconder)):
        if member and member not in sitting:
            raise Refused(f"{member} is not sitting on this item.", name)
    if mover == seconder:
        raise Refused("A member cannot second their own motion.", "seconder")
    if seconder is None:
        if votes:
            raise Refused("A motion with votes needs a second. Say who gave it.", "seconder")
        return False
    if strangers := in_a_row(member.name for member in votes if member not in sitting):
        raise Refused(f"Only those who sit on this item may vote, which leaves out {strangers}.")
    if silent := [member for member in sitting if member not in votes]:
        names = in_a_row(member.name for member in silent)
        raise Refused(f"Record the vote of {names}.", f"vote_{silent[0].pk}")
    cast = [choice for choice in votes.values() if choice != Vote.Choice.ABSENT]
    if not hearings.has_quorum(len(cast), item.board_seats):
        raise Refused(_no_quorum(item, len(cast)))
    return hearings.carries(cast.count(Vote.Choice.YES), len(cast))


def _fill_in(motion: Motion, remedy: Remedy, figures: Figures) -> None:
    remedy.blanks.check(figures, motion.item.meeting.day, whole=motion.carried)
    motion.amount_cents = None if figures.amount is None else to_cents(figures.amount)
    motion.due_on, motion.figures_in_words = figures.due_on, remedy.blanks.in_words(figures)


def _word(motion: Motion, remedy: Remedy, facts: Sequence[str], figures: Figures) -> None:
    """A decision needs its terms, its reasons, and the facts behind each required finding."""
    motion.remedy, motion.text, motion.result = remedy.key, remedy.motion, remedy.result
    if remedy.needs_terms and not motion.terms:
        raise Refused("Give the terms of this motion.", "terms")
    _fill_in(motion, remedy, figures)
    if not motion.carried:
        return
    for place, finding in enumerate(remedy.findings):
        if place >= len(facts) or not facts[place].strip():
            message = "The board must make this finding, and say on what facts."
            raise Refused(message, f"finding_{remedy.key}_{place}")
        motion.findings.append(
            {"section": finding.section, "text": f"{finding.text}: {facts[place]}"}
        )
    if not motion.reasons and not motion.findings:
        raise Refused("Give the board's reasons. They go in the written decision.", "reasons")


@item_step
def record_motion(
    item: Item,
    turn: Turn,
    *,
    mover: Member,
    seconder: Member | None,
    votes: Mapping[Member, str],
    remedy: str = "",
    terms: str = "",
    facts: Sequence[str] = (),
    reasons: str = "",
    figures: Figures = NO_FIGURES,
    continue_to: Meeting | None = None,
    text: str = "",
) -> None:
    """A motion is for a `remedy`, or to `continue_to` a meeting, or else is given as `text`."""
    _require_held(item)
    motion = Motion(item=item, text=text, terms=terms, reasons=reasons, mover=mover.name)
    motion.seconder = seconder.name if seconder else ""
    motion.carried = _count(item, mover, seconder, votes)
    if remedy:
        _require_undecided(item)
        _word(motion, remedy_of(item, remedy), facts, figures)
    elif continue_to:
        _require_undecided(item)
        motion.continues_to, motion.text = continue_to, f"Continue this item to {continue_to.when}"
    elif not text:
        raise Refused("Give the words of the motion.", "text")
    motion.save()
    for seat in item.sitting if seconder else ():
        motion.votes.create(seat=seat, choice=votes[seat.member])
    _minute(motion, turn)
    if motion.continues_to and motion.carried:
        _continue(item, turn, motion.continues_to, announced=True)


def _warn_of_closed_day(motion: Motion, turn: Turn) -> None:
    if grace := motion.figures.grace:
        turn.warn(grace)


def _minute(motion: Motion, turn: Turn) -> None:
    _warn_of_closed_day(motion, turn)
    turn.record(
        motion.item,
        "motion",
        f"{motion} {motion.figures_in_words}".strip(),
        on=motion.item.meeting.day,
        votes=[(seat.name, vote) for seat, vote in motion.roll()],
        terms=motion.terms,
        findings=motion.findings,
        reasons=motion.reasons,
    )


@item_step
def reword(
    item: Item,
    turn: Turn,
    *,
    terms: str,
    facts: Sequence[str],
    reasons: str,
    figures: Figures = NO_FIGURES,
) -> None:
    """Correct how the decision was taken down. The vote stays as it is."""
    _require_held(item)
    if (ruling := item.ruling) is None:
        raise Refused("The board has not decided this matter.")
    ruling.terms, ruling.reasons, ruling.findings = terms, reasons, []
    _word(ruling, remedy_of(item, ruling.remedy), facts, figures)
    ruling.save()
    _warn_of_closed_day(ruling, turn)
    words = {"terms": terms, "findings": ruling.findings, "reasons": reasons}
    summary = f"Corrected the wording of the board's decision. {ruling.figures_in_words}"
    turn.record(item, "corrected", summary.strip(), **words)


def is_deadlocked(item: Item) -> bool:
    failed = item.motions.filter(carried=False).exclude(remedy="")
    return item.is_live and not item.ruling and failed.exists()


@item_step
def let_stand(item: Item, turn: Turn, *, reasons: str, figures: Figures = NO_FIGURES) -> None:
    """Without a majority for any remedy, nothing changes. That is a decision too."""
    _require_undecided(item)
    if not is_deadlocked(item):
        raise Refused("That can be declared only after a motion to decide the matter has failed.")
    remedy = item.matter.remedies()[0]
    declared = Motion(
        item=item,
        remedy=remedy.key,
        text=remedy.motion,
        result=remedy.result,
        reasons=reasons,
        carried=True,
    )
    _fill_in(declared, remedy, figures)
    declared.save()
    _minute(declared, turn)


def later_meetings(item: Item) -> Meetings:
    standing = Meeting.objects.standing()
    return standing.filter(board=item.meeting.board, starts_at__gt=item.meeting.starts_at)


def _continue(item: Item, turn: Turn, meeting: Meeting, *, announced: bool) -> None:
    later = later_meetings(item).select_for_update().filter(pk=meeting.pk).first()
    if later is None:
        raise Refused("Choose a later meeting of the same board.", "continue_to")
    item.continued_to = later
    item.save()
    scheduling.append(later, turn, case=item.case, business=item.business, announced=announced)
    why = f" {item.continued_because}" if item.continued_because else ""
    summary = f"The hearing of {long_date(item.meeting.day)} is continued to {later.when}{why}"
    turn.record(item, "continued", summary, on=min(item.meeting.day, turn.today))


@item_step
def hold_over(item: Item, turn: Turn, *, continue_to: Meeting, reason: str) -> None:
    """Continue it with no vote, as when there is no quorum. Notice must be given afresh."""
    _require_undecided(item)
    if item.is_withdrawn:
        raise Refused("This matter is no longer before the board.")
    item.continued_because = reason
    _continue(item, turn, continue_to, announced=False)


def _bring_back(item: Item, turn: Turn, reason: str) -> None:
    """Undo a continuance, unless the matter has gone on from there."""
    assert item.continued_to
    if item.case:
        since = item.dates().filter(meeting__starts_at__gt=item.meeting.starts_at)
    else:
        since = item.continued_to.items.listed().filter(case=None, business=item.business)
    for later in since:
        if later.has_record:
            day = long_date(later.meeting.day)
            raise Refused(f"This item was taken up again on {day}, so the continuance stands.")
        if later.case and later.parties_told and later.is_live:
            scheduling.call_off(later, turn.on(later.case), reason)
    Item.objects.filter(pk__in=[later.pk for later in since]).update(removed_on=turn.today)
    item.continued_to, item.continued_because = None, ""
    item.save()
    if item.case and item.matter.is_pending:
        act = turn.on(item.case)
        matter_of(act.case).scheduled(act, item.meeting.day)


@item_step
def strike(
    item: Item, turn: Turn, *, entry: Exhibit | Comment | Motion | None, reason: str
) -> None:
    """Take out an entry made in error, or with None a holding over. History keeps both."""
    if entry is None:
        if not item.continued_because:
            raise Refused("That entry is already struck.", "entry")
        turn.record(item, "corrected", f"Struck the continuance as entered in error: {reason}")
        _bring_back(item, turn, reason)
        return
    if not type(entry).objects.filter(pk=entry.pk, item=item).exists():
        raise Refused("That entry is already struck.", "entry")
    turn.record(item, "corrected", f"Struck “{entry}” as entered in error: {reason}")
    if isinstance(entry, Motion):
        if entry.mover and entry.remedy and item.motions.filter(mover="").exists():
            raise Refused("The chair's declaration rests on that motion. Strike it first.", "entry")
        if entry.continues_to and entry.carried:
            _bring_back(item, turn, reason)
    type(entry).objects.filter(pk=entry.pk).delete()
