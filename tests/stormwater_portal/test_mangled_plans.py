"""Whatever a plan's file or a pasted table holds, the answer is a result or a cause."""

import json
from io import StringIO
from math import isfinite

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import transaction
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from permits.plans.drainage import pasted
from permits.plans.drainage.columns import RATING, STAGE_AREA
from standards.reading import InputError
from tests import builders
from tests.mangling import examples, mangled_bytes, mangled_json, odd_texts
from tests.standards.performance.plans import SITE, model, point
from tests.standards.performance.test_cases import CASES

PLANS = [case["plan"] for case in CASES]
MODELED = [plan for plan in PLANS if "ponds" in json.dumps(plan)]
plans = st.sampled_from(PLANS) | st.sampled_from(MODELED)
files = st.one_of(
    plans.flatmap(mangled_json).map(lambda plan: json.dumps(plan).encode()),
    plans.flatmap(mangled_json).map(lambda plan: json.dumps(plan, ensure_ascii=False).encode()),
    plans.flatmap(lambda plan: mangled_bytes(json.dumps(plan).encode())),
)
TABLES = {
    STAGE_AREA: ["Elevation (ft)|Area (sq ft)", "700|21,780", "701.5|43,560", "703|50,000"],
    RATING: ["Elevation|Storage (ac-ft)|Discharge (cfs)", "700|0|0", "701|0.5|1.5", "702|1.2|4"],
}


@examples(60)
@given(files, st.booleans())
def test_the_command_checks_a_mangled_plan_or_says_why_not(tmp_path, content, as_json):
    (path := tmp_path / "plan.json").write_bytes(content)
    try:
        call_command("check_plan", path, as_json=as_json, stdout=(printed := StringIO()))
    except CommandError as error:
        assert str(error).encode()  # noqa: PT017 (either outcome is right)
    else:
        said = printed.getvalue()
        assert json.loads(said, parse_constant=pytest.fail) if as_json else "Coverage" in said


@pytest.mark.parametrize("command", ["check_plan", "runoff"])
def test_a_name_cannot_give_orders_to_the_terminal(tmp_path, command):
    name, drains = "\x1b[2JOutlet", model(cn=78)
    drains["catchments"][0]["name"] = name
    plan = {"site": SITE, "discharge_points": [point(name=name)]}
    given = plan if command == "check_plan" else drains
    (path := tmp_path / "plan.json").write_text(json.dumps(given))
    call_command(command, path, stdout=(printed := StringIO()))
    assert "\ufffd[2JOutlet" in printed.getvalue()
    assert "\x1b" not in printed.getvalue()


def test_a_mangled_plan_is_refused_by_its_page_or_can_be_shown(on, applicant, as_user):
    client, draft = as_user(applicant), builders.draft(applicant)

    @examples(6)
    @given(files)
    def attempt(content):
        with transaction.atomic():
            file = SimpleUploadedFile("plan.json", content)
            answer = client.post(reverse("upload_plan", args=[draft.uuid]), {"file": file})
            if answer.status_code == 200:
                assert answer.context["form"].errors
            else:
                for name in ("engineering", "plan_peaks", "working_compliance", "working_plan"):
                    assert client.get(reverse(name, args=[draft.uuid])).status_code == 200
            transaction.set_rollback(True)

    attempt()


@examples(100)
@given(st.sampled_from(list(TABLES)), st.sampled_from(["\t", ";", "  ", "|", ","]), st.data())
def test_a_pasted_table_with_odd_cells_is_read_or_refused(layout, separator, data):
    rows = [line.split("|") for line in TABLES[layout]]
    for _ in range(data.draw(st.integers(1, 3))):
        row = data.draw(st.sampled_from(rows))
        at = data.draw(st.integers(0, len(row)))
        row[at : at + 1] = data.draw(st.lists(odd_texts, max_size=2))
    try:
        table = pasted.read("\n".join(map(separator.join, rows)), layout)
    except InputError as error:
        assert str(error)  # noqa: PT017 (either outcome is right)
    else:
        assert all(isfinite(figure) for row in table for figure in row)
        assert [row[0] for row in table] == sorted({row[0] for row in table})
