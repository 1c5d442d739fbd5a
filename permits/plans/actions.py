"""The Town's say on a plan: judging its findings, and setting the terms that it is held to."""

from collections.abc import Sequence
from decimal import Decimal

from django.http import QueryDict

from casework.acts import Act, official_act
from casework.people.models import Role
from casework.refusals import Refused
from permits.applications import checklist, clock
from permits.applications.actions import requests
from permits.applications.models import Application, Comment
from permits.plans import judging, sheet
from standards.findings import Status
from standards.hydrology.model import Distribution
from standards.plan import OlderStandard, Storms, Stricter
from standards.profile import Profile, Provision
from standards.site import Development
from standards.wording import in_a_row, number


def is_open(application: Application) -> bool:
    """Once a decision is signed, what it rests on stays as it is."""
    undecided = application.is_pending and not application.signed_ruling
    return undecided and sheet.applies_to(application.submittal)


@official_act(by=Role.DIRECTOR, when=is_open)
def judge(
    application: Application,
    act: Act,
    *,
    standard: str,
    status: Status,
    reason: str,
    seen: str = "",
) -> None:
    """Settle a finding that is the Town's to decide (§ 266-6), or overrule any other.

    `seen` is the fingerprint of the finding that the Director was looking at.
    """
    entries = judging.judged(application.submittal)
    entry = next((entry for entry in entries if entry.finding.standard == standard), None)
    if entry is None:
        raise Refused("This plan has no such finding.")
    if entry.variance:
        raise Refused(f"{entry.variance} has settled this finding.")
    fingerprint = judging.fingerprint(entry.finding)
    if seen and seen != fingerprint:
        raise Refused("This finding changed while you were reading. Read it again, above.")
    if status not in (Status.MET, Status.NOT_MET, Status.EXEMPT) or not reason.strip():
        raise Refused("Say whether the standard is met, not met or does not apply, and why.")
    judgment = application.judgments.create(
        standard=standard,
        fingerprint=fingerprint,
        status=status,
        reason=reason,
        officer=act.officer,
        made_on=act.today,
    )
    verb = judging.Judged(entry.finding, judgment).verb
    summary = (
        f"{verb} the finding on {entry.finding.title.lower()}: {status.label.lower()}. {reason}"
    )
    act.record("finding.judged", summary, staff_only=True, standard=standard, status=status)


def has_failures(application: Application) -> bool:
    return is_open(application) and bool(judging.failing(application.submittal))


def _reasons(application: Application) -> list[Provision]:
    return [
        Provision(
            section=_ground(application.law, entry.finding.section),
            text=f"{entry.finding.title}. {entry.reason}",
        )
        for entry in judging.failing(application.submittal)
    ]


def _ground(law: Profile, section: str) -> str:
    """The listed ground of refusal that a finding's section falls under, or that falls under it."""
    listed = [ground.section for ground in law.grounds]
    wider = sorted((ground for ground in listed if section.startswith(ground)), key=len)
    return wider[-1] if wider else next((g for g in listed if g.startswith(section)), "")


@official_act(by=Role.REVIEWER, when=has_failures)
def draft_request(application: Application, act: Act) -> None:
    """Make a draft comment of each failed finding that is not in the draft already."""
    drafted = set(Comment.objects.of(application).drafted().values_list("text", flat=True))
    for reason in _reasons(application):
        text = f"{reason.text} Please revise the plan, or explain why it cannot meet this."
        if text not in drafted:
            requests.draft_of(application).comments.create(section=reason.section, text=text)


@official_act(by=Role.REVIEWER, when=has_failures)
def draft_disapproval(application: Application, act: Act) -> None:
    """Add each failed finding to the draft disapproval, keeping any reasons already written."""
    saved = application.saved_forms.filter(page="disapprove").first()
    typed = QueryDict(saved.typed if saved else "", mutable=True)
    written = [typed[name] for name in typed if name.startswith("text_")]
    new = (reason for reason in _reasons(application) if reason.text not in written)
    for place, reason in enumerate(new, start=len(written) if any(written) else 0):
        typed[f"section_{place}"], typed[f"text_{place}"] = reason.section, reason.text
    fields = {"typed": typed.urlencode(), "saved_by": act.officer}
    application.saved_forms.update_or_create(page="disapprove", defaults=fields)


@official_act(by=Role.DIRECTOR, when=is_open)
def allow_storms(
    application: Application,
    act: Act,
    *,
    depths_in: Sequence[Decimal],
    reason: str,
    distribution: Distribution = "TypeII",
) -> None:
    """Judge this plan's peaks on TP-40 depths and the Type II storm (§ 266-8D(2)(a))."""
    law = application.law
    if problem := law.rainfall.slip_in(depths_in):
        raise Refused(problem)
    storms = Storms(distribution=distribution, rain_in=[float(depth) for depth in depths_in])
    application.plan_terms |= {"storms": storms.as_json()}
    depths = zip(law.rainfall.storms, depths_in, strict=True)
    listed = in_a_row(f"{number(depth)} inches ({storm.years}-year)" for storm, depth in depths)
    terms = [f"Peak discharge is judged on the Type II distribution with TP-40 depths of {listed}."]
    _set_terms(
        application, act, "Other design storms allowed", law.sections.other_storms, terms, reason
    )


