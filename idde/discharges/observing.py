"""The log of an investigation: tracing, visits, samples and photos."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from casework.acts import Act, official_act
from casework.documents.models import Document, Upload
from casework.people.models import STAFF, Role
from casework.refusals import Refused
from idde.discharges.discretion import mind_the_reporter
from idde.discharges.models import Discharge, Observation
from idde.discharges.opening import start_investigating
from standards.places import Place
from standards.screening import Measured
from standards.wording import long_date


@dataclass(frozen=True)
class Seen:
    """What every entry says. `observer` is left blank by someone who enters their own."""

    on: date
    where: str
    notes: str = ""
    place: Place | None = None
    observer: str = ""
    photos: Sequence[Upload] = ()
    on_record: bool = False


def is_open(discharge: Discharge) -> bool:
    return discharge.is_open


def _log(
    discharge: Discharge,
    act: Act,
    kind: Observation.Kind,
    seen: Seen,
    files: Sequence[Upload] = (),
    **particulars: Any,
) -> None:
    act.true_date(seen.on, "on", not_before=discharge.filed_on)
    start_investigating(discharge, act)
    observation = Observation(
        discharge=discharge,
        kind=kind,
        observed_on=seen.on,
        observer=seen.observer or str(act.officer),
        where=seen.where,
        notes=seen.notes,
        **particulars,
    )
    observation.place = seen.place
    observation.save()
    filing = {"dated": seen.on, "audience": Document.Audience.STAFF}
    documents = act.file(seen.photos, Document.Purpose.PHOTO, **filing)
    documents += act.file(files, Document.Purpose.EVIDENCE, **filing)
    observation.documents.set(documents)
    act.record(
        f"discharge.{kind}",
        f"Entered in the log: {kind.label.lower()}.",
        on=seen.on,
        staff_only=True,
        documents=[document.fingerprint() for document in documents],
    )
    if seen.on_record:
        _move(discharge, act, observation)


@official_act(by=STAFF, when=is_open)
def trace(discharge: Discharge, act: Act, *, seen: Seen, method: str, result: str) -> None:
    """One step up the system toward the source."""
    _log(discharge, act, Observation.Kind.TRACE, seen, method=method, result=result)


AUTHORITY: dict[str, str] = {
    Observation.Entry.CONSENT: "Say who consented.",
    Observation.Entry.WARRANT: "Give the court and the date of the warrant.",
    Observation.Entry.EMERGENCY: "Say what the emergency was.",
}


@official_act(by=STAFF, when=is_open)
def visit(discharge: Discharge, act: Act, *, seen: Seen, entry: str, authority: str = "") -> None:
    """Each entry on private land records consent, a warrant or the emergency."""
    if entry not in AUTHORITY:
        authority = ""
    elif not authority:
        raise Refused(AUTHORITY[entry], "authority")
    _log(discharge, act, Observation.Kind.VISIT, seen, entry=entry, authority=authority)


@official_act(by=STAFF, when=is_open)
def sample(
    discharge: Discharge,
    act: Act,
    *,
    seen: Seen,
    readings: Mapping[str, Measured],
    laboratory: str = "",
    reports: Sequence[Upload] = (),
) -> None:
    """What the profile does not list, such as oil, goes in the notes or the laboratory's report."""
    if not (readings or reports or seen.notes):
        raise Refused("Enter a reading, attach the report, or say in the notes what was found.")
    for key, value in readings.items():
        reading = discharge.law.discharge.screening.readings[key]
        if not 0 <= value.figure <= reading.most:
            raise Refused(f"{reading.title} must be from 0 to {reading.most:,}.", f"reading_{key}")
    written = {key: str(value) for key, value in readings.items()}
    kind = Observation.Kind.SAMPLE
    _log(discharge, act, kind, seen, reports, readings=written, laboratory=laboratory)


@official_act(by=STAFF, when=is_open)
def add_photos(discharge: Discharge, act: Act, *, seen: Seen) -> None:
    if not seen.photos:
        raise Refused("Attach a photo.", "photos")
    _log(discharge, act, Observation.Kind.PHOTOS, seen)


def has_log(discharge: Discharge) -> bool:
    return discharge.observations.standing().exists()


def _standing(discharge: Discharge, observation: Observation) -> Observation:
    if found := discharge.observations.standing().filter(pk=observation.pk).first():
        return found
    raise Refused("That entry has been struck.", "observation")


def _named(observation: Observation) -> str:
    return f"the {observation.get_kind_display().lower()} of {long_date(observation.observed_on)}"


def _move(discharge: Discharge, act: Act, observation: Observation) -> None:
    observation.staff_only = not observation.staff_only
    observation.save()
    documents = list(observation.documents.all())
    if observation.staff_only:
        observation.documents.update(audience=Document.Audience.STAFF)
        for decision in discharge.decisions.all():
            decision.documents.remove(*documents)
        summary = f"Took {_named(observation)} off the record."
    else:
        observation.documents.update(audience=Document.Audience.EVERYONE)
        words = (observation.where, observation.notes, observation.authority, observation.observer)
        mind_the_reporter(discharge, act, *words, *map(str, documents))
        summary = f"Put {_named(observation)} on the record."
    act.record("discharge.entry_moved", summary, staff_only=observation.staff_only)


def kept_back(discharge: Discharge) -> bool:
    return discharge.observations.standing().filter(staff_only=True).exists()


@official_act(by=Role.REVIEWER, when=kept_back)
def put_on_record(discharge: Discharge, act: Act, *, observations: Sequence[Observation]) -> None:
    """The responsible party, once told of the case, and the board read only what is on it."""
    for observation in (_standing(discharge, chosen) for chosen in observations):
        if observation.staff_only:
            _move(discharge, act, observation)


@official_act(by=Role.REVIEWER, when=lambda d: d.observations.filter(staff_only=False).exists())
def take_off_record(discharge: Discharge, act: Act, *, observation: Observation) -> None:
    shared = discharge.observations.filter(pk=observation.pk, staff_only=False).first()
    if shared is None:
        raise Refused("That entry is already for staff only.", "observation")
    _move(discharge, act, shared)


@official_act(by=Role.REVIEWER, when=has_log)
def strike(discharge: Discharge, act: Act, *, observation: Observation, reason: str) -> None:
    observation = _standing(discharge, observation)
    observation.struck_on = act.today
    observation.save()
    if not observation.staff_only:
        mind_the_reporter(discharge, act, reason)
    summary = f"Struck {_named(observation)}. {reason}"
    act.record("discharge.entry_struck", summary, staff_only=observation.staff_only)
