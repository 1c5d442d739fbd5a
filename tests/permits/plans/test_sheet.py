"""The compliance sheet, and the Town's say on it."""

from datetime import date
from decimal import Decimal
from io import BytesIO

import pytest
from django.urls import reverse
from pypdf import PdfReader

from casework.notices import pdf
from casework.refusals import Refused
from casework.timers.sweep import sweep
from casework.town.actions import set_rainfall
from permits.applications import checklist, drafting
from permits.applications.actions import deciding, review
from permits.applications.models import Comment
from permits.plans import actions, assessment, judging, sheet
from standards.findings import Status
from standards.profile import Provision
from tests import builders
from tests.needs import need
from tests.pages import post_act, text
from tests.permits.plans import examples
from tests.permits.plans.examples import SOUND

SHORT = SOUND | {"tss": {"reduction_pct": 72, "mep_explanation": "Bedrock at two feet."}}
WHY = {"reason": "The borings show it."}


@pytest.fixture
def file(on, applicant, clerk, director):
    return lambda plan=SOUND, **answers: examples.under_review(applicant, clerk, plan, **answers)


def statuses(application):
    return {e.finding.standard: e.status for e in judging.judged(application.submittal)}


def read_sheet(client, application):
    return client.get(reverse("compliance", args=[application.uuid]))


def revise(application, applicant, director, plan):
    builders.request_information(application, director)
    examples.set_plan(application, applicant, plan)
    builders.answer(application, applicant)


def test_the_sheet_sets_stated_peaks_beside_recomputed_ones_with_charts(file, reviewer, as_user):
    stated = [{"years": 100, "pre_cfs": 13.1, "post_cfs": 7.77}]
    application = file(SOUND | {"discharge_points": [examples.POINT | {"stated_peaks": stated}]})
    page = read_sheet(as_user(reviewer), application)
    # WinTR-20 gives 38.177 cfs for 11.5 acres of this field, and so 13.28 for four.
    row = text(page).partition("100-year, 6.48 in")[2].split()
    assert (row[0], row[2]) == ("13.10", "7.77")
    assert float(row[1]) == pytest.approx(13.28, rel=0.01)
    assert page.content.decode().count('role="img"') == 4 + 2
    assert "4 in orifice at 700, coefficient 0.6. 1 ft weir at 702.5" in text(page)
    assert "The 100-year flows as a table" in text(page)


def test_stated_peaks_alone_are_marked_as_not_recomputed(file, reviewer, as_user):
    peaks = [{"years": years, "pre_cfs": 5, "post_cfs": 4} for years in (1, 2, 10, 100)]
    point = {"name": "Lift station", "stated_peaks": peaks, "not_modeled": "A pump"}
    page = read_sheet(as_user(reviewer), file(SOUND | {"discharge_points": [point]}))
    assert "5.00 Not recomputed 4.00 Not recomputed" in text(page)
    assert 'role="img"' not in page.content.decode()


def test_the_sheet_prints_as_a_pdf_that_keeps_names_as_text(file, reviewer, as_user):
    need(pdf.available(), "Pango")
    application = file(SOUND | {"discharge_points": [examples.POINT | {"name": "<b>A&B</b>"}]})
    response = as_user(reviewer).get(reverse("compliance_pdf", args=[application.uuid, 1]))
    words = " ".join(page.extract_text() for page in PdfReader(BytesIO(response.getvalue())).pages)
    assert "Peaks at <b>A&B</b>" in words
    assert "Hour of the storm" in words


def test_the_sheet_says_what_changed_since_the_last_submittal(file, applicant, director, as_user):
    application = file(examples.with_small_pond())
    revise(application, applicant, director, SOUND)
    changes = text(read_sheet(as_user(director), application)).partition("What changed")[2]
    assert "Peak dischargeNot metMet" in changes
    assert "Outlet, after, Pond, outlets #2, length (ft)61" in changes


def test_a_judgment_holds_until_a_submittal_changes_its_finding(file, applicant, director, as_user):
    application = file(SHORT)
    assert statuses(application)["tss"] == "needs_decision"
    url = reverse("judge", args=[application.uuid, "tss"])
    as_user(director).post(url, {"status": "met"} | WHY)
    assert "Accepted by Director Example" in text(read_sheet(as_user(director), application))
    revise(application, applicant, director, SHORT | {"waters": None})
    assert statuses(application)["tss"] == "met"
    revise(application, applicant, director, SOUND | {"tss": SHORT["tss"] | {"reduction_pct": 50}})
    assert statuses(application)["tss"] == "needs_decision"


