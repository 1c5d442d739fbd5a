"""The agreement that is filed with an application (§ 266-9B), and generating one to file."""

from dataclasses import dataclass, replace

from django.core.files.base import ContentFile

from casework.cases.models import Party
from casework.documents import storage
from casework.documents.models import Upload
from casework.people.models import User
from casework.refusals import Refused
from permits.agreements import opening, text
from permits.agreements.models import GeneratedFile
from permits.agreements.particulars import Facility, Gap, Particulars, Person
from permits.applications import drafting
from permits.applications.models import Attachment, Submittal

ITEM = "maintenance_agreement"
FILE_NAME = "Maintenance agreement (generated)"
# The answers that go into the text, by the names that an applicant knows them by.
ANSWERS = {
    "title": "the project's name",
    "address": "its location",
    "parcels": "the parcel numbers",
    "legal_description": "the legal description",
    "owner": "the landowner",
    "maintainer": "the maintainer",
    "facilities": "the practices",
}


def answers_of(submittal: Submittal) -> Particulars:
    return Particulars(
        title=submittal.title,
        address=submittal.address,
        parcels=tuple(sorted(submittal.parcel_numbers)),
        legal_description=submittal.legal_description,
        owner=Person.of(submittal.contact(Party.Role.OWNER)),
        maintainer=Person.of(submittal.contact(Party.Role.MAINTAINER)),
        facilities=tuple(Facility.of(practice) for practice in submittal.practices.all()),
    )


def gaps_in(submittal: Submittal) -> list[Gap]:
    """What the applicant must answer, each on a step of the task list, before generating it."""
    return [gap for gap in answers_of(submittal).gaps(submittal.law) if gap.step]


@dataclass(frozen=True)
class Filed:
    """What a submittal holds as its agreement."""

    attachments: list[Attachment]
    # What it was made from, where the portal's own text is the whole of it.
    generated: Particulars | None
    # The answers that have changed since then.
    changed: list[str]

    @property
    def uploads(self) -> list[Upload]:
        return [attachment.document.upload for attachment in self.attachments]


def filed_in(submittal: Submittal) -> Filed:
    unsealed = submittal.attachments.filter(document__sealed_on=None)
    held = [a for a in unsealed.select_related("document__upload") if ITEM in a.items]
    made = len(held) == 1 and GeneratedFile.objects.filter(upload=held[0].document.upload).first()
    if not made:
        return Filed(held, None, [])
    then, now = made.particulars, answers_of(submittal)
    changed = [words for key, words in ANSWERS.items() if getattr(then, key) != getattr(now, key)]
    return Filed(held, then, changed)


def write(submittal: Submittal, user: User, *, drafter: str, return_address: str) -> Upload:
    """Make the file. This takes a second or so, and therefore happens before any lock is held."""
    law = submittal.law
    particulars = replace(
        answers_of(submittal),
        drafter=drafter,
        return_address=return_address,
        town_signer=opening.usual_signer(submittal.application),
    )
    if gaps := particulars.gaps(law):
        raise Refused(f"Still needed: {'; '.join(gap.text for gap in gaps)}.")
    mark = "Draft filed with the application. Not approved, and not to be signed."
    words = text.compose(particulars, law, mark=mark)
    if printed := text.as_pdf(words, law, f"{text.title()}, {submittal.title}"):
        file = ContentFile(printed, f"{FILE_NAME}.pdf")
    else:
        file = ContentFile(text.as_plain_text(words).encode(), f"{FILE_NAME}.txt")
    upload = storage.keep(file, user)
    GeneratedFile.objects.create(upload=upload, made_from=particulars.as_json())
    return upload


def attach(copy: Submittal, upload: Upload) -> None:
    """Make a generated file the copy's one agreement, as the next version of any earlier one."""
    earlier = copy.attachments.filter(document__upload__generated_agreement__isnull=False).first()
    for other in filed_in(copy).attachments:
        if other != earlier:  # It may hold other items too, so it stays attached.
            drafting.set_items(copy, other, [key for key in other.items if key != ITEM])
    drafting.attach(copy, upload, [ITEM], replacing=earlier)
