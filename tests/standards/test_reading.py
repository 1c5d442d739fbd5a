import pytest

from standards import reading
from standards.hydrology.model import Model
from standards.plan import Plan
from tests.standards.hydrology.drainage import pond, site, weir

AREAS = ("site_ac", "disturbed_ac", "impervious_ac", "connected_impervious_ac")
SITE = {"activity": "nonresidential"} | dict.fromkeys(AREAS, 2)


def refusal(read, *arguments):
    with pytest.raises(reading.InputError) as refused:
        read(*arguments)
    return str(refused.value)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_json_is_read_however_windows_saved_it(encoding):
    content = '{\r\n"name": "Caf\xe9\u2019s pond"\r\n}\r\n'.encode(encoding)
    assert reading.decode(content) == {"name": "Caf\xe9\u2019s pond"}


@pytest.mark.parametrize(
    ("second_line", "cause"),
    [
        ('"b": NaN}', "NaN is not a finite number"),
        ('"b": -Infinity}', "-Infinity is not a finite number"),
        ('"b": 1e999}', "1e999 is not a finite number"),
        ('"b": ' + "9" * 5000 + "}", "not a finite number"),
        ('"a": 2}', 'The key "a" is repeated'),
        ('"\\u0061": 2}', 'The key "a" is repeated'),
        ('"b": "\\u0000"}', "NUL"),
        ('"b": "\0"}', "NUL"),
        ('"b": "\\ud83d"}', "lone surrogate"),
        ('"b": ' + "[" * 40 + "]" * 40 + "}", "nested"),
        ('"b": ' + "[" * 100_000, "nested"),
        ('"b": 2,}', "remove the comma"),
        ("// note", "comments"),
        ("\u201cb\u201d: 2}", "straight double quotation marks"),
        ('"b": [', "ends too soon"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_faulty_json_is_refused_with_its_line_and_cause(second_line, cause):
    message = refusal(reading.decode, ('{"a": 1,\r\n' + second_line).encode())
    assert "line 2" in message
    assert cause in message


def test_text_that_only_looks_like_a_fault_is_read():
    content = rb'{"a": {"b": "NaN \"[{"}, "b": "\ud83d\ude00 \\u0000"}'
    assert reading.decode(content) == {"a": {"b": 'NaN "[{'}, "b": "\U0001f600 \\u0000"}


def test_file_that_is_empty_huge_or_not_text_is_refused():
    assert "empty" in refusal(reading.decode, b" \n")
    assert "5 MB" in refusal(reading.decode, b" " * 6_000_000)
    assert "not readable as text" in refusal(reading.decode, b"%PDF\x81\x8d")


def test_file_that_cannot_be_opened_is_named(tmp_path):
    assert "absent.json" in refusal(reading.read_file, tmp_path / "absent.json")
    assert f"Cannot read {tmp_path}" in refusal(reading.read_file, tmp_path)


def test_fault_is_placed_by_the_names_of_its_rows():
    post = site(pond("POND", outlets=[weir(length_ft=-1)]))
    plan = {"site": SITE, "discharge_points": [{"name": "Outlet", "post": post}]}
    assert refusal(reading.validate, Plan, plan) == (
        'discharge_points "Outlet" > post > ponds "POND" > outlets row 1 > length_ft:'
        " Must be more than 0, not -1."
    )


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (site(tc=5), 'catchments "Site": Unknown key "tc".'),
        ({}, '"catchments" is missing.'),
        ([], "Must be an object in { }, not a list."),
        (site(tc_min="slow"), 'catchments "Site" > tc_min: Must be a number, not "slow".'),
        (site(tc_min=True), 'catchments "Site" > tc_min: Must be a number, not true.'),
        (site() | {"rain_in": [2, True]}, "rain_in row 2: Must be a number, not true."),
    ],
)
def test_fault_is_worded_plainly(data, message):
    assert refusal(reading.validate, Model, data) == message


def test_decimal_too_fine_to_compute_with_is_refused():
    plan = {"site": SITE | {"impervious_ac": "1e-999999999"}}
    assert "too many decimal places" in refusal(reading.validate, Plan, plan)


def test_only_the_first_several_faults_are_listed():
    lines = refusal(reading.validate, Model, {"catchments": [{}] * 50}).splitlines()
    assert (len(lines), lines[-1]) == (9, "And 92 more.")


def test_null_stands_for_an_optional_value_left_out():
    catchment = {"name": "Lot", "covers": [{"area_ac": 1, "cn": 80}], "tc_min": 10}
    with_nulls = {"catchments": [catchment | {"segments": None}], "ponds": None, "rain_in": None}
    assert reading.validate(Model, with_nulls).as_json() == {"catchments": [catchment]}
