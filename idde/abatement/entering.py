"""Going onto the land: after a notice, summarily, or because a suspension was disobeyed."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.utils import timezone

from casework.acts import Act, official_act
from casework.cases.investigation import disclose
from casework.decisions.models import Stay
from casework.documents.models import Document, Upload
from casework.notices import service
from casework.notices.actions import warn_of_unmailed_appeals
from casework.people.models import Role
from casework.refusals import Refused
from casework.remembering import remembered
from idde.abatement import finishing, gate
from idde.abatement.models import Abatement, Entry
from idde.access.standing import disobeyed
from idde.citations.owners import owners_to_copy
from idde.discharges.discretion import mind_the_reporter
from idde.discharges.models import Discharge
from standards.calendar import DAY

LETTER = "discharge_abatement"
Ground = Abatement.Ground


def ways_in(ground: str) -> list[Entry.Access]:
    """An emergency is no way around a notice's periods: it calls for reasons of its own."""
    ways = [Entry.Access.CONSENT, Entry.Access.WARRANT]
    return ways if ground == Ground.NOTICE else [*ways, Entry.Access.EMERGENCY]


@remembered
def _may_begin(discharge: Discharge) -> bool:
    return discharge.is_open and not discharge.abatements.under_way().exists()


def _has_had_the_right(discharge: Discharge) -> bool:
    """Today or on some earlier day, because an entry may be recorded after the fact."""
    if discharge.state != Discharge.State.CITED:
        return False
    today, citations = timezone.localdate(), gate.notices_on(discharge)
    ends = list(discharge.deadlines.values_list("due_on", flat=True))
    ends += [stay.ended_on for citation in citations for stay in citation.stays if stay.ended_on]
    days = {today, *(end + DAY for end in ends if end < today)}
    return any(gate.judge(citations, day).is_open for day in days)


def _enter(
    act: Act,
    abatement: Abatement,
    on: date,
    access: str,
    particulars: str,
    uploads: Sequence[Upload],
) -> None:
    if access not in ways_in(abatement.ground):
        raise Refused(
            "Entry under a notice needs consent or a warrant. In an emergency, abate summarily "
            "and give the reasons.",
            "access",
        )
    if not particulars.strip():
        raise Refused("Say who consented, which warrant it was, or the danger.", "particulars")
    mind_the_reporter(abatement.discharge, act, particulars)
    entry = abatement.entries.create(
        discharge=abatement.discharge,
        is_first=not abatement.entries.exists(),
        on=on,
        access=access,
        particulars=particulars,
    )
    act.file(uploads, Document.Purpose.EVIDENCE, dated=on)
    how = entry.get_access_display().lower()
    act.record("abatement.entered", f"Entered {how} ({abatement.section}). {particulars}", on=on)


def _write(discharge: Discharge, act: Act, abatement: Abatement) -> None:
    """With nobody to address, the letter is one to post at the site."""
    title = abatement.get_ground_display()
    summary = f"The {discharge.law.town.body} has entered this property to abate a violation."
    entry = abatement.entries.get(is_first=True)
    context: dict[str, Any] = {"abatement": abatement, "entry": entry}
    if discharge.has_addressee:
        disclose(discharge, act)
        abatement.told = discharge.addressee
        copies = owners_to_copy(discharge, act)
        abatement.letter = act.notify(LETTER, title, summary, copies=copies, **context)
    else:
        abatement.letter = service.compose(
            discharge,
            LETTER,
            context | {"officer": act.actor},
            title=f"{title} (to post at the site)",
            summary=summary,
            dated=act.today,
        )
        act.outcome.notices.append(abatement.letter)
        act.warn("No responsible party is named. Print the letter, and post it at the site.")
    abatement.save()


def _begin(
    discharge: Discharge,
    act: Act,
    abatement: Abatement,
    access: str,
    particulars: str,
    finished_on: date | None,
    uploads: Sequence[Upload],
) -> None:
    mind_the_reporter(discharge, act, abatement.description, abatement.reasons, discharge.address)
    abatement.discharge = discharge
    abatement.save()
    what = f"{abatement.get_ground_display()} ({abatement.section}): {abatement.description}"
    why = f" Reasons: {abatement.reasons}" if abatement.reasons else ""
    act.record("abatement.begun", what + why, on=abatement.entered_on)
    _enter(act, abatement, abatement.entered_on, access, particulars, uploads)
    abatement.finished_on = finished_on
    _write(discharge, act, abatement)
    if finished_on:
        finishing.mark_finished(discharge, act, abatement, finished_on)


