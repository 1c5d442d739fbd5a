from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from casework.people.access import SignedInRequest, public, staff
from casework.people.models import new_token
from stormwater_portal.subscriptions import digest
from stormwater_portal.subscriptions.models import Digest, Feed


@staff()
@never_cache
def subscriptions(request: SignedInRequest) -> HttpResponse:
    context = {
        "feed": Feed.objects.filter(user=request.user).first(),
        "digest": Digest.objects.filter(user=request.user).first(),
        "morning": digest.MORNING,
        "days_ahead": digest.LOOK_AHEAD.days,
    }
    return render(request, "subscriptions/subscriptions.html", context)


@staff()
@require_POST
def choose_digest(request: SignedInRequest) -> HttpResponse:
    if request.POST.get("digest") == "on":
        digest.start(request.user)
        messages.success(request, "Your first digest comes on the next office morning.")
    else:
        digest.stop(request.user)
        messages.success(request, "You will get each e-mail as it happens.")
    return redirect("subscriptions")


@staff()
@require_POST
def choose_feed(request: SignedInRequest) -> HttpResponse:
    own, step = Feed.objects.filter(user=request.user), request.POST.get("step")
    if step == "stop":
        own.delete()
        messages.success(request, "Your calendar is off, and its address no longer works.")
    elif step == "renew" and own.update(token=new_token()):
        messages.success(request, "The old address no longer works. Subscribe to the new one.")
    else:
        chosen = {"every_deadline": request.POST.get("deadlines") == "all"}
        Feed.objects.update_or_create(user=request.user, defaults=chosen)
        messages.success(request, "Your calendar is ready at the address below.")
    return redirect("subscriptions")


@public
@require_safe
@never_cache
def calendar_feed(request: HttpRequest, token: str) -> HttpResponse:
    from stormwater_portal.subscriptions import ical  # Its library is slow to import.

    feed = get_object_or_404(Feed.objects.select_related("user"), token=token)
    if not feed.user.works_for_town:
        raise Http404
    return HttpResponse(
        ical.write(feed), "text/calendar; charset=utf-8", headers={"X-Robots-Tag": "noindex"}
    )
