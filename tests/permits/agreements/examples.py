"""Agreements at each stage, made through the same functions that the pages call."""

from dataclasses import replace

from django.utils import timezone

from permits.agreements import filed, opening
from permits.agreements.actions import drafts, recording
from permits.applications import drafting
from permits.applications.actions import filing
from tests import builders

# § 266-11B(1) to (8), in order.
EIGHT = [
    "facilities",
    "schedule",
    "responsible_party",
    "duty",
    "access",
    "records",
    "corrections",
    "town_work",
]
RETURN_TO = "Pat Example\n1 Sample Road\nExampleton, WI"


def generate(application, user):
    copy = drafting.open_copy(application, user)
    upload = filed.write(copy, user, drafter="Dana Drafter", return_address=RETURN_TO)
    with drafting.editing(application, user) as copy:
        filed.attach(copy, upload)


def file_and_pay(application, user, clerk, **options):
    filing.file_application(application, user, **options)
    builders.pay(application, clerk)


def revise(agreement, user, **changes):
    drafts.revise(agreement, user, particulars=replace(agreement.particulars, **changes))


def check(agreement, user, present=EIGHT):
    document = agreement.own_documents.first()
    return drafts.check_document(agreement, user, document=document, present=present)


def use_generated_text(agreement, user):
    revise(agreement, user, drafter="Dana Drafter", return_address=RETURN_TO)
    drafts.submit(agreement, user)


def record(agreement, clerk, number="2100001"):
    today = timezone.localdate()
    return recording.enter_recording(
        agreement,
        clerk,
        signed_on=today,
        document_number=number,
        recorded_on=today,
        uploads=[builders.upload(clerk, "recorded.pdf")],
    )


def recorded(permit, director):
    """The permit's own agreement, checked off and recorded today."""
    agreement = opening.standing_for(permit)
    check(agreement, director)
    record(agreement, director)
    return agreement
