from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from casework.cases.succession import Successor
from casework.records.contents import Version
from casework.refusals import Refused
from idde.abatement import finishing, panel
from idde.discharges import classifying, hooks, naming
from tests.idde.abatement.steps import CONSENT, abate, abate_summarily
from tests.idde.access.steps import disobey
from tests.idde.citations.steps import cited
from tests.idde.discharges.steps import close
from tests.idde.steps import LAUNDRY, confirmed, opened
from tests.pages import post_act, text


def march(day):
    return date(2027, 3, day)


def test_staff_go_from_a_missed_date_to_a_finished_abatement(on, director, applicant, as_user):
    discharge = cited(director, applicant, cure_by=march(10))
    page = discharge.get_absolute_url()
    assert "enter and abate from Tuesday, March 16, 2027" in text(as_user(applicant).get(page))
    on("2027-03-15")
    assert "The date to comply was Wednesday, March 10" in text(as_user(director).get("/staff/"))

    on("2027-03-18")
    staff = as_user(director)
    assert "Entry is now allowed" in text(staff.get("/staff/"))
    refusal = {"refused_on": "3/16/2027", "particulars": "The gate stayed shut."}
    post_act(staff, discharge, "abatement-refusal", refusal)
    warrant = {"access": "warrant", "particulars": "Warrant 27-1.", "entered_on": "3/17/2027"}
    post_act(staff, discharge, "abatement-enter", warrant | {"description": "Cap the pipe."})
    with pytest.raises(Refused, match="under way"):
        close(discharge, director)

    post_act(staff, discharge, "abatement-again", CONSENT | {"entered_on": "3/18/2027"})
    done = {"finished_on": "3/17/2027", "description": "Capped."}
    assert "before an earlier step" in text(post_act(staff, discharge, "abatement-finish", done))
    mistake = {"entry": discharge.entries.last().pk, "reason": "Another site."}
    post_act(staff, discharge, "abatement-strike-entry", mistake)
    post_act(staff, discharge, "abatement-finish", done)

    assert discharge.abatements.get().finished_on == march(17)
    shown = text(as_user(applicant).get(page))
    assert "under a warrant: Warrant 27-1." in shown
    assert "You must comply" not in shown
    assert "The gate stayed shut." in panel.record_parts(discharge, Version.PUBLIC)[0].html
    assert "Entry is now allowed" not in text(staff.get("/staff/"))


def test_corrections_are_judged_like_entries_and_reach_the_cost(on, director, as_user, monkeypatch):
    discharge = cited(director)
    on("2027-03-18")
    with pytest.raises(Refused, match="consent or a warrant"):
        abate(discharge, director, access="emergency")
    abatement, staff, heard = abate(discharge, director), as_user(director), set()
    with pytest.raises(Refused, match="no right to enter on Monday, March 15"):
        finishing.redate(
            discharge,
            director,
            abatement=abatement,
            entered_on=march(15),
            finished_on=march(18),
            reason="Typo.",
        )

    def listen(case, act):
        heard.add(case.abatements.values_list("finished_on", "struck_on").get())

    monkeypatch.setattr(hooks, "ON_ABATEMENT", [listen])
    which = {"abatement": abatement.pk, "reason": "Typo."}
    post_act(staff, discharge, "abatement-redate", which | {"entered_on": "3/16/2027"})
    finishing.finish(discharge, director, finished_on=march(17))
    post_act(staff, discharge, "abatement-strike", which)
    assert heard == {(None, None), (march(17), None), (march(17), march(18))}
    assert discharge.entries.get().on == march(16)


def test_a_nuisance_is_abated_with_reasons_before_anyone_is_named(on, director, reviewer, as_user):
    discharge, staff = opened(director, address="Behind my house at 9 Elm"), as_user(director)
    with pytest.raises(Refused):
        abate_summarily(discharge, director, site="Rinse Road")
    classifying.confirm(discharge, director, finding="discharge", nature="Oil.", on=march(1))
    with pytest.raises(PermissionDenied):
        abate_summarily(discharge, reviewer, site="Rinse Road")
    with pytest.raises(Refused, match="Give the reasons"):
        abate_summarily(discharge, director, site="Rinse Road", reasons=" ")

    typed = {"ground": "nuisance", "site": "Rinse Road", "reasons": "Rain is coming."}
    typed |= {"description": "Boom it.", "entered_on": "3/1/2027", "finished_on": "3/1/2027"}
    post_act(staff, discharge, "abatement-summary", typed | CONSENT | {"access": "emergency"})
    posted = discharge.abatements.get(section="§ 266-32").letter
    assert "To the owner, the occupant" in posted.html
    assert "9 Elm" not in posted.html

    naming.name_party(discharge, director, successor=Successor(**LAUNDRY), site="12 Rinse Road")
    assert "Tell the party of the abatement" in text(staff.get("/staff/"))
    post_act(staff, discharge, "abatement-letter")
    assert "Rain is coming." in discharge.notices.to_mail().get().html


def test_emergency_steps_need_a_suspension_that_was_disobeyed(on, director):
    discharge = confirmed(director)
    with pytest.raises(Refused, match="suspension order that was disobeyed"):
        abate_summarily(discharge, director, ground="suspension")

    on("2027-03-03")
    disobey(discharge, director)
    with pytest.raises(Refused, match="before an earlier step"):
        abate_summarily(discharge, director, ground="suspension", entered_on=march(2))
    abatement = abate_summarily(discharge, director, ground="suspension", access="emergency")
    assert abatement.section == "§ 266-23"
