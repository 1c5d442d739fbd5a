"""Someone else's id in a query string, or in a form that is not an act's."""

from django import forms
from django.contrib.auth.models import Group

from casework.correspondence.actions import send_message
from casework.hearings import scheduling
from casework.inspections.models import Inspection
from casework.people.models import Role
from idde.reports.models import Report
from tests import builders
from tests.casework.hearings import steps as hearings
from tests.filling import filled
from tests.idde.facilities import steps as facilities
from tests.idde.reports import steps as reports
from tests.permits.guarantees import steps as guarantees
from tests.stormwater_portal.walk.foreign import foreign_values, is_refused_as_foreign
from tests.stormwater_portal.who_may import EVERYONE

NO_SUCH_ROW = 987_654_321


def opens_with(answer):
    """What each field shows. A choice that is not on offer is not drawn."""
    assert answer.status == 200
    (form,) = answer.forms
    return {
        bound.name: [option.choice_label for option in bound if option.data["selected"]]
        if isinstance(bound.field, forms.ModelChoiceField)
        else bound.value()
        for bound in form
    }


def test_a_link_that_names_anothers_row_opens_the_form_as_one_that_names_no_row(town, knock):
    own, others = town.cases | {"reported": Report.objects.get().discharge}, town.neighbors
    payment = others["reviewed"].ledger.refundable()[0]
    for cases, paper in ((own, guarantees.BOND), (others, guarantees.CREDIT)):
        guarantees.change(cases["building"], construction_guarantee_cents=100_000)
        guarantees.post(cases["building"].reread(), town.people["clerk"], paper, 1_000)
    instrument = others["building"].instruments.get()
    inspection = Inspection.objects.exclude(case=own["building"])[0]
    decision = others["discharge"].decisions.get()
    links = [
        ("refund", "reviewed", "payment", payment),
        ("guarantee-amend", "building", "instrument", instrument),
        ("violation-open", "building", "inspection", inspection),
        ("report-merge", "reported", "into", others["building"]),
        ("petition-paper", "discharge", "decision", decision),
    ]
    for name, case, key, row in links:
        url = town.addresses[name].url(uuid=own[case].uuid)
        named, unnamed = (
            opens_with(knock("director", f"{url}?{key}={pk}")) for pk in (row.pk, NO_SUCH_ROW)
        )
        assert named == unnamed, name


def test_a_modification_of_anothers_permit_cannot_be_proposed_again(town, knock):
    address, again = town.addresses["modification-begin"], town.cases["proposed"].number
    own, neighbors = (
        f"{address.url(uuid=cases['building'].uuid)}?again={again}"
        for cases in (town.cases, town.neighbors)
    )
    assert knock("applicant", own, {"step": "edit"}).status == 200
    assert knock("neighbor", neighbors).status == knock("neighbor", neighbors, {}).status == 404


def test_a_report_is_corrected_only_under_its_own_case_and_by_those_who_may(town, knock):
    report, other = Report.objects.get(), reports.reported()
    address = town.addresses["report-correct"]
    own, crossed = (
        f"{address.url(uuid=each.discharge.uuid)}?report={report.pk}" for each in (report, other)
    )
    typed = filled(knock("director", own).forms[0]) | {"email": "new@example.org"}
    assert any("reports_report" in sql for sql in knock("director", own, typed).writes)
    assert knock("director", crossed).status == knock("director", crossed, typed).status == 404
    for role in EVERYONE - address.admits:
        assert knock(role, own, typed).is_refusal, role


def test_staff_cannot_name_a_discharge_of_their_own_in_a_screening(town, knock):
    town.people["applicant"].groups.add(Group.objects.get(name=Role.REVIEWER))
    screen, tie = (town.addresses[name].url() for name in ("screen_outfall", "tie_screening"))
    own, others = town.cases["discharge"], Report.objects.get().discharge
    assert knock("applicant", f"{screen}?case={others.uuid}").forms[0].case == others
    assert knock("applicant", tie, {"case": others.uuid}).writes
    assert knock("applicant", f"{screen}?case={own.uuid}").forms[0].case is None
    assert not knock("applicant", tie, {"case": own.uuid}).writes


def test_a_form_that_is_not_an_acts_takes_no_row_and_no_file_of_someone_elses(town, knock):
    clerk, tried = town.people["clerk"], set()
    elsewhere = hearings.meeting(clerk, "2027-05-03 18:00", Role.TOWN_BOARD)
    scheduling.add_business(elsewhere, clerk, business="Minutes")
    facilities.listed(clerk, town.people["director"])
    appellant = town.people["applicant"]
    exhibits = [builders.upload(appellant)]
    send_message(town.cases["appeal"].reread(), appellant, text="See this", uploads=exhibits)
    for address in (each for each in town.addresses.values() if not each.is_an_act):
        role = next((role for role in ("director", "applicant") if role in address.admits), None)
        for form in knock(role, address.url()).forms if role else ():
            if foreign := dict(foreign_values(form, town.people["neighbor"])):
                typed = dict(foreign.values()) | {"do": getattr(form, "slug", "")}
                posted = knock(role, address.url(), typed).forms
                bound = next(each for each in posted if type(each) is type(form) and each.is_bound)
                for name in foreign:
                    assert is_refused_as_foreign(bound, name), (address.name, name)
                    tried.add((address.name, name))
    assert tried >= {
        *(("meeting_desk", "item"), ("meeting_desk", "case"), ("board_member", "user")),
        *(("hearing", "document"), ("hearing", "mover"), ("hearing", "continue_to")),
        *(("add_facility", "permit"), ("record_spill", "establishment")),
        *(("documents", "uploads"), ("report_discharge", "photos")),
    }
