"""People and applications for tests, made through the same functions that the pages call."""

from decimal import Decimal
from io import BytesIO

from allauth.account.models import EmailAddress
from django.contrib.auth.models import Group
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from pypdf import PdfWriter

from casework.cases.models import Party
from casework.documents import storage
from casework.ledger.actions import record_payment
from casework.ledger.models import Purpose
from casework.people.models import User
from casework.timers.sweep import keep_time
from permits.applications import checklist, drafting
from permits.applications.actions import deciding, filing, requests
from permits.applications.models import Contact

ACRE = Decimal(43_560)
PASSWORD = "a long test phrase"
CONTACT = {
    "name": "Pat Example",
    "address": "1 Sample Road\nExampleton, WI",
    "phone": "920-555-0100",
}
# Its fee is $500, and $50 for each of four acres: $700.
WAREHOUSE = {
    "title": "Example warehouse",
    "activity": "nonresidential",
    "address": "100 Sample Road",
    "parcel_numbers": ["59024000001"],
    "site_sf": 5 * ACRE,
    "disturbed_sf": 4 * ACRE,
    "impervious_sf": 3 * ACRE,
    "connected_impervious_sf": 2 * ACRE,
}


def person(name, *roles):
    user = User.objects.create_user(f"{name}@example.org", PASSWORD, name=f"{name.title()} Example")
    user.groups.set(Group.objects.filter(name__in=roles))
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    return user


def pdf_bytes(title="plan"):
    writer, content = PdfWriter(), BytesIO()
    writer.add_blank_page(612, 792)
    writer.add_metadata({"/Title": title})
    writer.write(content)
    return content.getvalue()


def pdf_file(name="plan.pdf"):
    """What a browser would post."""
    return SimpleUploadedFile(name, pdf_bytes(name), "application/pdf")


def upload(user, name="plan.pdf"):
    """What an act takes."""
    return storage.keep(pdf_file(name), user)


def draft(user, *, on_paper=False, **answers):
    """A draft with every task done. One PDF serves every item."""
    application = drafting.start(user, on_paper=on_paper, **WAREHOUSE | answers)
    with drafting.editing(application, user) as copy:
        drafting.set_contact(copy, Party.Role.APPLICANT, **CONTACT)
        complete(copy, user)
    application.refresh_from_db()
    return application


def complete(copy, user):
    missing = checklist.missing_items(copy)
    if any(item.typed for item in missing):
        for role in Contact.PLAN_ROLES:
            drafting.set_contact(copy, role, **CONTACT)
        drafting.set_answers(
            copy,
            legal_description="Lot 1, Block 2, Example Acres",
            engineer_name="Sam Sample",
            engineer_license="12345-6",
            certified_on=timezone.localdate(),
            certified=True,
        )
        copy.practices.create(
            name="Pond A",
            kind="wet_pond",
            description="Half an acre",
            drainage_sf=4 * ACRE,
            installation_schedule="Before paving",
            maintenance_plan="Mow twice a year",
            construction_cents=5_000_000,
            yearly_operation_cents=0,
            yearly_maintenance_cents=120_000,
        )
    if files := [item.key for item in missing if not item.typed]:
        drafting.attach(copy, upload(user), files)


def filed(user, *, on_paper=False, **answers):
    application = draft(user, on_paper=on_paper, **answers)
    received_on = timezone.localdate() if on_paper else None
    filing.file_application(application, user, received_on=received_on)
    return application


def pay(case, clerk, received_on=None, purpose=Purpose.PERMIT_FEE):
    return record_payment(
        case,
        clerk,
        purpose=purpose,
        amount=case.ledger.balance(purpose),
        received_on=received_on or timezone.localdate(),
    )


def under_review(user, clerk, **options):
    application = filed(user, **options)
    pay(application, clerk)
    return application


def request_information(application, reviewer, *comments):
    for comment in requests.awaiting_staff(application):
        requests.close_comment(application, reviewer, comment=comment)
    for text in comments or ["Show the emergency spillway."]:
        requests.draft_comment(application, reviewer, text=text)
    requests.request_information(application, reviewer)


def answer(application, user, received_on=None):
    with drafting.editing(application, user) as copy:
        for comment in application.open_request.comments.all():
            drafting.set_reply(copy, comment, "Done: see sheet C4.")
        if copy.on_paper:
            drafting.attach(copy, upload(user, "answer.pdf"), [])
    return filing.answer_request(application, user, received_on=received_on)


def permit(user, clerk, director, *, answers=None, **terms):
    """The permit of an application that is filed, paid and approved today."""
    application = under_review(user, clerk, **answers or {})
    deciding.approve(application, director, **terms)
    return application.standing_permit


def run_timers():
    """The sweep without its outbox, which spends half a second printing each letter."""
    assert keep_time().failed == 0
