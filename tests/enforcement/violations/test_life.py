from datetime import date

from tests.enforcement.violations import steps
from tests.permits.building import older_practice


def test_a_violation_goes_from_notice_to_its_last_day(on, director, as_user):
    for against in (None, older_practice(director)):
        violation = steps.cited(director, against)
        assert (violation.state, violation.cited_on) == ("cited", date(2027, 3, 1))
        assert as_user(director).get(violation.get_absolute_url()).status_code == 200
        assert steps.ended(violation, director, date(2027, 3, 1)).state == "corrected"