@official_act(by=Role.DIRECTOR, when=is_open)
def approve_technical_standard(
    application: Application, act: Act, *, method: str, reason: str
) -> None:
    """Approve a design method for which the state has no technical standard (§ 266-7B)."""
    application.plan_terms |= {"approved_technical_standard": method}
    terms, section = [f"The plan may use: {method}"], application.law.sections.technical_standard
    _set_terms(application, act, "Technical standard approved", section, terms, reason)


def is_redevelopment(application: Application) -> bool:
    return is_open(application) and application.submittal.development == Development.REDEVELOPMENT


@official_act(by=Role.DIRECTOR, when=is_redevelopment)
def enter_older_standard(
    application: Application, act: Act, *, older: OlderStandard, reason: str
) -> None:
    """Say what bound the development that this one replaces, which it must keep up (§ 266-8C)."""
    application.plan_terms |= {"older_standard": older.as_json()}
    terms = _said(
        (older.tss_pct, "Remove at least {}% of suspended solids."),
        (older.peak_control, "Control peak discharge."),
        (older.infiltration_pct, "Infiltrate at least {}% of the predevelopment volume."),
        (older.protective_areas, "Keep the protective areas."),
    ) or ["No stricter standard bound the older development."]
    section = application.law.sections.maintenance_of_effort
    _set_terms(application, act, "Standards of the older development", section, terms, reason)


@official_act(by=Role.DIRECTOR, when=is_open)
def set_stricter(application: Application, act: Act, *, stricter: Stricter, reason: str) -> None:
    """Hold this site to more than the ordinance asks, in place of any earlier terms (§ 266-8G)."""
    terms = _said(
        (stricter.tss_pct, "Remove at least {}% of suspended solids."),
        (stricter.peak_pct_of_pre, "Hold each peak to {}% of its predevelopment rate."),
        (stricter.infiltration_pct, "Infiltrate at least {}% of the predevelopment volume."),
        (stricter.protective_area_ft, "Keep each protective area at least {} feet wide."),
    ) + [stricter.other] * bool(stricter.other)
    if not terms and not application.plan_terms.get("stricter"):
        raise Refused("Give at least one requirement.")
    application.plan_terms |= {"stricter": stricter.as_json() if terms else None}
    terms = terms or ["The stricter requirements set earlier no longer apply."]
    section = application.law.sections.stricter
    _set_terms(application, act, "Stricter requirements", section, terms, reason)


@official_act(by=Role.DIRECTOR, when=is_open)
def prescribe_submittals(
    application: Application,
    act: Act,
    *,
    waived: Sequence[str],
    instead: Sequence[str],
    reason: str,
) -> None:
    """Replace some of the plan's contents with others (§ 266-10B).

    Only Table 1 decides completeness, so asking for more never stops the clock. Waiving
    the last missing item starts it.
    """
    items = {
        i.key: i.title for i in checklist.table_items(application.submittal) if i.part == "plan"
    }
    if set(waived) - set(items) or not (waived or instead):
        raise Refused("Choose a part of the plan to waive, or name something to submit.")
    application.waived_items = sorted({*application.waived_items, *waived})
    application.prescribed_items = list(dict.fromkeys([*application.prescribed_items, *instead]))
    terms = [f"You need not submit: {items[key]}." for key in waived]
    terms += [f"Please submit: {title}" for title in instead]
    section = application.law.sections.other_submittals
    _set_terms(application, act, "Other submittals prescribed", section, terms, reason)
    clock.reconsider(application, act, arrived_on=act.today)


def _said(*terms: tuple[Decimal | bool | None, str]) -> list[str]:
    given = ((value, words) for value, words in terms if value is not None and value is not False)
    return [words.format(number(value)) for value, words in given]


def _set_terms(
    application: Application, act: Act, title: str, section: str, terms: list[str], reason: str
) -> None:
    for entry in (entry for entry in judging.judged(application.submittal) if entry.lapsed):
        act.warn(f"The finding on {entry.finding.title.lower()} has changed. Decide it again.")
    because = Provision(section=section, text=f"{' '.join(terms)} {reason}")
    decision = act.decide("application.plan_terms", title, section, reasons=[because])
    act.notify(
        "plan_terms",
        title,
        "The letter sets out a change in what your plan must show.",
        decision=decision,
        terms=terms,
        reason=reason,
        deadline=application.review_deadline,
    )
