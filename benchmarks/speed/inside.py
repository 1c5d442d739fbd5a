"""What only the database can say. It reads a function's name, and answers in a line of JSON."""

import json
import os
import sys
from datetime import timedelta
from time import perf_counter

import django
import time_machine

os.environ["DJANGO_SETTINGS_MODULE"] = "stormwater_portal.settings"
django.setup()

from django.db import transaction  # noqa: E402
from django.db.models import F  # noqa: E402

from casework.cases.models import Case  # noqa: E402
from casework.correspondence.models import Message, Note  # noqa: E402
from casework.history.models import HistoryEntry  # noqa: E402
from casework.timers import sweep  # noqa: E402
from casework.town.models import Town  # noqa: E402
from stormwater_portal.demo import cast  # noqa: E402

PAGES = {
    "Application under review": ("application", "under_review"),
    "Permit under construction": ("permit", "under_construction"),
    "Discharge under notice": ("discharge", "cited"),
}


def case_pages() -> dict[str, str]:
    cases = Case.objects.order_by("pk")
    return {
        name: cases.filter(kind=kind, state=state)[0].get_absolute_url()
        for name, (kind, state) in PAGES.items()
    }


def applicants_cases() -> list[str]:
    own = Case.objects.filed().of_party(cast.APPLICANT.user).order_by("-pk")
    return [case.get_absolute_url() for case in own[:5]]


def change_a_record() -> None:
    """Any change outdates every copy of a page, so this one leaves the data as it was."""
    Town.objects.update(phone=F("phone"))


def idle_sweep() -> float:
    began = perf_counter()
    sweep.sweep()
    return perf_counter() - began


def busy_sweep() -> tuple[float, int]:
    """A week later, and rolled back. It leaves out the sending of mail."""
    with time_machine.travel(timedelta(days=7)), transaction.atomic():
        began = perf_counter()
        swept = sweep.keep_time()
        seconds = perf_counter() - began
        transaction.set_rollback(True)
    assert not swept.failed
    return seconds, swept.settled + swept.reminded


def written() -> tuple[list[str], int]:
    """The text of every note and message, and how many of them the history tells of."""
    texts = [
        *Note.objects.values_list("case", "text"),
        *Message.objects.values_list("case", "text"),
    ]
    entries = HistoryEntry.objects.filter(case__in={case for case, _ in texts})
    told = entries.filter(code__in=["note.added", "message.sent"]).count()
    return [text for _, text in texts], told


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(globals()[line.strip()]()), flush=True)
