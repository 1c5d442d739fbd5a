"""Discharges that the Town has abated."""

from django.utils import timezone

from idde.abatement import entering
from idde.abatement.models import Entry
from tests.idde.steps import confirmed

CONSENT = {"access": Entry.Access.CONSENT, "particulars": "The manager unlocked the gate."}


def _today(particulars):
    today = timezone.localdate()
    work = {"description": "Capped the pipe and cleaned the ditch.", "entered_on": today}
    return work | CONSENT | {"finished_on": today} | particulars


def abate(discharge, director, **particulars):
    """Enter and finish today, under a notice whose periods have run."""
    entering.abate(discharge, director, **_today(particulars))
    return discharge.abatements.last()


def abate_summarily(discharge, director, **particulars):
    reasons = {"reasons": "Bleach is reaching the creek, and rain is coming."}
    entering.abate_summarily(discharge, director, **_today(reasons | particulars))
    return discharge.abatements.last()


def abated(director, party=None):
    """Abated today as a nuisance, which needs no waiting."""
    discharge = confirmed(director, party)
    abate_summarily(discharge, director)
    return discharge.reread()
