"""What an application adds to the whole record of its case."""

from collections.abc import Iterator

from django.template.loader import render_to_string

from casework.records.binding import Part
from casework.records.contents import Version
from casework.town.models import Town
from permits.applications.models import Application, Submittal
from permits.plans import sheet


def answers_sheet(submittal: Submittal) -> str:
    case = submittal.application
    context = {"case": case, "law": case.law, "submittal": submittal}
    return render_to_string("applications/answers_sheet.html", context)


def parts(application: Application, version: Version) -> Iterator[Part]:
    for submittal in application.submittals.exclude(number=None):
        yield Part(f"{submittal}: answers", submittal.received_on, answers_sheet(submittal))
        for frozen in sheet.all_frozen(submittal):
            context = {"case": application, "law": application.law, "town": Town.get()}
            context |= {"submittal": submittal, "frozen": frozen, "sheet": frozen.html}
            html = render_to_string("plans/sheet/print.html", context)
            yield Part(f"{submittal}: compliance sheet", frozen.decision.decided_on, html)
