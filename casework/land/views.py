"""The staff's pages about parcels."""

from typing import Any, ClassVar

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views import View
from django.views.decorators.http import require_POST

from casework.acts import first_use
from casework.cases.act_view import CONTROLS
from casework.downloads import download
from casework.formats import Table
from casework.forms import PlainForm, form_key
from casework.land import forms, lookup, outlines, owners, renumbering
from casework.land.changes import KEEPERS, Report
from casework.land.charges import charges_on
from casework.land.export import PARCELS
from casework.land.models import Ownership, Renumbering
from casework.land.past import Past
from casework.parcels.models import Parcel
from casework.people.access import SignedInRequest, staff
from casework.people.models import User
from casework.refusals import Refused

PER_PAGE = 50
EVENTS_PER_PAGE = 25


def _table(parcels: QuerySet[Parcel]) -> Table:
    """Those rows of the export, so that the file can be imported again."""
    wanted, number = set(parcels.values_list("number", flat=True)), PARCELS.columns.index("number")
    return Table(PARCELS.columns, lambda: (row for row in PARCELS.rows() if row[number] in wanted))


def _may_change(user: User) -> bool:
    return bool(user.powers() & KEEPERS)


@staff()
def parcel_list(request: SignedInRequest) -> HttpResponseBase:
    form = forms.SearchForm(request.GET)
    found: QuerySet[Parcel] = Parcel.objects.none()
    if form.is_valid():
        found = lookup.matching(form.cleaned_data["q"], as_staff=True)
        if "format" in request.GET:
            return download(request, _table(found), "parcels")
    owner = Prefetch("owners", Ownership.objects.current(), "owner")
    owned = found.defer("outline").prefetch_related(owner)
    page = Paginator(owned, PER_PAGE).get_page(request.GET.get("page"))
    context = {"form": form, "page": page, "may_change": _may_change(request.user)}
    return render(request, "land/parcels.html", context)


@staff()
def parcel_page(request: SignedInRequest, pk: int) -> HttpResponse:
    parcel = get_object_or_404(Parcel, pk=pk)
    past = Past(parcel, request.user)
    cases, former, earlier = map(
        list, (past.cases(), past.passed_on(), past.under_earlier_numbers())
    )
    timeline = Paginator(past.timeline([*cases, *former, *earlier]), EVENTS_PER_PAGE)
    entries = parcel.owners.select_related("entered_by", "struck_by", "carried_by").reverse()
    changes = Renumbering.objects.filter(
        Q(pk__in=parcel.parent_in.values("pk")) | Q(pk__in=parcel.successor_in.values("pk"))
    )
    context = {
        "parcel": parcel,
        "owner": owners.owner_of(parcel),
        "past_owners": entries.standing().exclude(until=None),
        "struck": entries.exclude(struck_on=None),
        "now": parcel.successors.in_force(),
        "is_unused": renumbering.is_unused(parcel),
        "is_outlot": parcel.outlot_in.exists(),
        "changes": changes.select_related("entered_by", "struck_by").prefetch_related(
            "parents", "successors"
        ),
        "charges": charges_on(parcel),
        "cases": cases,
        "former_cases": former,
        "earlier_cases": earlier,
        "earlier": sorted(past.earlier, key=str),
        "timeline": timeline.get_page(request.GET.get("page")),
        "drawing": outlines.feature(parcel) if parcel.place or parcel.outline else None,
        "may_change": _may_change(request.user),
    }
    return render(request, "land/parcel.html", context)


@staff(*KEEPERS)
def add_parcel(request: SignedInRequest) -> HttpResponse:
    form = forms.NewParcelForm(request.POST or None)
    if form.is_valid():
        number, address = form.cleaned_data["number"], form.cleaned_data["address"]
        parcel, added = Parcel.objects.get_or_create(number=number, defaults={"address": address})
        if added:
            messages.success(request, "The parcel is on record.")
        else:
            messages.info(request, "That parcel was already on record, and has not been changed.")
        return redirect(parcel)
    context = {"form": form, "title": "Add a parcel", "button": "Add it"}
    return render(request, "land/form.html", context)


@staff(*KEEPERS)
def change_address(request: SignedInRequest, pk: int) -> HttpResponse:
    parcel = get_object_or_404(Parcel, pk=pk)
    data = request.POST if request.method == "POST" else None
    form = forms.AddressForm(data, initial={"address": parcel.address})
    if form.is_valid():
        parcel.address = form.cleaned_data["address"]
        parcel.save(update_fields=["address", "search_text"])
        messages.success(request, "The site address is saved.")
        return redirect(parcel)
    context = {"form": form, "parcel": parcel, "title": "Change the site address", "button": "Save"}
    return render(request, "land/form.html", context)


@staff(*KEEPERS)
@require_POST
def remove_parcel(request: SignedInRequest, pk: int) -> HttpResponse:
    if parcel := Parcel.objects.filter(pk=pk).first():  # A double click finds it gone.
        try:
            renumbering.remove_parcel(parcel, request.user)
        except Refused as refusal:
            messages.warning(request, str(refusal))
            return redirect(parcel)
        messages.success(request, f"Parcel {parcel} is off the record.")
    return redirect("parcels")


