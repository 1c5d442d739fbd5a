"""Packets and whole records, with the test in the worker's place."""

from casework.records import jobs
from casework.records.models import Binding


def work():
    for job in Binding.objects.all():
        jobs.work(job.pk)


def bound(client, url):
    """The PDF, which is never made while the first request waits."""
    assert client.get(url).status_code == 202
    work()
    response = client.get(url)
    assert response["Content-Type"] == "application/pdf"
    return response.getvalue()
