from tests.idde import steps
from tests.pages import text


def test_a_discharge_with_no_party_has_a_page(on, director, as_user):
    page = as_user(director).get(steps.opened().get_absolute_url())
    assert "Nobody has been named yet" in text(page)


def test_a_party_cannot_see_an_investigation_until_told(on, director, applicant, as_user):
    discharge = steps.confirmed(director, applicant)
    assert as_user(applicant).get(discharge.get_absolute_url()).status_code == 404
