from datetime import date

import pytest

from casework.refusals import Refused
from idde.discharges import dating, observing
from idde.reports import merging, reporting
from tests.idde.discharges.steps import seen
from tests.idde.reports.steps import WORDS, reported
from tests.pages import post_act, text

pytestmark = pytest.mark.usefixtures("db", "on")
MONDAY, TUESDAY, FRIDAY, TODAY = (*(date(2027, 2, day) for day in (22, 23, 26)), date(2027, 3, 1))


def phoned(clerk, day):
    return reporting.take(clerk, reporting.Account(**WORDS), received_on=day).discharge


def test_a_calls_date_is_corrected_with_a_reason_and_the_case_follows(clerk, as_user):
    discharge, client = phoned(clerk, TODAY), as_user(clerk)
    typed = WORDS | {"received_on": "2/22/2027"}
    assert "Say why the date" in text(post_act(client, discharge, "report-correct", typed))
    post_act(client, discharge, "report-correct", typed | {"reason": "The message was Monday's."})
    assert discharge.filed_on == MONDAY

    observing.visit(discharge, clerk, seen=seen(on=TUESDAY), entry="public_way")
    with pytest.raises(Refused, match="after a later step"):
        dating.redate(discharge, clerk, on=FRIDAY, reason="A slip.")
    dating.redate(discharge, clerk, on=TUESDAY, reason="A slip.")
    assert discharge.filed_on == discharge.reports.get().received_on == TUESDAY


def test_a_case_may_be_known_before_its_web_report_but_not_after(on, clerk):
    discharge = reported().discharge
    on("2027-03-02")
    with pytest.raises(Refused, match="known on Monday, March 1"):
        dating.redate(discharge, clerk, on=date(2027, 3, 2), reason="A slip.")
    dating.redate(discharge, clerk, on=FRIDAY, reason="The road crew saw it.")
    assert (discharge.filed_on, discharge.reports.get().received_on) == (FRIDAY, TODAY)


def test_a_case_runs_from_its_earliest_report_until_the_merge_is_undone(clerk):
    kept, earlier = reported().discharge, phoned(clerk, TUESDAY)
    reporting.add_report(kept, clerk, account=reporting.Account(**WORDS), received_on=FRIDAY)
    assert kept.filed_on == FRIDAY
    merging.merge(earlier, clerk, into=kept)
    assert kept.reread().filed_on == TUESDAY
    call = {"report": earlier.reports.get(), "account": reporting.Account(**WORDS)}
    reporting.correct_report(earlier, clerk, **call, received_on=MONDAY, reason="A slip.")
    assert kept.reread().filed_on == MONDAY
    merging.unmerge(earlier, clerk)
    assert (kept.reread().filed_on, earlier.filed_on) == (FRIDAY, MONDAY)