def test_a_judgment_needs_a_reason_and_the_finding_that_was_read(file, director):
    application, ruling = file(SHORT), {"standard": "tss", "status": Status.MET}
    with pytest.raises(Refused, match="and why"):
        actions.judge(application, director, reason=" ", **ruling)
    with pytest.raises(Refused, match="changed while you were reading"):
        actions.judge(application, director, seen="another", **ruling, **WHY)


def test_the_applicant_sees_an_overruling_only_with_the_decision(
    file, applicant, director, as_user
):
    application = file()
    actions.judge(
        application, director, standard="peak", status=Status.NOT_MET, reason="Tailwater."
    )
    client = as_user(applicant)
    pages = text(read_sheet(client, application)) + text(client.get(application.get_absolute_url()))
    assert "Tailwater" not in pages
    assert "Not met" not in pages
    deciding.disapprove(application, director, reasons=[Provision(section="§ 266-7", text="No.")])
    assert "Overruled by Director Example" in text(read_sheet(client, application))


def test_failed_findings_become_a_draft_request_in_one_step(file, reviewer, as_user):
    application = file(examples.with_small_pond() | {"tss": {"reduction_pct": 70}})
    url = reverse("request-from-findings", args=[application.uuid])
    for _ in range(2):
        assert "Draft request" in text(as_user(reviewer).post(url, follow=True))
    solids, peak = Comment.objects.drafted()
    assert (solids.section, peak.section) == ("§ 266-8D(1)", "§ 266-8D(2)(a)")
    assert "70%" in solids.text
    assert application.state == "under_review"


def test_failed_findings_join_a_draft_disapproval_in_one_step(file, director, as_user):
    application, client = file(SHORT), as_user(director)
    actions.judge(
        application, director, standard="tss", status=Status.NOT_MET, reason="Dig deeper."
    )
    own = {"section_0": "§ 266-11B", "text_0": "No access clause.", "step": "draft"}
    client.post(reverse("disapprove", args=[application.uuid]), own)
    form = client.post(
        reverse("disapproval-from-findings", args=[application.uuid]), follow=True
    ).context["form"]
    post_act(client, application, "disapprove", form.data.dict())
    first, second = application.decisions.get().reasons
    assert (first["section"], second["section"]) == ("§ 266-11B", "§ 266-8D(1)")
    assert second["text"].endswith("Dig deeper.")


def test_approving_warns_of_what_the_sheet_leaves_open(file, director):
    warnings = deciding.approve.rehearse(file(SHORT), director).warnings
    assert any("suspended solids: needs decision" in warning for warning in warnings)
    assert not any("compliance" in w for w in deciding.approve.rehearse(file(), director).warnings)


@pytest.mark.parametrize("by_law", [False, True])
def test_the_findings_behind_a_decision_are_frozen(by_law, file, on, director, as_user):
    application = file()
    if by_law:
        on("2027-04-13")
        sweep()
    else:
        deciding.approve(application, director)
    before = text(read_sheet(as_user(director), application))
    set_rainfall(director, distribution="MSE3", depths_in=[4.4, 5.1, 7.6, 12.9])
    on("2027-06-01")
    assert text(read_sheet(as_user(director), application)) == before
    frozen = {f["standard"]: f["status"] for f in application.decisions.get().sheet.findings}
    assert frozen["peak"] == "met"
    assert assessment.report(application.submittal).finding("peak").status == "not_met"
    with pytest.raises(Refused):
        actions.judge(application, director, standard="peak", status=Status.NOT_MET, **WHY)


def test_a_fault_in_the_check_cannot_stop_a_deemed_approval(file, on, monkeypatch):
    application = file()
    monkeypatch.setattr(assessment, "report", lambda submittal: 1 / 0)
    on("2027-04-13")
    sweep()
    assert "could not check" in application.decisions.get().sheet.html


