"""Each remedy, for a discharge with a confirmed violation and a responsible party."""

from datetime import timedelta

from django.utils import timezone

from idde.remedies.actions import compensating, referring, ticketing

ACTION = {
    "task": "Stencil storm drains",
    "terms": "The 20 inlets on Rinse Road. Send a photo of each.",
    "forgone": ["fine", "prosecution"],
}


def impose(discharge, director, **particulars):
    due_on = timezone.localdate() + timedelta(days=30)
    compensating.impose(discharge, director, **ACTION | {"due_on": due_on} | particulars)
    return discharge.compensations.last()


def refer(discharge, director, *proceedings):
    return referring.refer(
        discharge,
        director,
        proceedings=proceedings or ["injunction"],
        referred_on=timezone.localdate(),
        terms="Ask that the drain be capped under the court's eye.",
    )


def cite(discharge, user, number="EX-1001", **particulars):
    written = {"issued_on": timezone.localdate(), "issued_by": "Constable Example"}
    return ticketing.record_citation(
        discharge, user, number=number, section=discharge.section, **written | particulars
    )
