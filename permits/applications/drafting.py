"""Filling in a working copy. None of this is an official act, and none of it leaves history."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.db import models, transaction
from django.utils import timezone

from casework.acts import acting_on, first_use, not_open
from casework.cases.models import CaseLink, Party
from casework.documents.models import Document, Upload
from casework.forms import REPEAT_WINDOW
from casework.people.models import Role, User
from casework.refusals import Refused
from permits.applications.models import Application, Attachment, Comment, Submittal
from permits.applications.models.application import State

EDITABLE = [State.DRAFT, State.INCOMPLETE, State.INFORMATION_REQUESTED]
RESUBMITTABLE = [State.DISAPPROVED, State.WITHDRAWN, State.OVERTURNED]
EDITORS = frozenset({Role.APPLICANT, Role.CLERK})
# What the Town has set for a site, which follows it to a later case.
SET_BY_TOWN = ("designated", "plan_terms", "waived_items", "prescribed_items")


@transaction.atomic
def start(
    user: User, *, on_paper: bool = False, key: UUID | None = None, **answers: Any
) -> Application:
    """Open a draft. The form's key is its address, so a repeated post finds the same one."""
    if on_paper and Role.CLERK not in user.powers():
        raise PermissionDenied
    if not first_use(key):
        return Application.objects.get(uuid=key)
    application = _new_draft(key or uuid4(), answers["title"], on_paper=on_paper)
    details = {} if on_paper else {"name": user.name, "email": user.email}
    role = Party.Role.APPLICANT
    application.parties.create(role=role, user=None if on_paper else user, **details)
    copy = application.submittals.create(on_paper=on_paper, **answers)
    copy.contacts.create(role=role, **details)
    return application


def just_started(user: User, *, on_paper: bool, **answers: Any) -> Application | None:
    """The draft opened moments ago with these very answers. The clerks share theirs."""
    drafts = Application.objects.all() if on_paper else Application.objects.of_party(user)
    return (
        drafts.filter(kind="application", state=State.DRAFT, on_paper=on_paper)
        .filter(created_at__gt=timezone.now() - REPEAT_WINDOW)
        .filter(**{f"submittals__{name}": answer for name, answer in answers.items()})
        .last()
    )


def _new_draft(uuid: UUID, title: str, *, on_paper: bool) -> Application:
    return Application.objects.create(
        uuid=uuid, kind="application", state=State.DRAFT, title=title, on_paper=on_paper
    )


def enters_from_paper(application: Application, user: User) -> bool:
    roles = application.roles_of(user)
    if not roles & EDITORS:
        raise PermissionDenied
    return Role.APPLICANT not in roles


def working_copy(application: Application, user: User) -> Submittal:
    """The parties share one copy and the clerks another. The caller holds the lock."""
    on_paper = enters_from_paper(application, user)
    if application.state not in EDITABLE:
        raise Refused(not_open(application))
    existing = application.submittals.filter(number=None, on_paper=on_paper).first()
    return existing or copy_of(application.submittal, application, on_paper=on_paper)


def open_copy(application: Application, user: User) -> Submittal:
    with transaction.atomic():
        return working_copy(application.locked(), user)


@contextmanager
def editing(application: Application, user: User) -> Iterator[Submittal]:
    """The working copy, locked, so that an edit can never land on what has just been sent."""
    with acting_on(application, user) as act:
        assert isinstance(act.case, Application)
        copy = working_copy(act.case, user)
        yield copy
        copy.save()
        if act.case.is_draft:
            act.case.title, act.case.address = copy.title, copy.address


def copy_of(
    source: Submittal, application: Application, *, on_paper: bool, number: int | None = None
) -> Submittal:
    """With no number it is a working copy. An act that receives it at once numbers it at once."""
    blank = {"number": number, "received_on": None, "cause": "", "on_paper": on_paper}
    copy = _clone(source, application=application, **blank)
    for row in (*source.contacts.all(), *source.practices.all()):
        _clone(row, submittal=copy)
    for attachment in source.attachments.filter(document__sealed_on=None):
        items = [key for key in attachment.items if key not in source.found_absent]
        copy.attachments.create(document=attachment.document, items=items)
    if application.is_modification:
        name_the_holder(copy)
    return copy


def name_the_holder(copy: Submittal) -> None:
    """A modification comes from whoever holds the permit now."""
    set_contact(copy, Party.Role.APPLICANT, **copy.application.addressee.details())


