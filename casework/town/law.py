from django.conf import settings

from standards import profile


def current_law() -> profile.Profile:
    """The profile that new cases are filed under. A filed case keeps its own: see `Case.law`."""
    return profile.parse(settings.PROFILE_SOURCE)


def law_as_kept(source: str) -> profile.Profile:
    """A case's own profile. It may be older than a whole table, which today's then supplies."""
    return profile.parse(source, settings.PROFILE_SOURCE)
