"""What a web server or a worker checks before it starts. Each refusal is one line."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.checks.security.base import SECRET_KEY_MIN_LENGTH, check_secret_key
from django.core.exceptions import ImproperlyConfigured
from django.core.files.storage import storages
from django.core.management import CommandError
from django.db import connections

from casework.documents.stores import FolderStore, StoreFailed
from casework.town.models import Town
from stormwater_portal.demo import cast
from stormwater_portal.management import database

FEWEST_DIFFERENT_CHARACTERS = 10
# On any other status, gunicorn would start the process again for ever.
FAILED_TO_BOOT = 3


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_production() -> bool:
    """Whether the portal's address is one that other computers use."""
    address = urlsplit(settings.SITE_URL)
    return address.scheme == "https" or not is_loopback(address.hostname or "")


def require_safe_settings() -> None:
    if not is_production():
        return
    if settings.DEBUG:
        raise CommandError(
            f"STORMWATER_DEBUG must be off at {settings.SITE_URL}: its pages show private records."
        )
    if check_secret_key(None) or len(set(settings.SECRET_KEY)) < FEWEST_DIFFERENT_CHARACTERS:
        raise CommandError(
            f"SECRET_KEY is too weak for {settings.SITE_URL}. It needs {SECRET_KEY_MIN_LENGTH} "
            'random characters: python3 -c "import secrets; print(secrets.token_urlsafe(50))"'
        )


def require_no_demo() -> None:
    if not is_production():
        return
    addresses = [cast.address(account) for account in cast.ACCOUNTS]
    # Anyone can sign up with such an address, but it takes no mail, so only a demo confirms it.
    confirmed = EmailAddress.objects.filter(verified=True, user__is_active=True)
    if Town.get().is_demo:
        found = "is a demo, whose accounts anyone can use"
    elif account := confirmed.filter(email__in=addresses).first():
        found = f"has the demo account {account.email}"
    else:
        return
    raise CommandError(
        f"This database {found}, so it cannot serve {settings.SITE_URL}. "
        "Name another with STORMWATER_DATA_DIR or DATABASE_URL."
    )


@cache
def require_private_store() -> None:
    """A bucket that is only down does not keep the portal, and its deadlines, from starting."""
    store = storages.create_storage(settings.STORAGES["default"])  # Not one that forks would share.
    if isinstance(store, FolderStore):
        return
    try:
        store.try_out()  # type: ignore[attr-defined]
    except ImproperlyConfigured as wrong:
        raise CommandError(wrong) from wrong
    except StoreFailed as failed:
        warning = f"STORMWATER_S3_URL: {failed.problem} The portal starts all the same."
        print(warning, file=sys.stderr, flush=True)


def require_fit() -> None:
    require_safe_settings()
    require_private_store()
    database.require_migrated()
    require_no_demo()


@cache
def require_fit_to_serve() -> None:
    """Once for a server and its forks, so that one can be replaced while the database is down."""
    if is_production():
        require_fit()


@contextmanager
def exit_if_refused() -> Iterator[None]:
    """For a process that is not one of our commands, and that may go on to fork."""
    try:
        yield
    except CommandError as refusal:
        print(refusal, file=sys.stderr, flush=True)
        sys.exit(FAILED_TO_BOOT)
    finally:
        release_connections()


def release_connections() -> None:
    """A fork must not share this process's connections, nor a pool without its threads."""
    for connection in connections.all():
        connection.close()
        if hasattr(connection, "close_pool"):
            connection.close_pool()
