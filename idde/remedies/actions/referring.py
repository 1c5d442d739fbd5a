"""Asking the Town's attorney to go to court (§§ 266-31 to 266-33). It is all for staff alone."""

from collections.abc import Sequence
from datetime import date

from django.template.loader import render_to_string

from casework.acts import Act, official_act
from casework.decisions.models import Stay
from casework.documents.models import Document, Upload
from casework.people.models import Role
from casework.refusals import Refused
from casework.town.models import Town
from enforcement.orders.actions.court import KEEPERS
from idde.access import standing
from idde.access.actions import reinstating
from idde.discharges.models import Discharge
from idde.remedies import grounds
from idde.remedies.models import Development, Forgone, Proceeding, Referral


@official_act(by=Role.DIRECTOR, when=grounds.has_violator)
def refer(
    discharge: Discharge, act: Act, *, proceedings: Sequence[str], referred_on: date, terms: str
) -> None:
    """Nothing need have been tried first, and no petition holds it (§ 266-34B)."""
    if not proceedings:
        raise Refused("Choose what the attorney is asked to seek.", "proceedings")
    act.true_date(referred_on, "referred_on", not_before=discharge.filed_on)
    if Proceeding.PROSECUTION in proceedings:
        grounds.warn_if_forgone(discharge, act, Forgone.PROSECUTION)
    if set(proceedings) - {Proceeding.PROSECUTION}:
        grounds.warn_if_forgone(discharge, act, Forgone.LAWSUIT)
    for earlier in discharge.attorney_referrals.pending():
        if set(earlier.proceedings) & set(proceedings):
            act.warn(f"{earlier} is still pending. This may be a second entry.")
    referral = Referral(
        discharge=discharge,
        referred_on=referred_on,
        officer=act.officer,
        proceedings=list(proceedings),
        terms=terms,
    )
    referral.html = _letter(referral, act)
    referral.save()
    reinstating.follow_up(discharge, referred_on)
    text = f"Referred to the {discharge.law.enforcement.attorney_title} for {referral.sought}."
    act.record("remedy.referred", f"{text} {terms}", on=referred_on, staff_only=True)


def _letter(referral: Referral, act: Act) -> str:
    case = referral.discharge
    context = {
        "case": case,
        "law": case.law,
        "town": Town.get(),
        "notice": {"title": "Referral for legal proceedings", "dated": act.today},
        "officer": referral.officer,
        "referral": referral,
        "decisions": case.decisions.filter(voided_on=None),
        "stays": Stay.objects.in_force().on(case),
        "suspension": case.suspensions.in_force().first(),
        "termination": case.terminations.in_force().first(),
        "offenses": standing.offenses(case).standing(),
        "citations": case.municipal_citations.standing(),
        "actions": case.compensations.all(),
    }
    return render_to_string("letters/remedy_referral.html", context)


@official_act(by=KEEPERS, when=lambda case: case.attorney_referrals.pending().exists())
def record_development(
    discharge: Discharge,
    act: Act,
    *,
    referral: Referral,
    kind: str,
    dated: date,
    remarks: str,
    court: str = "",
    uploads: Sequence[Upload] = (),
) -> None:
    if not discharge.attorney_referrals.pending().filter(pk=referral.pk).exists():
        raise Refused("That referral has been dealt with meanwhile.", "referral")
    act.true_date(dated, "dated", not_before=referral.referred_on)
    step = referral.developments.create(kind=kind, dated=dated, court=court, remarks=remarks)
    audience = Document.Audience.STAFF
    step.documents.set(act.file(uploads, Document.Purpose.EVIDENCE, dated=dated, audience=audience))
    text = f"{referral}: {step.get_kind_display().lower()}. {remarks}"
    act.record("remedy.development", text, on=dated, staff_only=True, court=court)
    if kind in Development.FINAL:
        act.email_staff("A referral to the attorney has ended", text)
