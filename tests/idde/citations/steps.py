"""Discharges that have had a notice of violation."""

from datetime import timedelta

from django.utils import timezone

from casework.notices.actions import record_mailing
from casework.notices.models import Delivery
from idde.citations import citing
from tests.idde.steps import confirmed

DISCONNECT = {"elimination": "Cap the floor drain, or pipe it to the sanitary sewer."}


def sign(discharge, director, *, fine=None, **particulars):
    """A notice to eliminate the connection within 14 days. On paper, it is not yet mailed."""
    defaults = {
        "nature": discharge.nature,
        "demands": DISCONNECT | ({"fine": "Sampling and staff time."} if fine else {}),
        "cure_by": timezone.localdate() + timedelta(days=14),
    }
    citing.issue_notice(discharge, director, fine=fine, **defaults | particulars)
    return discharge.citations.last()


def mail(discharge, clerk, sent_on=None):
    return record_mailing(
        discharge,
        clerk,
        notices=list(discharge.notices.to_mail()),
        method=Delivery.Method.MAIL,
        sent_on=sent_on or timezone.localdate(),
    )


def cite(discharge, director, **particulars):
    """Sign and serve a notice today. Its `decision` is what can be appealed."""
    sign(discharge, director, **particulars)
    if discharge.by_mail:
        mail(discharge, director)
    return discharge.citations.last()


def cited(director, party=None, **particulars):
    discharge = confirmed(director, party)
    cite(discharge, director, **particulars)
    return discharge.reread()