def _clone(row: models.Model, **changes: Any) -> Any:
    fields = (field for field in row._meta.concrete_fields if not field.primary_key)
    values = {field.name: getattr(row, field.name) for field in fields}
    return row._meta.default_manager.create(**values | changes)  # type: ignore[union-attr]


def supplied(copy: Submittal, keys: Iterable[str]) -> None:
    """An item that staff found absent counts again once it has been entered anew."""
    copy.found_absent = sorted(set(copy.found_absent) - set(keys))


def set_answers(copy: Submittal, **answers: Any) -> None:
    for name, answer in answers.items():
        setattr(copy, name, answer)


def set_contact(copy: Submittal, role: str, **details: str) -> None:
    copy.contacts.update_or_create(role=role, defaults=details)


def set_reply(copy: Submittal, comment: Comment, text: str) -> None:
    copy.replies.update_or_create(comment=comment, defaults={"text": text})


def attach(
    copy: Submittal, upload: Upload, items: Sequence[str], *, replacing: Attachment | None = None
) -> Attachment:
    """Add a file, or a new version of one. A version that reached the Town is always kept."""
    lineage: dict[str, object] = {}
    if replacing:
        old = replacing.document
        lineage = (
            old.next_version() if old.dated else {"series": old.series, "version": old.version}
        )
        detach(replacing)
    document = copy.application.documents.create(
        upload=upload, purpose=Document.Purpose.SUBMITTAL, audience=_private_to(copy), **lineage
    )
    supplied(copy, items)
    return copy.attachments.create(document=document, items=list(items))


def _private_to(copy: Submittal) -> Document.Audience:
    return Document.Audience.STAFF if copy.on_paper else Document.Audience.PARTIES


def set_items(copy: Submittal, attachment: Attachment, items: Sequence[str]) -> None:
    supplied(copy, items)
    copy.attachments.filter(pk=attachment.pk).update(items=list(items))


def detach(attachment: Attachment) -> None:
    document = attachment.document
    attachment.delete()
    if document.dated is None:
        document.delete()


def discard(copy: Submittal) -> None:
    for attachment in copy.attachments.filter(document__dated=None):
        detach(attachment)
    copy.delete()


def catch_up(copy: Submittal, received: Submittal) -> None:
    """Another copy was received first. A party's unsent work is kept, beside the new documents."""
    unsent = copy.attachments.filter(document__dated=None)
    if copy.on_paper or not (unsent or copy.replies.exclude(text="")):
        discard(copy)
        return
    copy.attachments.exclude(document__dated=None).delete()
    for attachment in received.attachments.exclude(
        document__series__in=unsent.values("document__series")
    ):
        copy.attachments.create(document=attachment.document, items=attachment.items)
    copy.found_absent = received.found_absent
    copy.save()


@transaction.atomic
def delete_draft(application: Application, user: User) -> None:
    application = application.locked()
    enters_from_paper(application, user)
    if not application.is_draft:
        raise Refused(f"This {application.kind} has been filed, and so cannot be deleted.")
    application.delete()


def resubmission_of(application: Application) -> Application | None:
    return Application.objects.filter(
        links_out__target=application, links_out__relation=CaseLink.Relation.RESUBMISSION
    ).first()


@transaction.atomic
def resubmit(application: Application, user: User) -> Application:
    """A new draft holding all of the old application, with any edits that were never sent."""
    application = application.locked()
    on_paper = enters_from_paper(application, user)
    if application.state not in RESUBMITTABLE or application.is_modification:
        raise Refused(not_open(application))
    if existing := resubmission_of(application):
        if not existing.roles_of(user):
            raise Refused("Someone else has already begun to resubmit this application.")
        return existing

    unsent = application.submittals.filter(number=None, on_paper=on_paper).first()
    source = unsent or application.submittal
    draft = _new_draft(uuid4(), source.title, on_paper=on_paper)
    draft.address = source.address
    for name in SET_BY_TOWN:
        setattr(draft, name, getattr(application, name))
    draft.save()
    draft.links_out.create(relation=CaseLink.Relation.RESUBMISSION, target=application)
    for party in application.parties.current():
        account = None if on_paper else party.user
        if account or party.role == Party.Role.APPLICANT:
            draft.parties.create(role=party.role, user=account, **party.details())

    copy = copy_of(source, draft, on_paper=on_paper)
    for attachment in copy.attachments.all():
        attachment.document = draft.documents.create(
            upload=attachment.document.upload,
            purpose=Document.Purpose.SUBMITTAL,
            audience=_private_to(copy),
        )
        attachment.save()
    return draft
