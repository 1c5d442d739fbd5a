"""Who owns a parcel, and what follows a sale (§ 266-11A)."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import date

from django.db.models import F, Max
from django.utils import timezone

from casework import registry
from casework.acts import Act
from casework.cases.models import Case, Party
from casework.cases.succession import Successor
from casework.history.models import HistoryEntry
from casework.land.changes import BINDING, ENDED, Change, Report, cases_on, changing
from casework.land.fields import on_record
from casework.land.models import Ownership
from casework.notices import service
from casework.parcels.models import Parcel
from casework.people.models import User
from casework.refusals import Refused
from standards.wording import long_date


def owner_of(parcel: Parcel, on: date | None = None) -> Ownership | None:
    """The owner of record, today or on that day. A number has none once it is retired."""
    return (parcel.owners.on(on) if on else parcel.owners.current()).last()


def buyer_of(parcels: Iterable[Parcel], since: date | None) -> Ownership | None:
    """Whoever owns all of this land, if they came by it on or after that day."""
    owners = [owner_of(parcel) for parcel in parcels]
    first = owners[0] if owners else None
    acquired_on = _acquired_on(first) if first else None
    if not (first and acquired_on and since and acquired_on >= since):
        return None
    return first if all(owner and owner.full_name == first.full_name for owner in owners) else None


def _acquired_on(owner: Ownership) -> date | None:
    """A plat gives an owner new numbers, but is no sale."""
    if owner.carried_by is None:
        return owner.since
    before = Ownership.objects.standing().filter(
        parcel__in=owner.carried_by.parents.all(), pk__lt=owner.pk, name=owner.name
    )
    earlier = before.order_by("pk").last()
    return _acquired_on(earlier) if earlier else None


def next_place(parcel: Parcel) -> int:
    return (parcel.owners.aggregate(last=Max("place"))["last"] or 0) + 1


def record_owner(
    parcel: Parcel,
    user: User,
    *,
    successor: Successor,
    on: date | None,
    deed: str = "",
    sold: bool = False,
) -> Report:
    """Put a new owner on record, and let each case on the parcel follow.

    The first owner entered may have held the land all along, so nothing follows unless `sold`.
    """
    with changing([parcel], user) as change:
        [parcel] = on_record([parcel])
        former = owner_of(parcel)
        if former and former.is_named(successor):
            raise Refused(
                f"{former} is already the owner of record. To change their address, correct that "
                "entry instead.",
                "name",
            )
        _check_date(change, on, after=former, needed=sold)
        if former:
            former.until = on
            former.save()
        owner = parcel.owners.create(
            since=on, deed=deed, place=next_place(parcel), entered_by=user, **asdict(successor)
        )
        since = f" from {long_date(on)}" if on else ""
        instead = f", in place of {former}" if former else ""
        change.tell(f"{owner} is the owner of record of parcel {parcel}{since}{instead}.")
        if on and (former or sold):
            _follow_sale(change, owner, on)
        else:
            change.tell("This is only a record. No duty passes, and no letter is sent.")
    return change.report


def _check_date(change: Change, on: date | None, *, after: Ownership | None, needed: bool) -> None:
    if on is None:
        if after or needed:
            raise Refused("Enter the date on which they became the owner.", "on")
        return
    change.true_date(on, "on")
    if after and after.since and on < after.since:
        raise Refused(
            f"{after} became the owner later than that, on {long_date(after.since)}. Check the "
            "date, or correct that entry first.",
            "on",
        )


def _follow_sale(change: Change, owner: Ownership, on: date) -> None:
    parties = Party.objects.current().filter(case__in=change.held).select_related("case")
    before = set(parties.all())
    deed = f" (deed {owner.deed})" if owner.deed else ""
    for case in cases_on([owner.parcel]):
        binds = case.kind in BINDING and case.state not in ENDED
        follow = registry.ON_NEW_OWNER.get(case.kind)
        if not (binds or follow):
            continue
        with change.acting_on(case) as act:
            if binds:
                act.record("land.sold", f"Parcel {owner.parcel} passed to {owner}{deed}.", on=on)
            if follow:
                follow(act.case, act, owner.parcel, owner.as_successor, on)
    after = set(parties.all())
    owner.installed.set(after - before)
    owner.displaced.set(before - after)
    owner.notices.set(change.report.notices)
    for party in sorted((p for p in after if p.leads), key=lambda party: party.case_id):
        if party.case.kind in BINDING and party.case.state not in ENDED:
            verb = "remains" if party in before else "becomes"
            change.tell(
                f"{party.full_name} {verb} responsible for {party.case.kind} {party.case.number}."
            )


def _reread(owner: Ownership) -> Ownership:
    owner = Ownership.objects.select_related("parcel").get(pk=owner.pk)
    if owner.struck_on:
        raise Refused("That entry has already been corrected or struck.")
    return owner


def _cases_reached(owner: Ownership) -> list[int]:
    parties = (*owner.installed.all(), *owner.displaced.all())
    return sorted({row.case_id for row in (*parties, *owner.notices.all())})


def correct_owner(
    owner: Ownership,
    user: User,
    *,
    successor: Successor,
    on: date | None,
    deed: str = "",
    reason: str,
) -> Report:
    """Replace an entry's details, here and on any case for which it made the owner responsible."""
    with changing([owner.parcel], user, also=_cases_reached(owner)) as change:
        wrong = _reread(owner)
        if (successor, on, deed) == (wrong.as_successor, wrong.since, wrong.deed):
            raise Refused("Nothing differs from the entry as it stands.")
        former = wrong.parcel.owners.standing().filter(place__lt=wrong.place).last()
        _check_date(change, on, after=former, needed=bool(wrong.since and wrong.installed.all()))
        if on and wrong.until and on > wrong.until:
            raise Refused(f"They ceased to be the owner on {long_date(wrong.until)}.", "on")
        wrong.strike(user, change.today, f"Corrected: {reason}"[:300])
        right = wrong.parcel.owners.create(
            since=on,
            until=wrong.until,
            deed=deed,
            place=wrong.place,
            carried_by=wrong.carried_by,
            entered_by=user,
            **asdict(successor),
        )
        for followed in ("installed", "displaced", "notices"):
            getattr(right, followed).set(getattr(wrong, followed).all())
        if former:
            former.until = on
            former.save()
        since = f", owner from {long_date(on)}" if on else ""
        address = " ".join(right.address.split())
        change.tell(f"The entry for {wrong} now reads: {right}, {address}{since}.")
        for party in wrong.installed.select_related("case").order_by("case"):
            with change.acting_on(party.case) as act:
                _correct_party(act, party, wrong, right, reason)
            change.tell(f"Their details on {party.case.number} are corrected too.")
        for notice in wrong.notices.to_mail().distinct():
            change.warn(
                f"“{notice.title}” on {notice.case.number} is not yet mailed, and keeps the old "
                "details. To have it written again, strike this entry and record the owner anew."
            )
    return change.report


