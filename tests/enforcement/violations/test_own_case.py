from django.urls import reverse

from casework.people.models import Role
from tests import builders
from tests.enforcement.violations import steps
from tests.pages import text


def test_staff_learn_nothing_of_an_investigation_of_their_own_permit(
    on, reviewer, clerk, director, as_user
):
    permit = builders.permit(reviewer, clerk, director)
    violation, client = steps.opened(director, against=permit), as_user(reviewer)
    for page in ("case", "attorney_record", "note"):
        assert client.get(reverse(page, args=[violation.uuid])).status_code == 404
    parcel = permit.parcels.get().get_absolute_url()
    for url in ("/staff/", "/staff/cases/", "/applications/", permit.get_absolute_url(), parcel):
        assert violation.number not in text(client.get(url))
    assert list(violation.staff(Role.REVIEWER, Role.DIRECTOR)) == [director]
    assert violation.number in text(as_user(director).get(permit.get_absolute_url()))
