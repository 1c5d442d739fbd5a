"""What an appeal adds to the whole record of its case."""

from collections.abc import Iterator

from django.template.loader import render_to_string

from casework.records.binding import Part
from casework.records.contents import Version
from enforcement.appeals import timeliness
from enforcement.appeals.models import Appeal


def parts(appeal: Appeal, version: Version) -> Iterator[Part]:
    context = {"case": appeal, "law": appeal.law, "late": timeliness.lateness(appeal)}
    html = render_to_string("appeals/record.html", context)
    yield Part(f"The {appeal.noun}, and statements on it", appeal.filed_on, html)
