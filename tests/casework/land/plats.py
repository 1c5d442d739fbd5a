"""Parcels, plats and sales for tests."""

from django.utils import timezone

from casework.cases.succession import Successor
from casework.land import owners, renumbering
from casework.land.shares import shares_of
from casework.parcels.models import Parcel
from tests.pages import carried

FARM = "59024000001"  # The warehouse's parcel.


def lot(serial):
    return f"59024351{serial:03d}"


def lots(first, last):
    return [lot(serial) for serial in range(first, last + 1)]


def parcel(number):
    return Parcel.objects.get(number=number)


def typed(numbers):
    return [Parcel(number=number) for number in numbers]


def renumber(user, parents, successors, outlots=(), on=None):
    return renumbering.renumber(
        user,
        parents=typed(parents),
        successors=typed(successors),
        outlots=typed(outlots),
        on=on or timezone.localdate(),
        instrument="Plat of Example Acres",
    )


def buyer(name, **details):
    return Successor(**{"name": name, "address": "9 Sample Lane\nExampleton, WI"} | details)


def sell(number, user, name, on=None, sold=False, **details):
    on = on or timezone.localdate()
    successor = buyer(name, **details)
    return owners.record_owner(parcel(number), user, successor=successor, on=on, sold=sold)


def shares(case):
    return {parcel.number: share for parcel, share in shares_of(case).items()}


def numbers(case):
    return [parcel.number for parcel in case.parcels.all()]


def preview(client, url, data):
    return client.post(url, carried(client.get(url)) | data)


def confirm(client, url, previewed):
    return client.post(url, carried(previewed) | {"step": "confirm"})


def submit(client, url, data):
    return confirm(client, url, preview(client, url, data))
