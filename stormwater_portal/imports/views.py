"""The staff's pages for imports."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from casework.cases.models import Case
from casework.documents.responses import private_file
from casework.documents.stores import StoreFailed
from casework.downloads import table_file
from casework.formats import Table
from casework.forms import PlainForm, entry_key
from casework.land import forms as land_forms
from casework.land.changes import KEEPERS
from casework.land.views import RecordOwner
from casework.people.access import SignedInRequest, staff
from casework.people.models import User
from casework.refusals import Refused
from casework.town.law import current_law
from stormwater_portal.imports import jobs, progress, sales
from stormwater_portal.imports.forms import ChoicesForm, UploadForm
from stormwater_portal.imports.kinds import KINDS
from stormwater_portal.imports.kinds.base import Kind, Places
from stormwater_portal.imports.models import FoundOwner, Import

PER_PAGE = 25
# How many added rows, changed rows and new owners an import's page names.
NAMED = 50


def _kind(name: str) -> Kind:
    if name not in KINDS:
        raise Http404
    return KINDS[name]


def _guidance(kind: Kind) -> str:
    town = current_law().town
    return kind.guidance.format(body=town.body, director=town.director_title)


def _job(uuid: str) -> Import:
    return get_object_or_404(Import.objects.defer("remarks").select_related("user"), uuid=uuid)


@staff(*KEEPERS)
def imports(request: SignedInRequest) -> HttpResponse:
    past = Import.objects.defer("remarks").select_related("user")
    context = {
        "kinds": [(kind, _guidance(kind)) for kind in KINDS.values()],
        "page": Paginator(past, PER_PAGE).get_page(request.GET.get("page")),
        "waiting": FoundOwner.objects.waiting().count(),
    }
    return render(request, "imports/imports.html", context)


@staff(*KEEPERS)
def upload(request: SignedInRequest, name: str) -> HttpResponse:
    kind = _kind(name)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            return redirect(jobs.begin(kind, file, request.user, entry_key(request)))
        except StoreFailed as failed:
            form.add_error("file", str(failed))
    context = {"kind": kind, "guidance": _guidance(kind), "form": form}
    return render(request, "imports/upload.html", context)


@staff(*KEEPERS)
def template(request: SignedInRequest, name: str, ending: str) -> HttpResponseBase:
    """Headings only: a row of examples would be left in, and imported."""
    if ending not in {"csv", "xlsx"}:
        raise Http404
    headings = tuple(column.name for column in _kind(name).columns)
    return table_file(Table(headings, lambda: iter(())), f"{name}-template", ending)


@staff(*KEEPERS)
@never_cache
def import_page(request: SignedInRequest, uuid: str) -> HttpResponse:
    job = _job(uuid)
    kind = _kind(job.kind)
    if request.method == "POST":
        if request.POST.get("turn") != str(job.turn):  # A second click, or a page left open.
            return redirect(job)
        form = ChoicesForm(request.POST, job)
        if form.is_valid():
            _proceed(request, job, form)
            return redirect(job)
    else:
        form = ChoicesForm(None, job)
    if job.is_at_work:
        context = {"job": job, "kind": kind, "standing": progress.of(job)}
        return render(request, "imports/working.html", context)
    return render(
        request,
        "imports/result.html" if job.state == Import.State.DONE else "imports/preview.html",
        {
            "job": job,
            "kind": kind,
            "report": job.report,
            "form": form,
            "named": NAMED,
            "has_places": kind.places is not Places.NONE,
            "new_owners": _with_cases(job.report.get("new_owners", [])[:NAMED], request.user),
        },
    )


def _proceed(request: SignedInRequest, job: Import, form: ChoicesForm) -> None:
    """Only what was previewed is imported."""
    to_import = request.POST.get("step") == "import"
    if to_import and not form.differs():
        jobs.confirm(job, job.turn, request.user)
    elif jobs.check_again(job, job.turn, form.choices()) and to_import:
        messages.info(request, "You changed how the file is read, so look at it once more.")


def _with_cases(owners: list[dict[str, Any]], user: User) -> list[dict[str, Any]]:
    pks = {pk for owner in owners for pk in owner["cases"]}
    seen = Case.objects.for_staff(user).in_bulk(pks)
    return [o | {"cases": [seen[pk] for pk in o["cases"] if pk in seen]} for o in owners]


@staff(*KEEPERS)
@never_cache
def how_far(request: SignedInRequest, uuid: str) -> HttpResponse:
    job = _job(uuid)
    standing = progress.of(job)
    return JsonResponse({"at_work": job.is_at_work, "text": str(standing), **vars(standing)})


@staff(*KEEPERS)
def remarks(request: SignedInRequest, uuid: str) -> HttpResponseBase:
    job = get_object_or_404(Import, uuid=uuid)
    table = Table(("level", "row", "column", "cause"), lambda: map(tuple, job.remarks))
    return table_file(table, f"{job.kind}-problems", "csv")


@staff(*KEEPERS)
def kept_file(request: SignedInRequest, uuid: str) -> HttpResponseBase:
    if (kept := _job(uuid).upload) is None:
        raise Http404
    return private_file(kept.file.open("rb"), kept.name, kept.media_type, download=True)


@staff(*KEEPERS)
def found_owners(request: SignedInRequest) -> HttpResponse:
    waiting = FoundOwner.objects.waiting().select_related("parcel")
    page = Paginator(waiting, PER_PAGE).get_page(request.GET.get("page"))
    seen = Case.objects.for_staff(request.user)
    cases = sales.cases_by_parcel(seen, (found.parcel.number for found in page))
    rows = [(found, cases.get(found.parcel.number, [])) for found in page]
    return render(request, "imports/found_owners.html", {"page": page, "rows": rows})


@staff(*KEEPERS)
@require_POST
def dismiss_owner(request: SignedInRequest, pk: int) -> HttpResponse:
    if found := FoundOwner.objects.filter(pk=pk).first():
        try:
            sales.dismiss(found, request.user)
        except Refused as refusal:
            messages.warning(request, str(refusal))
        else:
            messages.success(request, f"No sale of parcel {found.parcel} is recorded.")
    return redirect("found_owners")


class RecordFoundOwner(RecordOwner):
    """The page for a sale, filled in from the parcel file."""

    def find(self, **keys: int) -> None:
        self.found = get_object_or_404(FoundOwner, **keys)
        super().find(pk=self.found.parcel_id)

    def obstacle(self) -> str:
        is_open = FoundOwner.objects.unrecorded().filter(pk=self.found.pk).exists()
        return super().obstacle() or ("" if is_open else "A new owner is already on record.")

    def make_form(self, data: Any = None) -> PlainForm:
        form = land_forms.OwnerForm if self.former else land_forms.FirstOwnerForm
        found = self.found
        return form(data, initial={"name": found.name, "address": found.address, "sold": True})

    def destination(self) -> str:
        return reverse("found_owners")
