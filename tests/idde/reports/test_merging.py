import pytest
from django.core.exceptions import PermissionDenied

from casework.notices.models import Email
from casework.refusals import Refused
from idde.discharges import hooks
from idde.reports import merging, nearby
from standards.places import Place
from tests.idde.reports.steps import REPORTER, close, reported
from tests.idde.steps import HERE, confirmed
from tests.pages import post_act, text

pytestmark = pytest.mark.usefixtures("db", "on")
# A thousandth of a degree is 365 feet northward, and 263 feet eastward at this latitude.
NEAR, FAR = Place.read("43.7812, -87.7687"), Place.read("43.7826, -87.7705")


def likely(report, user):
    return [likeness.why for likeness in nearby.likely_duplicates(report.discharge, user)]


@pytest.mark.parametrize(
    ("address", "place", "why"),
    [
        ("", NEAR, ["About 470 feet away"]),
        ("Rinse Road", FAR, []),
        ("12 RINSE RD.", FAR, ["At the same address"]),
        ("ditch by 40 Rinse Rd", None, ["On the same street"]),
        ("12 Mill Road", None, []),
    ],
)
def test_a_duplicate_is_found_by_distance_or_by_address(clerk, address, place, why):
    reported(address="Across from 12 Rinse Road", place=HERE)
    assert likely(reported(address=address, place=place), clerk) == why


def test_a_closed_case_is_a_likely_duplicate_for_14_days(on, director):
    close(reported().discharge, director)
    on("2027-03-15")
    assert likely(reported(place=NEAR), director) == ["About 470 feet away"]
    on("2027-03-16")
    assert likely(reported(place=Place.read("43.7812, -87.7715")), director) == []


def test_a_merge_brings_the_reports_together_and_can_be_undone(clerk, as_user):
    client, kept = as_user(clerk), reported().discharge
    duplicate = reported(narrative="A second opinion.").discharge
    page = client.get(kept.get_absolute_url())
    assert "Merge IDD-2027-0002 into IDD-2027-0001" in text(page)

    post_act(client, duplicate, "report-merge", {"into": kept.pk})
    assert (duplicate.state, duplicate.merged_into) == ("merged", kept)
    assert [name for find in hooks.REPORTERS for name in find(kept)] == [REPORTER["name"]] * 2
    assert "A second opinion." in text(client.get(kept.get_absolute_url()))
    assert "See that case" in text(client.get(duplicate.get_absolute_url()))

    post_act(client, duplicate, "report-unmerge")
    assert (duplicate.state, duplicate.merged_into) == ("investigating", None)
    assert not kept.links_in.exists()
    assert "A second opinion." not in text(client.get(kept.get_absolute_url()))


def test_the_link_and_the_news_follow_a_report_through_two_merges(client, director):
    kept, middle = reported(email="").discharge, reported().discharge
    report = reported()
    merging.merge(report.discharge, director, into=middle)
    merging.merge(middle, director, into=kept)
    Email.objects.all().delete()
    close(kept, director)

    page = text(client.get(report.get_absolute_url()))
    assert "We found no violation" in page
    assert "closed on Monday, March 1, 2027" in page
    assert Email.objects.get(to=REPORTER["email"]).subject == "IDD-2027-0003: We found no violation"


def test_a_merge_into_a_closed_case_gives_its_outcome_at_once(director):
    kept, late = reported(email="").discharge, reported().discharge
    close(kept, director)
    assert "is closed" in merging.merge(late, director, into=kept).warnings[0]
    assert Email.objects.filter(subject="IDD-2027-0002: We found no violation").exists()


def test_merges_make_no_circle_and_swallow_no_finding(director, applicant):
    first, second = reported().discharge, reported().discharge
    with pytest.raises(PermissionDenied):
        merging.merge(first, applicant, into=second)
    with pytest.raises(Refused, match="into itself"):
        merging.merge(first, director, into=first)
    merging.merge(first, director, into=second)
    with pytest.raises(Refused, match="has itself been merged"):
        merging.merge(second, director, into=first)
    with pytest.raises(Refused, match="cannot be done now"):
        merging.merge(confirmed(director), director, into=second)
