"""What the maps and the parcel picker ask of the server."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.gzip import gzip_page

from casework.land import lookup, outlines
from casework.people.access import SignedInRequest, public, signed_in
from casework.town.law import current_law


@public
@gzip_page
def parcel_outlines(request: HttpRequest) -> HttpResponse:
    try:
        box = outlines.Box.read(request.GET.get("bbox", ""))
    except ValueError as error:
        return JsonResponse({"error": str(error)}, status=400)
    return JsonResponse(outlines.within(box), content_type="application/geo+json")


@signed_in
def parcel_lookup(request: SignedInRequest) -> HttpResponse:
    """A part of the picker: the suggestions for `q`, or the list of the numbers in `chosen`."""
    as_staff = request.user.works_for_town
    if "chosen" in request.GET:
        chosen = lookup.choices(request.GET["chosen"], current_law(), as_staff=as_staff)
        return render(request, "places/chosen.html", {"chosen": chosen})
    found = lookup.suggest(request.GET.get("q", ""), as_staff=as_staff)
    return render(request, "places/suggestions.html", {"suggestions": found})
