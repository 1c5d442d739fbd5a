"""An imported permit lives as any other does, though it has no application."""

from datetime import date

import pytest
from django.urls import reverse

from casework.cases import parties
from permits.construction.models import Permit
from permits.guarantees.account import Account
from tests import builders
from tests.enforcement.orders.steps import stop_work
from tests.enforcement.recovery.steps import mail
from tests.enforcement.violations import steps as violations
from tests.packets import bound
from tests.pages import carried, post_act, text
from tests.permits import building
from tests.permits.guarantees import steps
from tests.stormwater_portal.imports.earlier_records import move_in

pytestmark = pytest.mark.usefixtures("db", "on")


def done(client, case, slug, data=None):
    response = post_act(client, case, slug, data)
    assert response.status_code == 302, text(response)


def answer(client, case, step, data):
    url = reverse(step, args=[case.uuid])
    response = client.post(url, carried(client.get(url)) | data)
    assert response.status_code == 302, text(response)


def test_an_imported_permit_goes_on_to_closing_and_release(tmp_path, director, applicant, as_user):
    move_in(tmp_path)
    permit, staff, holder = (
        Permit.objects.get(old_id="26-014"),
        as_user(director),
        as_user(applicant),
    )
    page = text(staff.get(permit.get_absolute_url()))
    assert "26-014" in page
    assert "Earlier ID G-1" in page
    assert "SWP-2026-0001: Oak Flats" in text(holder.get("/register/permits/"))
    assert "$45,000.50" in text(staff.get("/staff/guarantees/"))
    parties.invite(permit, director, email=applicant.email, role="responsible")
    parties.accept(permit.invitations.get(), applicant)

    renewal = {"expires_on": "1/29/2028", "received_on": "3/1/2027", "uploads": builders.pdf_file()}
    done(staff, permit, "guarantee-renew", renewal | {"instrument": permit.instruments.get().pk})
    done(staff, permit, "planned-practices", {"name_0": "Pond A", "kind_0": "wet_pond"})

    done(holder, permit, "modification-begin", {"change": "Move it.", "change_reason": "Rock."})
    change = permit.modifications.get()
    areas = {"site_sf": "6", "disturbed_sf": "5", "impervious_sf": "2"}
    answer(holder, change, "areas", areas | {"connected_impervious_sf": "2"})
    assert "The kind of project" in text(holder.get(reverse("tasks", args=[change.uuid])))
    project = {"title": "Oak Terrace", "activity": "multifamily", "development": "new"}
    answer(holder, change, "project", project)
    change.submittals.get().practices.update(description="East of the drive")
    done(holder, change, "modification-submit", {"truthful": "on"})
    assert "Oak Terrace" in text(staff.get(change.get_absolute_url()))
    done(staff, change, "modification-minor")
    mail(change, director)
    permit.refresh_from_db()
    assert (permit.title, permit.planned.get().description) == ("Oak Terrace", "East of the drive")

    done(holder, permit, "completion-notice", {"event_on": "3/1/2027"})
    drawings = {"engineer_name": "Sam Sample", "engineer_license": "1-6", "sealed": "on"}
    drawings |= {"certified_on": "3/1/2027", "uploads": builders.pdf_file()}
    done(holder, permit, "as-builts", drawings)
    building.inspect(permit, director)
    done(staff, permit, "close-permit")
    mail(permit, director)
    permit.refresh_from_db()
    assert (permit.state, permit.closed_on) == ("closed", date(2027, 3, 1))
    assert permit.built.get().under_agreement.document_number == "2100456"
    done(staff, permit, "guarantee-release-construction", {"amount": "40,000.50"})
    done(staff, permit, "guarantee-release-maintenance", {"amount": "5,000"})
    assert not Account.of(permit).held
    assert bound(staff, reverse("public_record", args=[permit.uuid])).startswith(b"%PDF")


def test_an_older_suspension_stands_until_it_is_retracted(tmp_path, director, as_user):
    move_in(tmp_path)
    permit, staff = Permit.objects.get(old_id="26-020"), as_user(director)
    stop_work(violations.cited(director, against=permit), director)
    successor = {"name": "Blake Buyer", "address": "9 Invented Way", "reason": "Sold."}
    done(staff, permit, "transfer", successor | {"on": "3/1/2027", "uploads": builders.pdf_file()})
    assert (permit.state, permit.addressee.name) == ("suspended", "Blake Buyer")
    assert "given before this permit was imported" in text(staff.get(permit.get_absolute_url()))
    done(staff, permit, "retract-older-order", {"reason": "The basin is dug."})
    assert permit.state == "under_construction"
    done(staff, permit, "guarantee-notice", {"failures": "The outlet is not as planned."})
    notice, work = permit.default_notices.get(), steps.work(permit, director)
    mail(permit, director)
    typed = {"notice": notice.pk, "work": work.pk, "part": "construction"}
    done(staff, permit, "guarantee-draw", typed)
    assert Account.of(permit).held.total == 9_000 - 1_500
