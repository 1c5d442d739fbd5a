"""A stored judgment names its finding by a hash, which takes in the finding's words."""

import hashlib

from permits.plans.judging import fingerprint
from standards.performance import check
from standards.plan import Plan
from tests.standards.law import LAW
from tests.standards.performance.test_cases import CASES

AS_RELEASED = "0b41e2eb3ae30a9e"


def test_an_upgrade_lapses_no_judgment():
    reports = (check(Plan.model_validate(case["plan"]), LAW) for case in CASES)
    every = " ".join(fingerprint(finding) for report in reports for finding in report.findings)
    assert hashlib.sha256(every.encode()).hexdigest()[:16] == AS_RELEASED, (
        "A finding has changed, so the judgments stored on it would lapse. If only its wording "
        "changed, carry them over in a data migration. Then update AS_RELEASED."
    )
