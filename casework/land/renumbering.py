"""Splits and merges. What binds the land passes to its new numbers (§ 266-11A)."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import date

from django.db.models import ProtectedError, Q

from casework import registry
from casework.acts import Act
from casework.cases.models import Case
from casework.land import shares
from casework.land.changes import BINDING, ENDED, Change, Report, cases_on, changing
from casework.land.fields import on_record
from casework.land.models import Ownership, Passage, Renumbering, Share
from casework.land.owners import next_place, owner_of
from casework.parcels.models import Parcel
from casework.parcels.numbers import in_words
from casework.people.models import User
from casework.refusals import Refused
from standards.wording import long_date


def renumber(
    user: User,
    *,
    parents: Sequence[Parcel],
    successors: Sequence[Parcel],
    outlots: Sequence[Parcel] = (),
    on: date,
    instrument: str,
) -> Report:
    """Retire parcels in favor of others. A parent that is also a successor keeps its number."""
    with changing([*parents, *successors], user) as change:
        named = [parcel.number for parcel in successors]
        known = set(Parcel.objects.filter(number__in=named))
        parents, successors = on_record(parents, "parents"), on_record(successors, "successors")
        if strays := {parcel.number for parcel in outlots} - set(named):
            raise Refused(f"List {in_words(strays)} among the new parcels too.", "outlots")
        _check(change, parents, successors, on)

        verb = "split into" if len(parents) == 1 else "replatted as"
        verb = "merged into" if len(successors) == 1 else verb
        renumbering = Renumbering.objects.create(
            on=on,
            instrument=instrument,
            summary=f"{_parcels(parents)} {verb} {in_words(successors)} ({instrument}).",
            entered_by=user,
        )
        renumbering.parents.set(parents)
        renumbering.successors.set(successors)
        renumbering.introduced.set(set(successors) - known)
        change.tell(renumbering.summary)
        if taken := known - set(parents):
            change.warn(f"Already on record: {in_words(taken)}. Check that this is the same land.")

        _carry_owner(change, renumbering)
        retired = [parcel for parcel in parents if parcel not in successors]
        # Read before the outlots are marked, which would leave a remainder with nothing to pass.
        passing = {c: shares.kept_on(c) for c in cases_on(parents).exclude(state__in=ENDED)}
        renumbering.outlots.set(on_record(outlots))
        for parcel in retired:
            _retire(parcel, successors, on)
        for case, was in passing.items():
            with change.acting_on(case) as act:
                _pass_case(act, renumbering, retired, was)
        if retired:
            change.tell(f"Retired from {long_date(on)}: {in_words(retired)}.")
        _report_cases(change, renumbering)
    return change.report


def _parcels(parcels: Sequence[Parcel]) -> str:
    return f"Parcel{'s' if len(parcels) > 1 else ''} {in_words(parcels)}"


def _check(change: Change, parents: list[Parcel], successors: list[Parcel], on: date) -> None:
    if not parents or not successors:
        raise Refused("Name the parcels as they were, and as they are now.")
    if parents == successors:
        raise Refused("Those are the same numbers, so nothing would change.", "successors")
    change.true_date(on, "on")
    standing = Renumbering.objects.filter(struck_on=None, on__gt=on)
    if later := standing.filter(successors__in=parents).first():
        raise Refused(
            f"That is before {long_date(later.on)}, when this land got its number: {later}", "on"
        )


def _retire(parcel: Parcel, successors: Sequence[Parcel], on: date) -> None:
    parcel.retired_on = on
    parcel.save()
    parcel.successors.set(successors)
    if owner := owner_of(parcel):
        owner.until = max(on, owner.since or on)
        owner.save()


def _carry_owner(change: Change, renumbering: Renumbering) -> None:
    """A plat changes no title. Where the parents' owners differ, only a deed can say who owns."""
    parents, successors = list(renumbering.parents.all()), list(renumbering.successors.all())
    current = Ownership.objects.current().select_related("parcel")
    owners = list(current.filter(parcel__in=parents))
    owned = {owner.parcel: owner for owner in current.filter(parcel__in=successors)}
    unowned = [parcel for parcel in successors if parcel not in owned]
    if not owners:
        return
    owner = owners[0]
    if len(owners) < len(parents) or not all(owner.is_named(other) for other in owners):
        advice = f" Record the owner of {in_words(unowned)} afterward." if unowned else ""
        change.warn(f"The old parcels do not all have the same owner on record.{advice}")
        return
    for parcel in unowned:
        parcel.owners.create(
            since=max(renumbering.on, owner.since or renumbering.on),
            place=next_place(parcel),
            carried_by=renumbering,
            entered_by=change.user,
            **asdict(owner.as_successor),
        )
    if unowned:
        change.tell(f"{owner} is the owner of record of {in_words(unowned)}.")
    if others := [parcel for parcel, other in owned.items() if not owner.is_named(other)]:
        change.warn(
            f"The owner of {in_words(others)} is not {owner}, and stays on record. This passes no "
            "duty to them. If the land was sold, record its new owner first."
        )


def _snapshot(case: Case) -> dict[str, str | None]:
    stored = dict(case.shares.values_list("parcel", "ratio"))
    return {parcel.number: stored.get(parcel.pk) for parcel in case.parcels.all()}