@official_act(by=Role.DIRECTOR, when=lambda case: _may_begin(case) and _has_had_the_right(case))
def abate(
    discharge: Discharge,
    act: Act,
    *,
    description: str,
    entered_on: date,
    access: str,
    particulars: str,
    finished_on: date | None = None,
    uploads: Sequence[Upload] = (),
) -> None:
    """Do what the notice required and the party did not (§ 266-30B)."""
    act.true_date(entered_on, "entered_on", not_before=discharge.filed_on)
    citation = gate.require(discharge, entered_on, "entered_on")
    if citation.letter and citation.letter.deliveries.filter(served_on=None).exists():
        act.warn("The owner's copy of the notice is not recorded as sent.")
    warn_of_unmailed_appeals(act, citation.decision)
    abatement = Abatement(
        ground=Ground.NOTICE,
        section=discharge.law.discharge.sections.abatement,
        citation=citation,
        description=description,
        entered_on=entered_on,
    )
    _begin(discharge, act, abatement, access, particulars, finished_on, uploads)


def summary_grounds(discharge: Discharge) -> dict[Abatement.Ground, str]:
    """Those that are open on this case, each with its section."""
    sections = discharge.law.discharge.sections
    grounds = {Ground.NUISANCE: sections.nuisance} if discharge.confirmed_on else {}
    return grounds | ({Ground.SUSPENSION: sections.suspension} if disobeyed(discharge) else {})


@official_act(by=Role.DIRECTOR, when=lambda case: _may_begin(case) and bool(summary_grounds(case)))
def abate_summarily(
    discharge: Discharge,
    act: Act,
    *,
    reasons: str,
    description: str,
    entered_on: date,
    access: str,
    particulars: str,
    ground: Abatement.Ground = Ground.NUISANCE,
    site: str = "",
    finished_on: date | None = None,
    uploads: Sequence[Upload] = (),
) -> None:
    """Act without waiting: on a nuisance (§ 266-32), or a disobeyed suspension (§ 266-23).

    With no party named, `site` replaces the address, which may be a reporter's words.
    """
    section = summary_grounds(discharge).get(ground)
    if section is None:
        raise Refused(
            "A nuisance needs a confirmed violation, and emergency steps a suspension order that "
            "was disobeyed.",
            "ground",
        )
    if not reasons.strip():
        raise Refused("Give the reasons why this could not wait.", "reasons")
    if not discharge.has_addressee:
        if not site.strip():
            raise Refused("Say where the site is, in your own words.", "site")
        discharge.address = site
        discharge.reindex()
    for stay in Stay.objects.on(discharge).in_force():
        act.warn(f"{stay} is pending. Be sure that the reasons show why this cannot wait for it.")
    since = finishing.earliest_entry(discharge, ground)
    abatement = Abatement(
        ground=ground,
        section=section,
        reasons=reasons,
        description=description,
        entered_on=act.true_date(entered_on, "entered_on", not_before=since),
    )
    _begin(discharge, act, abatement, access, particulars, finished_on, uploads)


@official_act(by=Role.REVIEWER, when=finishing.is_under_way)
def enter_again(
    discharge: Discharge,
    act: Act,
    *,
    entered_on: date,
    access: str,
    particulars: str,
    uploads: Sequence[Upload] = (),
) -> None:
    """Each day's entry needs its own right, so an appeal filed meanwhile stops the work."""
    abatement = discharge.abatements.under_way().get()
    act.true_date(entered_on, "entered_on", not_before=abatement.entered_on)
    if abatement.ground == Ground.NOTICE:
        gate.require(discharge, entered_on, "entered_on")
    _enter(act, abatement, entered_on, access, particulars, uploads)


def _may_be_refused(discharge: Discharge) -> bool:
    return discharge.is_open and bool(summary_grounds(discharge))


@official_act(by=Role.REVIEWER, when=_may_be_refused)
def record_refusal(discharge: Discharge, act: Act, *, refused_on: date, particulars: str) -> None:
    """Refusing an entry under § 266-30B is itself unlawful, and is ground for a warrant."""
    act.true_date(refused_on, "refused_on", not_before=discharge.filed_on)
    mind_the_reporter(discharge, act, particulars)
    discharge.entries.create(on=refused_on, access=Entry.Access.REFUSED, particulars=particulars)
    if not gate.right_to_enter(discharge, refused_on).is_open:
        section = discharge.law.discharge.sections.abatement
        act.warn(f"No notice gave a right to enter that day, so this is no breach of {section}.")
    act.record("abatement.entry_refused", f"Entry was refused. {particulars}", on=refused_on)
    act.email_staff("Entry to abate was refused", particulars, urgent=True)


@official_act(
    by=Role.DIRECTOR, when=lambda case: case.abatements.untold().exists() and case.has_addressee
)
def tell_party(discharge: Discharge, act: Act) -> None:
    """Send the reasons to a party who was named only after the work."""
    for abatement in discharge.abatements.untold():
        _write(discharge, act, abatement)
    act.record("abatement.party_told", f"Told {discharge.addressee.full_name} of the abatement.")
