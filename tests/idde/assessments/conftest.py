import pytest

from tests.idde.abatement.steps import abate_summarily
from tests.idde.assessments import steps
from tests.idde.steps import confirmed


@pytest.fixture
def discharge(on, director):
    """Abated on Monday, March 15, 2027. Memorial Day makes June 8 the 60th working day."""
    case = confirmed(director)
    on("2027-03-15")
    abate_summarily(case, director)
    return case


@pytest.fixture
def bill(on, discharge, director):
    """$1,200, mailed on Monday, May 24. Memorial Day makes June 8 the 10th working day."""
    on("2027-05-24")
    return steps.noticed(discharge, director)


@pytest.fixture
def lien(on, bill, clerk):
    on("2027-06-14")
    steps.levy(bill, clerk)
    return bill.assessments.get()
