"""What a reporter is told: how far the Town has come, and nothing of whom it concerns."""

from django.template.loader import render_to_string

from casework.acts import Act
from casework.notices import outbox
from casework.town.models import Town
from idde.discharges.models import Discharge
from idde.reports.models import Report

State = Discharge.State
FOUND = ("We found a problem", "Staff confirmed a problem, and are working to have it fixed.")
# A heading and a sentence. Whether anyone has been given notice is not a reporter's to know.
NEWS: dict[str, tuple[str, str]] = {
    State.REPORTED: ("We have your report", "Staff have been told, and will look into it."),
    State.INVESTIGATING: ("We are looking into it", "Staff are investigating what you saw."),
    State.CONFIRMED: FOUND,
    State.CITED: FOUND,
    State.ELIMINATED: ("It has been fixed", "Staff found a problem, and it has been corrected."),
    State.EXEMPT: (
        "It is allowed",
        "Staff found that it is one of the things that the ordinance allows, or does not cover.",
    ),
    State.UNFOUNDED: (
        "We found no violation",
        "Staff looked into it and found no violation. Discharges come and go, so please report "
        "it again if you see it again.",
    ),
    State.REFERRED: (
        "It has been passed on",
        "Staff referred it to another authority that can deal with it.",
    ),
}


def send_link(report: Report) -> None:
    _write(report, "Your report", "Thank you for your report.")


def send_outcome(discharge: Discharge, act: Act, outcome: str) -> None:
    """Tell each reporter once, however many reports they made."""
    if outcome in Discharge.OUTCOMES:
        reports = Report.objects.about(discharge).select_related("discharge")
        reachable = {report.email.lower(): report for report in reports if report.email}
        heading, sentence = NEWS[outcome]
        if reachable:
            who = "The reporter is" if len(reachable) == 1 else f"{len(reachable)} reporters are"
            act.foretell(f"{who} e-mailed: “{sentence}”")
        for report in reachable.values():
            _write(report, heading, f"The case that you reported is closed. {sentence}")


def foretell_reopening(discharge: Discharge, act: Act) -> None:
    if Report.objects.about(discharge).exists():
        act.foretell("A reporter's link will show it as open again. They get no e-mail of that.")


def _write(report: Report, subject: str, text: str) -> None:
    """Nothing that was typed goes in, so the form cannot carry a message to a stranger."""
    if report.email:
        case = report.discharge
        context = {"report": report, "text": text, "law": case.law, "town": Town.get()}
        body = render_to_string("reports/email.txt", context)
        outbox.queue(report.email, f"{case.number}: {subject}", body, case=case)
