from django.conf import settings

from standards import profile


def current_law() -> profile.Profile:
    """The profile that new cases are filed under. A filed case keeps its own: see `Case.law`."""
    return profile.parse(settings.PROFILE_SOURCE)
