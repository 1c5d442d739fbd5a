import json
from io import StringIO
from threading import BoundedSemaphore
from unittest.mock import Mock

from django.core.management import call_command

from stormwater_portal.api import plans
from tests.standards.performance.test_cases import CASES
from tests.stormwater_portal.api.steps import program, refusal


def send(client, plan):
    return client.post("/api/v1/plans/check/", plan, content_type="application/json")


def test_a_plan_gets_the_answer_of_the_command(applicant, tmp_path):
    modeled = next(case["plan"] for case in CASES if "ponds" in json.dumps(case["plan"]))
    for plan in (plans.EXAMPLE, modeled):
        (tmp_path / "plan.json").write_text(json.dumps(plan))
        printed = StringIO()
        call_command("check_plan", tmp_path / "plan.json", "--json", stdout=printed)
        assert send(program(applicant), plan).json() == json.loads(printed.getvalue())


def test_a_wrong_plan_is_refused_by_field(applicant):
    api = program(applicant)
    wrong = send(api, {"site": plans.EXAMPLE["site"] | {"site_ac": "ten"}})
    assert refusal(wrong) == 422
    assert wrong.json()["errors"] == [
        {"field": "site > site_ac", "message": 'Must be a number, not "ten".'}
    ]
    for body in (b"{", b"[]", b"\xff\xfe\x00", b"[" * 100_000):
        assert refusal(send(api, body)) == 422
    assert refusal(send(api, b" " * (2**20 + 1))) == 413


def test_one_person_cannot_keep_the_server_checking_plans(applicant, neighbor, monkeypatch):
    monkeypatch.setattr("django_ratelimit.core.time", Mock(time=lambda: 1_800_000_000))
    api = program(applicant)
    assert [send(api, {}).status_code for _ in range(30)] == [422] * 30
    limited = send(program(applicant), {})
    assert refusal(limited) == 429
    assert 0 < int(limited["Retry-After"]) <= 60
    assert send(program(neighbor), plans.EXAMPLE).status_code == 200
    monkeypatch.setattr(plans, "RUNNING", BoundedSemaphore(0))
    assert refusal(send(program(neighbor), plans.EXAMPLE)) == 429
