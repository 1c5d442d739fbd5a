"""Taking a report, from the web or from a caller, and correcting one."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from datetime import date
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction

from casework.acts import Act, first_use, official_act
from casework.documents.models import Document, Upload
from casework.people.models import STAFF, Role, User
from casework.refusals import Refused
from idde.discharges import dating, opening
from idde.discharges.models import Discharge
from idde.reports import following
from idde.reports.models import Report
from standards.places import Place
from standards.wording import in_a_row, long_date

CONTACT = ("name", "phone", "email")
NOWHERE = "Say where it is: give an address or a landmark, or use your location."
ROUGH = "A pin on a map with no streets is too rough to find it by. Name a road or a landmark too."
NOTHING_SEEN = "Choose what it looked like, describe it, or attach a photo."


@dataclass(frozen=True)
class Account:
    """What a reporter says."""

    address: str = ""
    place: Place | None = None
    sight: str = ""
    narrative: str = ""
    ongoing: bool = False
    name: str = ""
    phone: str = ""
    email: str = ""

    def gaps(self, *, has_photos: bool, place_is_rough: bool = False) -> list[Refused]:
        """One way of saying what is enough, and one way of saying where, unless it is rough."""
        gaps = [] if self.address or self.place else [Refused(NOWHERE, "address")]
        if self.place and place_is_rough and not self.address:
            gaps.append(Refused(ROUGH, "address"))
        if not (self.sight or self.narrative or has_photos):
            gaps.append(Refused(NOTHING_SEEN, "narrative"))
        return gaps


def send(account: Account, photos: Sequence[Upload] = (), *, key: UUID | None = None) -> Report:
    """From the web. Nobody is recorded as its sender, even if they are signed in."""
    return _open(None, key, account, photos, Report.Channel.WEB, None)


def take(
    user: User,
    account: Account,
    photos: Sequence[Upload] = (),
    *,
    received_on: date,
    channel: str = Report.Channel.PHONE,
    key: UUID | None = None,
) -> Report:
    """From someone who called, wrote or came in."""
    if not user.powers() & STAFF:
        raise PermissionDenied
    return _open(user, key, account, photos, channel, received_on)


@transaction.atomic
def _open(
    user: User | None,
    key: UUID | None,
    account: Account,
    photos: Sequence[Upload],
    channel: str,
    received_on: date | None,
) -> Report:
    """A key that is already spent gives the report that spent it."""
    if not first_use(key):
        return Report.objects.get(key=key)
    discharge, act = opening.begin(
        user, Discharge.Source.REPORT, place=account.place, on=received_on
    )
    if user is None:
        act = replace(act, guest="A member of the public")
    report = _enter(discharge, act, account, photos, channel, received_on or act.today, key)
    if report.sight:
        discharge.title += f": {str(report).lower()}"
        discharge.reindex()
        discharge.save()
    return report


@official_act(by=STAFF, when=lambda discharge: discharge.is_open)
def add_report(
    discharge: Discharge,
    act: Act,
    *,
    account: Account,
    received_on: date,
    channel: str = Report.Channel.PHONE,
    photos: Sequence[Upload] = (),
) -> None:
    """Another caller, about a discharge that the Town already knows of."""
    _enter(discharge, act, account, photos, channel, received_on)
    dating.keep(discharge, act)


def _enter(
    discharge: Discharge,
    act: Act,
    account: Account,
    photos: Sequence[Upload],
    channel: str,
    received_on: date,
    key: UUID | None = None,
) -> Report:
    """History says only that there was a report, since history is exported and cannot change."""
    if gaps := account.gaps(has_photos=bool(photos)):
        raise gaps[0]
    report = discharge.reports.create(
        key=key,
        channel=channel,
        received_on=act.true_date(received_on, "received_on"),
        taken_by=act.actor,
        **vars(account),
    )
    documents = act.file(
        photos, Document.Purpose.PHOTO, dated=received_on, audience=Document.Audience.STAFF
    )
    report.photos.set(documents)
    act.record(
        "report.received",
        f"Received a report {report.get_channel_display().lower()}.",
        on=received_on,
        staff_only=True,
        documents=[document.fingerprint() for document in documents],
    )
    subject = "New report, happening now" if report.ongoing else "New report"
    if report.sight:
        subject += f": {str(report).lower()}"
    text = (
        f"A report came in {report.get_channel_display().lower()}.\n\n"
        f"What: {report}\nWhere: {report.where}"
    )
    act.email_staff(subject, text, Role.REVIEWER, urgent=True)
    following.send_link(report)
    return report


def reporters(discharge: Discharge) -> list[str]:
    return list(Report.objects.about(discharge).exclude(name="").values_list("name", flat=True))


def days_reported(discharge: Discharge) -> list[date]:
    return list(Report.objects.about(discharge).values_list("received_on", flat=True))


def _opening_report(discharge: Discharge) -> Report | None:
    reported = discharge.source == Discharge.Source.REPORT
    return discharge.reports.order_by("pk").first() if reported else None


def _redate(report: Report, on: date) -> None:
    report.received_on = on
    report.save()
    report.photos.update(dated=on)


def redate_first_call(discharge: Discharge, on: date) -> None:
    """The portal dated a web report itself, so that one stays."""
    if (report := _opening_report(discharge)) and report.channel != Report.Channel.WEB:
        _redate(report, on)


def correctable(report: Report) -> list[str]:
    """Staff may mend what they took down, but not what a reporter wrote."""
    if report.channel == Report.Channel.WEB:
        return list(CONTACT)
    return [field.name for field in fields(Account)]


@official_act(by=STAFF, when=lambda discharge: discharge.reports.exists())
def correct_report(
    discharge: Discharge,
    act: Act,
    *,
    report: Report,
    account: Account,
    received_on: date | None = None,
    reason: str = "",
) -> None:
    """A new e-mail address is sent the link. History names the fields, never what they hold."""
    report = discharge.reports.get(pk=report.pk)
    changed = [n for n in correctable(report) if getattr(report, n) != getattr(account, n)]
    if received_on and received_on != report.received_on:
        _correct_date(discharge, act, report, received_on, reason)
        if not changed:
            return
    if not changed:
        raise Refused("Nothing was changed.")
    if report.channel != Report.Channel.WEB and (
        gaps := account.gaps(has_photos=report.photos.exists())
    ):
        raise gaps[0]
    if "place" in changed and discharge.place == report.place:
        discharge.place = account.place
    for name in changed:
        setattr(report, name, getattr(account, name))
    report.save()
    if "email" in changed:
        following.send_link(report)
    summary = f"Corrected the report of {long_date(report.received_on)}: {in_a_row(changed)}."
    act.record("report.corrected", summary, staff_only=True)


def _correct_date(discharge: Discharge, act: Act, report: Report, on: date, reason: str) -> None:
    if report.channel == Report.Channel.WEB:
        raise Refused("The portal dated this report itself.", "received_on")
    act.true_date(on, "received_on")
    if not reason:
        raise Refused("Say why the date is being changed.", "reason")
    summary = f"Redated the report of {long_date(report.received_on)} to {long_date(on)}. {reason}"
    act.record("report.redated", summary, staff_only=True)
    _redate(report, on)
    if report == _opening_report(discharge):
        discharge.learned_on = on
    dating.keep_corrected(discharge, act, "received_on")