def _correct_party(act: Act, party: Party, wrong: Ownership, right: Ownership, reason: str) -> None:
    was, case = party.details(), act.case
    if right.since and right.since != wrong.since:
        displaced = wrong.displaced.filter(case=case)
        # A deed may be older than the case, but no party takes over before the last one began.
        since = max([right.since, *displaced.leading().values_list("since", flat=True)])
        party.since = min(since, party.until or since)
        displaced.update(until=party.since)
    for name in (*Party.FIELDS, "takes_email"):
        if getattr(right, name) != getattr(wrong, name):
            setattr(party, name, getattr(right, name))
    if not party.until and (right.email, right.takes_email) != (wrong.email, wrong.takes_email):
        # Whoever has the mistyped address must not keep a way into the case.
        _cancel_invitations(act, wrong)
        party.user = right.as_successor.account
        if party.leads:
            case.by_mail = party.user is None
    party.save()
    act.record(
        "land.owner_corrected",
        f"Corrected the details of {party.full_name}, owner of parcel {right.parcel}. {reason}",
        former=was,
        corrected=party.details(),
        since=party.since,
    )


def _cancel_invitations(act: Act, owner: Ownership) -> None:
    unused = act.case.invitations.filter(email=owner.email.lower(), used_at=None)
    unused.update(used_at=timezone.now())


def strike_owner(owner: Ownership, user: User, *, reason: str) -> Report:
    """Take back the latest entry, as when a sale was put on the wrong parcel."""
    with changing([owner.parcel], user, also=_cases_reached(owner)) as change:
        owner = _reread(owner)
        if owner.until:
            raise Refused("Only the present owner can be struck. Take back what came later first.")
        if moved := owner.installed.exclude(until=None).first():
            raise Refused(
                f"{moved.case.number} has since passed from {owner} to someone else, so this entry "
                "can be corrected but not struck."
            )
        owner.strike(user, change.today, reason)
        parcel = owner.parcel
        if former := parcel.owners.standing().last():
            former.until = None
            former.save()
        now = f"{former} is the owner again" if former else "The parcel has no owner of record"
        change.tell(f"{owner} is struck as the owner of parcel {parcel}. {now}.")
        sales = HistoryEntry.objects.filter(code="land.sold", case__in=cases_on([parcel]))
        noted = [sale.case_id for sale in sales if sale.legal_date == owner.since]
        for case in Case.objects.filter(pk__in={*noted, *_cases_reached(owner)}).order_by("pk"):
            with change.acting_on(case) as act:
                _restore_parties(change, act, owner)
                summary = f"Struck as entered in error: {owner} as owner of parcel {parcel}."
                act.record("land.owner_struck", f"{summary} {reason}")
        for notice in owner.notices.filter(canceled_on=None).select_related("case"):
            service.cancel(notice, change.today)
            change.tell(f"“{notice.title}” on {notice.case.number} is canceled.")
            if notice.deliveries.exclude(served_on=None).exists():
                change.warn(f"“{notice.title}” has gone out. Tell those who got it of the mistake.")
    return change.report


def _restore_parties(change: Change, act: Act, owner: Ownership) -> None:
    case, installed = act.case, owner.installed.filter(case=act.case)
    led = installed.leading().exists()
    if led:
        # Those whom the supposed owner let in go out with them.
        case.parties.current().filter(pk__gt=installed[0].pk, user__isnull=False).update(
            until=act.today
        )
        case.invitations.filter(used_at=None).update(used_at=timezone.now())
    installed.update(until=F("since"))
    owner.displaced.filter(case=case).update(until=None)
    if led:
        case.by_mail = case.addressee.user is None
        change.tell(f"{case.addressee.full_name} is responsible for {case.number} again.")
        if undo := registry.ON_SALE_STRUCK.get(case.kind):
            undo(case, act)
