from django.utils import timezone

from casework.acts import acting_on
from casework.cases.investigation import disclose
from idde.discharges import closing
from idde.discharges.observing import Seen


def seen(**particulars):
    return Seen(**{"on": timezone.localdate(), "where": "Manhole 12"} | particulars)


def make_known(discharge, user):
    with acting_on(discharge, user) as act:
        disclose(act.case, act)
    discharge.refresh_from_db()


def close(discharge, user, outcome="eliminated", **particulars):
    particulars = {"on": timezone.localdate(), "reason": "We looked."} | particulars
    return closing.close(discharge, user, outcome=outcome, **particulars)
