import pytest
from django.db import connection
from django.urls import reverse

from casework.cases import index
from casework.cases.models import Case
from casework.cases.words import holds, sought
from casework.correspondence.actions import add_note
from casework.parcels.models import Parcel
from enforcement.appeals.actions import corrections
from enforcement.violations.models import Violation
from permits.maintenance.models import Practice
from tests import builders
from tests.enforcement.appeals import steps as appeals
from tests.enforcement.violations import steps as violations
from tests.idde.outfalls import steps as outfalls
from tests.idde.reports import steps as reports
from tests.pages import text


def found(client, words, **more):
    groups = client.get(reverse("search"), {"q": words} | more).context["groups"]
    return {group.key: [row.pk for row in group.rows] for group in groups}


def lands_on(client, words):
    return client.get(reverse("search"), {"q": words}).get("Location")


@pytest.mark.parametrize(
    ("stored", "typed"),
    [
        ("1200 N 40TH ST", "N 40th Street"),
        ("1200 North 40th Street", "n. 40th st."),
        ("Rinse Road", "rinse rd"),
        ("Rinse Rd.", "RINSE ROAD"),
        ("N6120 CTH Y", "n 6120 County Road Y"),
        ("N 6120 Rinse Road", "N6120"),
        ("12 Rinse Road", "12 Rinse Rd, Example Falls, WI 53081-1234"),
        ("12 Rinse Road", "12 Rinse Rd., Example, WI"),
        ("José Peña", "jose pena"),
        ("Jose Sorensen", "JOSÉ Sørensen"),
        ("O\u2019Brien Farms, L.L.C.", "o'brien, llc"),
        ("SW-2027-0012", "sw20270012"),
        ("SW-2027-0012", "2027-12"),
        ("59024100200", "59024-100.200"),
    ],
)
def test_words_match_however_they_are_written(stored, typed):
    assert sought(typed)
    assert holds(stored, sought(typed))


def test_a_direction_is_not_found_inside_another_word():
    assert not holds("15 S 40th Avenue", sought("N 40th Ave"))


def test_one_box_finds_cases_parcels_and_outfalls(on, applicant, clerk, as_user):
    case = builders.filed(applicant, title="Café Niño", address="1200 N 40TH ST")
    builders.filed(applicant, title="Storage", address="1200 N 40th Avenue")
    lot = Parcel.objects.create(number="59024000777", address="88 N 40TH ST")
    lot.owners.create(name="Former Holder", until="2020-01-01")
    lot.owners.create(name="ÉLISE O'BRIEN")
    Parcel.objects.create(number="59024000778", address="9 N 40TH AVE, WEST LOT")
    outfall = outfalls.outfall(clerk, location="Under North 40th Street")
    staff = as_user(clerk)

    everything = {"cases": [case.pk], "parcels": [lot.pk], "outfalls": [outfall.pk]}
    for words in ("N 40th Street", "north 40th st."):
        assert found(staff, words) == everything
        listed = staff.get(reverse("case_list"), {"q": words})
        assert "Café Niño" in text(listed)
        assert "Storage" not in text(listed)
    assert found(staff, "CAFE nino") == found(staff, "ñi 12") == {"cases": [case.pk]}
    assert found(staff, "élise obrien") == found(staff, "0-777") == {"parcels": [lot.pk]}
    for words in ("former holder", "%", '"*[', "cafe OR storage", "a\0b", "x" * 201):
        assert found(staff, words) == {}

    prefix = case.NUMBER_PREFIX
    for words in (f"{prefix}-2027-0001", f"{prefix.lower()}20270001", f" {prefix} 2027 1 "):
        assert lands_on(staff, words) == case.get_absolute_url()
    assert lands_on(staff, "59024-000777") == lot.get_absolute_url()
    assert lands_on(staff, "pr-014") == outfall.get_absolute_url()

    assert found(as_user(applicant), "40th street") == {"own": [case.pk]}
    assert lands_on(as_user(applicant), lot.number) is None


def test_the_maps_find_a_street_however_it_is_spelled(pond, clerk, client, as_user):
    Practice.objects.update(address="1200 N 40TH ST")
    outfall = outfalls.outfall(clerk, location="Under North 40th Street")

    def listed(reader, route, words):
        return [mark.number for mark in reader.get(reverse(route), {"q": words}).context["page"]]

    assert listed(client, "public_map", "north 40th Street,") == [pond.number]
    assert listed(client, "public_map", "40th Ave") == []
    assert outfall.code in listed(as_user(clerk), "staff_map", "N 40th St.")


def test_an_imported_record_is_found_by_its_old_id(pond, director, neighbor, as_user):
    Practice.objects.update(old_id="WP-07")
    pond = pond.reread()
    pond.reindex()
    pond.save()
    assert lands_on(as_user(director), "wp-07") == pond.get_absolute_url()
    assert found(as_user(director), "wp07") == {"cases": [pond.pk]}
    assert lands_on(as_user(neighbor), "WP-07") is None


def test_a_search_gives_nothing_away(on, applicant, neighbor, reviewer, director, as_user):
    case = builders.filed(applicant)
    add_note(case, director, text="Zeppelin")
    draft = builders.draft(applicant, title="Quarry")
    reports.reported()
    hidden = violations.opened(director)
    for words in ("zeppelin", "quarry", reports.REPORTER["name"]):
        assert found(as_user(director), words) == {}
    assert found(as_user(applicant), "quarry") == {"own": [draft.pk]}
    assert found(as_user(neighbor), case.number) == {}
    assert found(as_user(reviewer), "gravel")["cases"] == [hidden.pk]
    for suspect in (applicant, reviewer):
        Violation.objects.update(account=suspect)
        assert found(as_user(suspect), hidden.number) == {}
        assert found(as_user(suspect), "gravel").keys() <= {"parcels"}


def test_results_and_queries_are_bounded(clerk, as_user, django_assert_max_num_queries):
    Parcel.objects.bulk_create(Parcel(number=f"P{n}", address="Elm St") for n in range(250))
    staff = as_user(clerk)
    with django_assert_max_num_queries(25):
        assert len(found(staff, "elm", only="parcels")["parcels"]) == 200
    assert len(found(staff, "elm")["parcels"]) == 10
    assert "Parcels (more than 200)" in text(staff.get(reverse("search"), {"q": "elm"}))


def test_an_appeal_is_found_by_what_it_is_now_matched_to(on, applicant, clerk, director):
    decision = appeals.refused(applicant, clerk, director)
    appeal = appeals.appealed(decision, applicant)
    type(appeal).objects.update(described="The refusal")
    on_the_lot = Case.objects.matching("59024000001").filter(pk=appeal.pk)
    corrections.match(appeal, clerk, decision=None)
    assert not on_the_lot.exists()
    corrections.match(appeal, clerk, decision=decision)
    assert on_the_lot.exists()


def test_the_index_follows_every_write_and_is_mended_after_a_migration(db):
    case = Case.objects.create(kind="application", state="draft", search_text="alder")
    assert Case.objects.matching("lde").get() == case
    Case.objects.update(search_text="birch")
    assert not Case.objects.matching("alder").exists()
    assert Case.objects.matching("birch").get() == case
    if connection.vendor == "sqlite":
        connection.cursor().execute("DROP TRIGGER case_trigrams_update")
        Case.objects.update(search_text="cedar")
        index.install()
        assert Case.objects.matching("cedar").get() == case
    else:
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    assert "case_trigrams" in Case.objects.matching("birch").explain()
