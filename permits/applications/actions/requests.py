"""Requests for information (§ 266-9C(4)), from the first drafted comment to the last one closed."""

from collections.abc import Sequence
from datetime import date

from django.db.models import QuerySet
from django_fsm import can_proceed

from casework.acts import Act, official_act
from casework.documents.models import Document, Upload
from casework.people.models import Role
from casework.refusals import Refused
from permits.applications import clock
from permits.applications.models import Application, Comment, InformationRequest
from standards.wording import in_a_row


def is_pending(application: Application) -> bool:
    return application.is_pending


def can_request(application: Application) -> bool:
    return can_proceed(application.request_information) and not application.signed_ruling


def draft_of(application: Application) -> InformationRequest:
    return application.requests.get_or_create(sent_on=None)[0]


def _still(comments: QuerySet[Comment], comment: Comment) -> Comment:
    if current := comments.filter(pk=comment.pk).first():
        return current
    raise Refused("Someone has already dealt with that comment.")


@official_act(by=Role.REVIEWER, when=is_pending)
def draft_comment(
    application: Application,
    act: Act,
    *,
    text: str,
    section: str = "",
    uploads: Sequence[Upload] = (),
    comment: Comment | None = None,
    drop: Sequence[Document] = (),
) -> None:
    """Write or rewrite a comment. A draft is invisible to the applicant and moves no date."""
    if comment:
        comment = _still(Comment.objects.of(application).drafted(), comment)
        comment.markups.filter(pk__in=[document.pk for document in drop]).delete()
    else:
        comment = Comment(request=draft_of(application))
    comment.text, comment.section = text, section
    comment.save()
    private = {"audience": Document.Audience.STAFF, "dated": None}
    comment.markups.add(*act.file(uploads, Document.Purpose.MARKUP, **private))


@official_act(by=Role.REVIEWER, when=is_pending)
def discard_comment(application: Application, act: Act, *, comment: Comment) -> None:
    comment = _still(Comment.objects.of(application).drafted(), comment)
    comment.markups.all().delete()
    comment.delete()


@official_act(by=Role.REVIEWER, when=is_pending)
def carry_comment(application: Application, act: Act, *, comment: Comment) -> None:
    """Put an unresolved comment into the draft of the next round."""
    comment = _still(awaiting_staff(application), comment)
    draft_of(application).comments.create(
        section=comment.section, text=comment.text, carried_from=comment
    )


@official_act(by=Role.REVIEWER, when=is_pending)
def close_comment(application: Application, act: Act, *, comment: Comment) -> None:
    comment = _still(awaiting_staff(application), comment)
    comment.closed_on = act.today
    comment.save()
    act.record("comment.closed", f"{comment} closed.")


def awaiting_staff(application: Application) -> QuerySet[Comment]:
    """Comments of past rounds that staff have yet to close or carry."""
    return Comment.objects.of(application).unsettled().exclude(request=application.open_request)


@official_act(by=Role.REVIEWER, when=can_request)
def request_information(application: Application, act: Act, *, introduction: str = "") -> None:
    """Send the drafted comments. The clock runs on until the applicant answers."""
    request = draft_of(application)
    if not request.comments.exists():
        raise Refused("Write at least one comment first.")
    if left := awaiting_staff(application):
        raise Refused(f"First close or carry {in_a_row(str(c).lower() for c in left)}.")
    _send(application, act, request, act.today)
    act.notify(
        "request",
        "Request for information",
        "Staff need more information to decide. Please answer each comment in the letter.",
        request=request,
        introduction=introduction,
        deadline=application.review_deadline,
    )


@official_act(by=Role.CLERK, when=can_request)
def record_outside_request(
    application: Application, act: Act, *, text: str, sent_on: date, uploads: Sequence[Upload]
) -> None:
    """Record a request that went out on paper, so that its answer starts a fresh period."""
    earliest = max(filter(None, [application.submittal.received_on, application.reopened_on]))
    on = act.true_date(sent_on, "sent_on", not_before=earliest)
    clock.check_not_before_lapse(application, on, "sent_on")
    request = application.requests.create(sent_on=on)
    comment = request.comments.create(text=text)
    comment.markups.set(act.file(uploads, Document.Purpose.CORRESPONDENCE, dated=on))
    _send(application, act, request, on)
    act.email_parties("Request for information", f"Staff have asked:\n\n{text}")


def _send(application: Application, act: Act, request: InformationRequest, on: date) -> None:
    application.request_information()
    request.round = application.requests.exclude(round=None).count() + 1
    request.sent_on = on
    request.save()
    comments = list(request.comments.all())
    for place, comment in enumerate(comments, start=1):
        comment.label = f"{request.round}.{place}"
        comment.save()
        comment.markups.update(dated=on, audience=Document.Audience.EVERYONE)
    act.record(
        "information.requested",
        f"Information requested, round {request.round} ({application.law.sections.information}).",
        on=on,
        comments={comment.label: comment.text for comment in comments},
    )