@staff(*KEEPERS)
class ChangeView(View):
    """A form, a preview and a change to land.

    The change is always made, and is rolled back unless it came out just as it was previewed.
    """

    title: ClassVar[str]
    button: ClassVar[str]
    done: ClassVar[str]
    guidance: ClassVar[str]
    user: User
    parcel: Parcel | None = None

    def dispatch(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.user = request.user
        self.find(**kwargs)
        return super().dispatch(request)

    def find(self, **keys: int) -> None:
        """Load what the address names."""

    def make_form(self, data: Any = None) -> PlainForm:
        raise NotImplementedError

    def change(self, form: Any) -> Report:
        raise NotImplementedError

    def obstacle(self) -> str:
        return ""

    def destination(self) -> str:
        return self.parcel.get_absolute_url() if self.parcel else reverse("parcels")

    def get(self, request: HttpRequest) -> HttpResponse:
        if obstacle := self.obstacle():
            messages.warning(request, f"That cannot be done now. {obstacle}")
            return redirect(self.destination())
        return self.render("land/form.html", form=self.make_form())

    def post(self, request: HttpRequest) -> HttpResponse:
        form, step = self.make_form(request.POST), request.POST.get("step")
        try:
            with transaction.atomic():
                if not first_use(form_key(request)):
                    messages.info(request, "That was already done, and has not been repeated.")
                    return redirect(self.destination())
                report = self.change(form) if step != "edit" and form.is_valid() else None
                if report and step == "confirm" and request.POST.get("seen") == report.digest:
                    messages.success(request, self.done)
                    for warning in report.warnings:
                        messages.warning(request, warning)
                    return redirect(self.destination())
                transaction.set_rollback(True)
        except Refused as refusal:
            form.refuse(refusal)
            report = None
        if report is None:
            return self.render("land/form.html", form=form)
        typed = [(name, value) for name, value in request.POST.items() if name not in CONTROLS]
        changed = step == "confirm"
        return self.render("land/preview.html", outcome=report, changed=changed, typed=typed)

    def render(self, template: str, **context: Any) -> HttpResponse:
        shared = {
            "view": self,
            "parcel": self.parcel,
            "title": self.title,
            "button": "Preview",
            "key": form_key(self.request),
        }
        return render(self.request, template, shared | context)


class RecordOwner(ChangeView):
    title, button, done = "Record a new owner", "Record the owner", "The owner is on record."
    guidance = "land/guidance/owner.html"
    parcel: Parcel

    def find(self, **keys: int) -> None:
        self.parcel = get_object_or_404(Parcel, **keys)
        self.former = owners.owner_of(self.parcel)

    def obstacle(self) -> str:
        return "This number is retired." if self.parcel.retired_on else ""

    def make_form(self, data: Any = None) -> PlainForm:
        return forms.OwnerForm(data) if self.former else forms.FirstOwnerForm(data)

    def change(self, form: forms.OwnerForm) -> Report:
        return owners.record_owner(self.parcel, self.user, **form.gather())


class OwnerView(ChangeView):
    def find(self, **keys: int) -> None:
        self.owner = get_object_or_404(Ownership, **keys)
        self.parcel = self.owner.parcel

    def obstacle(self) -> str:
        return "That entry has been corrected or struck." if self.owner.struck_on else ""


class CorrectOwner(OwnerView):
    title, button, done = "Correct an owner's details", "Correct it", "The entry is corrected."
    guidance = "land/guidance/correct_owner.html"

    def make_form(self, data: Any = None) -> PlainForm:
        owner = self.owner
        entered = {"on": owner.since, "deed": owner.deed, "takes_email": owner.takes_email}
        return forms.CorrectionForm(data, initial=owner.details() | entered)

    def change(self, form: forms.CorrectionForm) -> Report:
        return owners.correct_owner(self.owner, self.user, **form.gather())


class StrikeOwner(OwnerView):
    title, button, done = "Strike an owner entered in error", "Strike it", "The entry is struck."
    guidance = "land/guidance/strike_owner.html"

    def make_form(self, data: Any = None) -> PlainForm:
        return forms.ReasonForm(data)

    def change(self, form: PlainForm) -> Report:
        return owners.strike_owner(self.owner, self.user, **form.cleaned_data)


class Renumber(ChangeView):
    title, button, done = "Record a split or merge", "Record it", "The change is on record."
    guidance = "land/guidance/renumber.html"

    def make_form(self, data: Any = None) -> PlainForm:
        return forms.RenumberingForm(data, initial={"parents": self.request.GET.get("parcel")})

    def change(self, form: PlainForm) -> Report:
        self.parcel = form.cleaned_data["parents"][0]
        return renumbering.renumber(self.user, **form.cleaned_data)


class UndoRenumbering(ChangeView):
    title, button, done = "Undo a split or merge", "Undo it", "It is undone."
    guidance = "land/guidance/undo.html"

    def find(self, **keys: int) -> None:
        self.renumbering = get_object_or_404(Renumbering, **keys)
        self.parcel = self.renumbering.parents.first()

    def obstacle(self) -> str:
        return renumbering.in_the_way(self.renumbering)

    def make_form(self, data: Any = None) -> PlainForm:
        return forms.ReasonForm(data)

    def change(self, form: PlainForm) -> Report:
        return renumbering.undo(self.renumbering, self.user, **form.cleaned_data)
