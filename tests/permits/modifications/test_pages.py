"""Proposing and answering a modification from the pages."""

import re
from datetime import date
from decimal import Decimal

import pytest
from django.urls import resolve, reverse
from django.utils.html import strip_tags

from casework.notices.models import Email
from casework.refusals import Refused
from casework.timers.sweep import settle_all, sweep
from permits.applications import drafting
from permits.applications.actions import corrections, deciding, filing, review
from permits.modifications import comparing, snapshots, triage
from permits.plans import actions as plans
from permits.plans import judging
from standards.findings import Status
from tests import builders
from tests.pages import carried, post_act, text
from tests.permits.modifications import changes
from tests.permits.plans import examples

WHY = {"change": "Move the <b>outlet</b>.", "change_reason": "We hit rock."}
FOREIGN = re.compile(
    r"(?<!my )applica(tion|nt(?! example|@))"
    r"|fee in lieu|site exempt|designat|separate document|its own fee",
    re.I,
)


def test_a_small_change_takes_two_forms_and_is_accepted_as_minor(
    permit, applicant, director, as_user
):
    holder = as_user(applicant)
    assert "Propose a modification" in text(holder.get(permit.get_absolute_url()))
    tasks = holder.get(post_act(holder, permit, "modification-begin", WHY).url)
    assert "As approved" in text(tasks)
    assert "To do" not in text(tasks)
    modification = permit.modifications.get()
    assert "draft modification" not in text(as_user(director).get(permit.get_absolute_url()))
    post_act(holder, modification, "modification-submit", {"truthful": "on"})
    post_act(as_user(director), modification, "modification-minor")
    letter = modification.notices.last()
    assert letter.title == "Modification accepted as minor"
    assert "Move the &lt;b&gt;outlet&lt;/b&gt;." in letter.html
    assert "SWMOD-2027-0001 Accepted as minor" in text(holder.get(permit.get_absolute_url()))


def test_a_double_click_begins_one_draft(permit, applicant, as_user):
    holder, url = as_user(applicant), reverse("modification-begin", args=[permit.uuid])
    typed = carried(holder.get(url)) | WHY
    holder.post(url, typed)
    holder.post(url, typed)
    holder.post(reverse("delete_draft", args=[permit.modifications.get().uuid]))
    assert not permit.modifications.exists()
    assert permit.approval.documents.count() == 1


def test_staff_see_only_what_differs_from_the_approved_plan(permit, applicant, reviewer, as_user):
    def revise(copy):
        old = copy.attachments.get()
        drafting.attach(copy, builders.upload(applicant, "rev.pdf"), old.items, replacing=old)

    area = changes.to_answers(impervious_sf=Decimal("152460"), site_sf=Decimal("217800.0"))
    cost = changes.to_pond(construction_cents=6_000_000)
    modification = changes.proposed(permit, applicant, cost, area, revise)
    assert [(d.what, d.before, d.after) for d in comparing.of(modification.submittal)] == [
        ("Pond A, cost to build", "$50,000.00", "$60,000.00"),
        ("Impervious surface", "3 acres", "3.5 acres"),
        ("Document", "plan.pdf", "rev.pdf (version 2)"),
    ]
    shown = text(as_user(reviewer).get(modification.get_absolute_url()))
    assert "3 acres3.5 acres" in shown
    assert "certification is still the one of March 1, 2027" in shown


def test_a_change_that_fails_a_standard_says_so_beside_its_figures(
    on, applicant, clerk, director, as_user
):
    application = examples.under_review(applicant, clerk)
    deciding.approve(application, director)
    weaker = changes.to_answers(plan=examples.SOUND | {"tss": {"reduction_pct": 70}})
    modification = changes.proposed(application.standing_permit, applicant, weaker)
    shown = text(as_user(director).get(modification.get_absolute_url()))
    assert "Suspended solids, reduction (%)8270Finding: Total suspended solidsMetNot met" in shown


def test_a_letter_counts_a_long_list_of_figures_and_does_not_print_it(permit, applicant):
    modification = changes.proposed(permit, applicant, changes.to_answers(plan=examples.SOUND))
    letter = modification.notices.get().html
    assert f"{len(comparing.of(modification.submittal))} figures change" in letter
    assert letter.count("<li>") == 1


