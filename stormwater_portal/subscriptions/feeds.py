from casework.people.models import User
from stormwater_portal.subscriptions.models import Feed


def stop(owner: User, by: User | None) -> None:
    """Someone who is still on the staff can make another, at a new address."""
    Feed.objects.filter(user=owner).delete()
