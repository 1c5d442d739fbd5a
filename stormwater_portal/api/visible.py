"""The records that the API shows a person, which are those that the pages show them."""

from django.db.models import F, OuterRef, Prefetch, Q, QuerySet, Subquery
from ninja.errors import HttpError

from casework.cases.models import Case, CaseLink, Party
from casework.deadlines.models import Deadline
from casework.parcels.models import Parcel
from casework.people.models import User
from idde.outfalls.models import Outfall
from permits.maintenance.models import Practice


def deadlines(user: User) -> QuerySet[Deadline]:
    as_party = Q(case__in=Case.objects.filed().of_party(user), staff_only=False)
    shown = Deadline.objects.filter(Q(case__in=Case.objects.for_staff(user)) | as_party)
    return shown.annotate(case_number=F("case__number"))


def links(user: User, case: Case) -> list[dict[str, str | None]]:
    seen = Case.objects.visible_to(user)
    forward = case.links_in.filter(source__in=seen).select_related("source")
    backward = case.links_out.filter(target__in=seen).select_related("target")
    linked = [(link.get_relation_display(), link.source) for link in forward]
    linked += [(CaseLink.BACKWARD[link.relation], link.target) for link in backward]
    return [{"relation": label, "number": c.number, "kind": c.kind} for label, c in linked]


def practices(user: User) -> QuerySet[Practice]:
    party = Party.objects.current().leading().filter(case=OuterRef("pk")).values("name")
    return (
        Practice.objects.visible_to(user)
        .with_dates()
        .annotate(responsible_party=Subquery(party[:1]))
        .prefetch_related(Prefetch("parcels", Parcel.objects.only("number")))
    )


def outfalls(user: User) -> QuerySet[Outfall]:
    if not user.works_for_town:
        raise HttpError(403, "Only staff can read the outfalls.")
    return Outfall.objects.with_screenings()