def _pass_case(
    act: Act, renumbering: Renumbering, retired: Sequence[Parcel], was: shares.Shares
) -> None:
    case, before = act.case, _snapshot(act.case)
    successors, outlots = list(renumbering.successors.all()), set(renumbering.outlots.all())
    held = list(renumbering.parents.filter(cases=case))
    now = shares.passed_on(was, held, successors, outlots)
    case.parcels.set(now)
    shares.store(case, now)
    act.record(
        "land.renumbered",
        f"{renumbering} This {case.kind} passed to the new numbers.",
        on=renumbering.on,
        retired=[parcel.number for parcel in retired],
        shares={parcel.number: str(share) for parcel, share in now.items()},
    )
    passage = renumbering.passages.create(
        case=case, before=before, after=_snapshot(case), position=case.history.count()
    )
    passage.parcels.set(held)
    if follow := registry.ON_RENUMBERING.get(case.kind):
        follow(case, act, retired, successors, renumbering.on)


def _report_cases(change: Change, renumbering: Renumbering) -> None:
    """Say where each case now stands. A practice's shares are known once its agreement's are."""
    passages = renumbering.passages.select_related("case")
    for case in (passage.case.reread() for passage in passages):
        passes = f"{case.kind.capitalize()} {case.number}, {case.title}, passes to the new numbers."
        if case.kind in BINDING:
            passes += f" Its cost shares are {shares.in_words(shares.shares_of(case))}."
        change.tell(passes)
    if not passages:
        change.tell("No case bears on this land.")


def undo(renumbering: Renumbering, user: User, *, reason: str) -> Report:
    """Put everything back, if nothing has been built on a split or merge entered in error."""
    passed = renumbering.passages.values_list("case", flat=True)
    touched = [*renumbering.parents.all(), *renumbering.successors.all()]
    with changing(touched, user, also=passed) as change:
        renumbering = Renumbering.objects.get(pk=renumbering.pk)
        if obstacle := in_the_way(renumbering):
            raise Refused(obstacle)
        parents, introduced = list(renumbering.parents.all()), list(renumbering.introduced.all())
        withdrawn = [parcel for parcel in renumbering.successors.all() if parcel not in parents]
        renumbering.strike(user, change.today, reason)
        renumbering.outlots.clear()
        renumbering.owners.all().delete()
        change.tell(f"Undone: {renumbering}")
        for parcel in (parcel for parcel in parents if parcel.retired_on):
            _revive(parcel)
        for passage in renumbering.passages.select_related("case"):
            with change.acting_on(passage.case) as act:
                _pass_back(act, passage, withdrawn)
            change.tell(f"{passage.case.number} goes back to {in_words(passage.before)}.")
        _remove(introduced)
        if introduced:
            change.tell(f"Taken off the record: {in_words(introduced)}.")
    return change.report


def in_the_way(renumbering: Renumbering) -> str:
    """What has happened since, and would be lost or falsified by undoing it."""
    if renumbering.struck_on:
        return "That has already been undone."
    successors, introduced = renumbering.successors.all(), renumbering.introduced.all()
    since = Renumbering.objects.filter(struck_on=None, pk__gt=renumbering.pk)
    if later := since.filter(Q(parents__in=successors) | Q(successors__in=successors)).last():
        return f"A later change must be undone first: {later}"
    owners = Ownership.objects.standing().exclude(carried_by=renumbering)
    conveyed = Q(parcel__in=introduced) | Q(parcel__owners__carried_by=renumbering)
    if owner := owners.filter(conveyed).first():
        return f"{owner} has since been recorded as the owner of parcel {owner.parcel}."
    passed = renumbering.passages.values("case")
    if newcomer := Case.objects.filter(parcels__in=introduced).exclude(pk__in=passed).first():
        return f"{newcomer.number} has since been put on one of the new parcels."
    for passage in renumbering.passages.select_related("case"):
        case = passage.case
        if _snapshot(case) != passage.after:
            return f"The parcels or cost shares of {case.number} have been changed since."
        charges = Q(code="work.done") | Q(code="ledger.charge")
        if case.kind in BINDING and case.history.filter(charges, position__gt=passage.position):
            return f"Costs have been charged on {case.number} since."
    return ""


def _revive(parcel: Parcel) -> None:
    parcel.retired_on = None
    parcel.save()
    parcel.successors.clear()
    if owner := parcel.owners.standing().last():
        owner.until = None
        owner.save()


def _pass_back(act: Act, passage: Passage, withdrawn: Sequence[Parcel]) -> None:
    case, undone = act.case, passage.renumbering
    parcels, held = Parcel.objects.filter(number__in=passage.before), list(passage.parcels.all())
    case.parcels.set(parcels)
    case.shares.all().delete()
    Share.objects.bulk_create(
        Share(case=case, parcel=parcel, ratio=ratio)
        for parcel in parcels
        if (ratio := passage.before[parcel.number])
    )
    passage.delete()
    act.record("land.restored", f"Undone as entered in error: {undone} {undone.struck_because}")
    if follow := registry.ON_RENUMBERING.get(case.kind):
        follow(case, act, [p for p in withdrawn if p not in parcels], held, act.today)


def _remove(parcels: Sequence[Parcel]) -> None:
    """Numbers that only a mistake brought in, with any entry already struck from them."""
    Ownership.objects.filter(parcel__in=parcels).delete()
    try:
        Parcel.objects.filter(pk__in=[parcel.pk for parcel in parcels]).delete()
    except ProtectedError as error:
        first = min(map(str, error.protected_objects))
        raise Refused(f"Another record rests on {in_words(parcels)}: {first}.") from error


def is_unused(parcel: Parcel) -> bool:
    uses = (parcel.cases, parcel.parent_in, parcel.successor_in, parcel.owners.standing())
    return not any(rows.exists() for rows in uses)


def remove_parcel(parcel: Parcel, user: User) -> None:
    """Take a mistyped number off the record, if nothing has come to rest on it."""
    with changing([parcel], user):
        if not is_unused(parcel):
            raise Refused("This parcel has an owner, a case, or a split or merge on record.")
        _remove([parcel])
