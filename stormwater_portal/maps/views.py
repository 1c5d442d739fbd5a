"""Each map, with the list that is its equal."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render

from casework.downloads import download
from casework.forms import PlainForm
from casework.people.access import SignedInRequest, public, staff
from stormwater_portal.maps import public_layers, staff_layers
from stormwater_portal.maps.marks import Kind, Layer, Level, Listing, Mark

PER_PAGE = 50
# More than this would slow a browser. The list and its downloads have no limit.
MOST_DRAWN = 3_000
PRESSING = "pressing"


class FilterForm(PlainForm):
    q = forms.CharField(
        label="Number, project, address or parcel",
        max_length=200,
        required=False,
        widget=forms.SearchInput,
    )
    level = forms.ChoiceField(label="Status", required=False)
    layer = forms.MultipleChoiceField(
        label="Show only", required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: Any, kinds: Sequence[Kind], labels: dict[Level, str]) -> None:
        super().__init__(data)
        self.kinds, self.labels = kinds, labels
        fields: dict[str, Any] = self.fields
        fields["layer"].choices = [(kind.key, kind.key.capitalize()) for kind in kinds]
        fields["level"].choices = self.level_choices()

    def level_choices(self) -> list[tuple[str, str]]:
        return [("", "Any"), *self.labels.items()]

    def label_of(self, mark: Mark) -> str:
        """What stands beside its symbol. For the public, a level says no more than the status."""
        return mark.status

    def chosen_kinds(self) -> list[Kind]:
        keys = self.cleaned_data["layer"]
        return [kind for kind in self.kinds if kind.key in keys or not keys]

    def chosen_levels(self) -> list[str]:
        level = self.cleaned_data["level"]
        if level == PRESSING:
            return [Level.URGENT, Level.ATTENTION]
        return [level] if level else Level.values


class StaffFilterForm(FilterForm):
    closed = forms.BooleanField(label="Include closed records", required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data, staff_layers.KINDS, {level: level.label for level in Level})
        self.fields["q"].label = "Number, project, address, party or parcel"
        self.fields["level"].label = "Attention"

    def level_choices(self) -> list[tuple[str, str]]:
        anything, *each = super().level_choices()
        return [anything, (PRESSING, "Urgent or needs attention"), *each]

    def label_of(self, mark: Mark) -> str:
        return self.labels[mark.level]


@staff()
def staff_map(request: SignedInRequest) -> HttpResponseBase:
    form, layers = StaffFilterForm(request.GET), []
    if form.is_valid():
        asked = form.cleaned_data
        with_closed = asked["closed"] or asked["level"] == Level.CLOSED
        seen = staff_layers.StaffLayers(request.user, words=asked["q"], with_closed=with_closed)
        layers = seen.of(form.chosen_kinds())
    return _respond(request, "maps/staff.html", form, layers)


@public
def public_map(request: HttpRequest) -> HttpResponseBase:
    form, layers = FilterForm(request.GET, public_layers.KINDS, public_layers.LABELS), []
    if form.is_valid():
        layers = public_layers.layers(form.chosen_kinds(), form.cleaned_data["q"])
    return _respond(request, "maps/public.html", form, layers)


def _respond(
    request: HttpRequest, template: str, form: FilterForm, layers: list[Layer]
) -> HttpResponseBase:
    listing = Listing(layers, form.chosen_levels() if form.is_valid() else ())
    if "format" in request.GET and form.is_valid():
        return download(request, listing.table(form.labels), "map")
    page = Paginator(listing, PER_PAGE).get_page(request.GET.get("page"))  # type: ignore[arg-type,var-annotated]
    first = listing[:MOST_DRAWN]
    drawn = [mark.for_script() | {"label": form.label_of(mark)} for mark in first if mark.has_point]
    context = {
        "form": form,
        "page": page,
        "rows": [(mark, form.label_of(mark)) for mark in page],
        "drawing": {"marks": drawn, "labels": form.labels, "sought": request.GET.get("q", "")},
        "unplaced": len(first) - len(drawn),
        "cut_at": MOST_DRAWN if len(listing) > MOST_DRAWN else None,
    }
    return render(request, template, context)
