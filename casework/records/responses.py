"""A packet or a whole record, or else the page that says that it is being made."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers

from casework.documents.responses import private_file
from casework.records import jobs
from casework.records.models import Binding
from casework.records.volumes import Volume
from casework.refusals import Refused

State = Binding.State
ASK_AGAIN_SECONDS = 3


@dataclass(frozen=True)
class Back:
    label: str
    url: str


def bound_file(
    request: HttpRequest, volume: Volume, name: str, back: Back, *, download: bool, copy: str = ""
) -> HttpResponseBase:
    """Check access first. Where readers of one address get different pages, name each `copy`."""
    subject = f"{request.path} {copy}".strip()
    try:
        job = jobs.ask(subject, volume)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(back.url)
    if job.state == State.FAILED and "again" in request.GET:
        jobs.forget(job)
        return redirect(request.path)
    # A download leaves the waiting page on the screen, so that page must first say that it is done.
    if job.state == State.DONE and not (download and "waiting" in request.GET):
        try:
            return private_file(job.file.open("rb"), name, "application/pdf", download=download)
        except FileNotFoundError:
            jobs.forget(job)
            job = jobs.ask(subject, volume)
    context = {"job": job, "volume": volume, "back": back, "seconds": ASK_AGAIN_SECONDS}
    status = {State.DONE.value: 200, State.FAILED.value: 503}.get(job.state, 202)
    response = render(request, "records/binding.html", context, status=status)
    if status == 202:
        response["Retry-After"] = ASK_AGAIN_SECONDS
    add_never_cache_headers(response)
    return response