def test_every_answer_in_a_snapshot_has_words(proposed):
    worded = {name for labels in comparing.ANSWERS.values() for name in labels}
    assert worded | {"plan"} == set(snapshots.answers(proposed.basis))
    assert set(comparing.DESIGN) == set(proposed.submittal.practices.get().design())
    own = {"id", "application", "number", "received_on", "cause", "on_paper", "found_absent"}
    own |= {"change", "change_reason", "parcel_numbers", "plan"}
    assert {field.name for field in proposed.submittal._meta.fields} - own == worded


def test_a_refused_change_is_proposed_again_without_retyping(
    in_review, permit, applicant, director, as_user
):
    deciding.disapprove(in_review, director, reasons=permit.law.grounds[:1])
    with pytest.raises(Refused):
        drafting.resubmit(in_review, applicant)
    holder = as_user(applicant)
    url = holder.get(in_review.get_absolute_url()).context["again_url"]
    form = holder.get(url)
    assert "Move the outlet." in text(form)
    holder.post(url, carried(form) | WHY)
    copy = permit.modifications.last().submittals.get()
    assert [d.after for d in comparing.of(copy)] == ["A whole acre"]


def test_the_directors_judgment_of_an_unchanged_finding_carries_over(
    under_review, applicant, director
):
    standard = judging.failing(under_review.submittal)[0].finding.standard
    plans.judge(under_review, director, standard=standard, status=Status.MET, reason="Sheet C4.")
    deciding.approve(under_review, director)
    modification = changes.proposed(under_review.standing_permit, applicant)
    assert standard not in [e.finding.standard for e in judging.failing(modification.submittal)]


def test_acts_that_make_no_sense_for_it_are_refused(in_review, director, applicant, as_user):
    for slug in ("exempt", "fee-in-lieu", "designate", "approve"):
        assert as_user(director).get(reverse(slug, args=[in_review.uuid])).status_code == 403
    with pytest.raises(Refused):
        deciding.exempt(in_review, director, section="§ 266-4B", explanation="No.")
    with pytest.raises(Refused):
        review.designate(in_review, director, explanation="No.")
    with pytest.raises(Refused):
        filing.file_application(changes.draft(in_review.modifies, applicant), applicant)


def test_every_page_letter_and_email_calls_it_a_modification(
    permit, on, applicant, director, as_user
):
    said, seen, earlier = [], set(), Email.objects.count()

    def read(case):
        for user in (applicant, director):
            client = as_user(user)
            page = client.get(case.get_absolute_url(), follow=True)
            if page.status_code == 404:
                continue
            said.append(text(page))
            links = re.findall(rf'href="(/cases/{case.uuid}/[\w/-]+/)"', page.content.decode())
            for link in links:
                name = resolve(link).url_name
                if name not in ("document", "letter") and (user, name) not in seen:
                    seen.add((user, name))
                    said.append(text(client.get(link, follow=True)))

    read(changes.draft(permit, applicant))
    ended = [changes.proposed(permit, applicant, changes.add_pond_b) for _ in range(5)]
    read(ended[0])
    triage.accept_as_minor(ended[0], director)
    for modification in ended[1:]:
        triage.require_review(modification, director)
    builders.request_information(ended[1], director)
    read(ended[1])
    builders.answer(ended[1], applicant)
    deciding.approve(ended[1], director)
    filing.grant_extension(ended[2], applicant, until=date(2027, 5, 3))
    review.find_absent(ended[2], director, items=["drawings"], explanation="Blank.")
    filing.withdraw(ended[2], applicant)
    deciding.disapprove(ended[3], director, reasons=permit.law.grounds[:1])
    on("2027-04-09")
    sweep()
    on("2027-04-13")
    settle_all()
    for modification in ended:
        read(modification)
    evidence = changes.correction(director, date(2027, 3, 2))
    corrections.correct_withdrawal(ended[4], director, **evidence)
    said += [strip_tags(n.html) for modification in ended for n in modification.notices.all()]
    said += [f"{email.subject} {email.body}" for email in Email.objects.order_by("pk")[earlier:]]
    found = {s[max(m.start() - 50, 0) : m.end() + 20] for s in said for m in FOREIGN.finditer(s)}
    assert len(said) > 80
    assert not found, "\n".join(found)