def test_the_director_can_allow_tp_40_depths_with_type_ii(file, director, as_user):
    application, client = file(), as_user(director)
    depths = {"depth_1": "2.3", "depth_2": "2.6", "depth_10": "3.8", "depth_100": "5.2"} | WHY
    backward = post_act(client, application, "allow-storms", depths | {"depth_2": "2.1"})
    assert "more rain than the one before" in text(backward)
    slipped = post_act(client, application, "allow-storms", depths | {"depth_1": ".23"})
    assert "Check the decimal point" in text(slipped)
    post_act(client, application, "allow-storms", depths)
    (point,) = assessment.report(application.submittal).points
    assert (point.distribution, point.storms[-1].rain_in) == ("TypeII", 5.2)
    assert "5.2 inches (100-year)" in application.notices.last().html
    assert application.review_deadline.due_on == date(2027, 4, 12)


def test_another_technical_standard_needs_the_directors_approval(file, director, as_user):
    application = file(SOUND | {"other_technical_standard": "Floating wetland sizing"})
    assert statuses(application)["technical_standard"] == "needs_decision"
    method = {"method": "Floating wetland sizing"}
    post_act(as_user(director), application, "technical-standard", method | WHY)
    assert statuses(application)["technical_standard"] == "met"


def test_stricter_requirements_bind_the_site_through_a_resubmission(
    file, applicant, director, as_user
):
    application = file()
    post_act(as_user(director), application, "stricter", {"tss_pct": "90%"} | WHY)
    assert statuses(application)["tss"] == "not_met"
    deciding.disapprove(application, director, reasons=[Provision(section="§ 266-8G", text="No.")])
    again = drafting.resubmit(application, applicant).submittals.get()
    assert assessment.report(again).finding("tss").required == Decimal(90)


def test_the_older_standard_settles_a_redevelopment(file, director, as_user):
    plan = SOUND | {"site": {"replaces_nr151_development": True}, "tss": {"reduction_pct": 45}}
    application = file(plan, development="redevelopment")
    assert statuses(application)["tss"] == statuses(application)["peak"] == "needs_decision"
    post_act(as_user(director), application, "older-standard", {"tss_pct": "80"} | WHY)
    assert (statuses(application)["tss"], statuses(application)["peak"]) == ("not_met", "exempt")


def test_prescribed_submittals_join_the_task_list_and_never_stop_the_clock(
    file, on, applicant, director
):
    application = file()
    review.find_absent(application, director, items=["drawings"], explanation="Blank.")
    on("2027-03-08")
    other = {"waived": ["drawings"], "instead": ["The regional pond's capacity study"]}
    actions.prescribe_submittals(application, director, **other, **WHY)
    assert application.review_deadline.starts_on == date(2027, 3, 8)
    builders.request_information(application, director)
    lacks = [task.lacks for task in checklist.blockers(drafting.open_copy(application, applicant))]
    assert ["The regional pond's capacity study"] in lacks


def test_a_house_has_no_sheet_to_fill_in(on, applicant):
    assert sheet.summary(builders.filed(applicant, activity="one_two_family").submittal) == []


def test_an_overruling_that_new_terms_undo_is_not_lost_in_silence(file, director, as_user):
    application = file()
    actions.judge(
        application, director, standard="peak", status=Status.NOT_MET, reason="Tailwater."
    )
    allowed = actions.allow_storms(application, director, depths_in=[2.3, 2.6, 3.8, 5.2], **WHY)
    assert allowed.warnings == ["The finding on peak discharge has changed. Decide it again."]
    assert "Its reason was: Tailwater." in text(read_sheet(as_user(director), application))
    warnings = deciding.approve.rehearse(application, director).warnings
    assert any("changed since it was last decided" in warning for warning in warnings)


def test_an_inflated_curve_number_is_shown_as_entered_and_named_in_the_request(
    file, reviewer, as_user
):
    cover = {"area_ac": 4, "land": "woodland", "soil": "B", "cn": 78}
    pre = {"catchments": [{"name": "Woods", "covers": [cover], "tc_min": 30}]}
    application = file(SOUND | {"discharge_points": [examples.POINT | {"pre": pre}]})
    assert "4 ac, woodland, soil B: CN 78." in text(read_sheet(as_user(reviewer), application))
    actions.draft_request(application, reviewer)
    assert "78 for cover 1 of Woods (4 ac) was replaced by 55" in Comment.objects.get().text


def test_only_a_redevelopment_has_an_older_standard(file):
    assert not actions.enter_older_standard.when(file())
