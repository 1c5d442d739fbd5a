"""Reads the environment's variables. A wrong one is refused by name, and an empty one is unset.

No message repeats an address, because an address may hold a password.
"""

import os
import re
import warnings
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

POSTGRESQL = "django.db.backends.postgresql"


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def whole_number(name: str, default: int, *, least: int) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and len(value) < 10 and int(value) >= least):
        raise ImproperlyConfigured(f"{name}: {value!r} must be a whole number, {least} or more.")
    return int(value)


def flag(name: str) -> bool:
    value = text(name, "false").lower()
    if value not in {"true", "yes", "on", "1", "false", "no", "off", "0"}:
        raise ImproperlyConfigured(f"{name}: {value!r} must be true or false.")
    return value in {"true", "yes", "on", "1"}


def site_url() -> str:
    url = text("STORMWATER_URL", "http://127.0.0.1:8000").rstrip("/")
    parts = _split(url)
    origin = f"{parts.scheme}://{parts.netloc}".lower()
    if parts.scheme not in {"http", "https"} or not parts.hostname or url.lower() != origin:
        raise _unlike("STORMWATER_URL", "https://stormwater.example.org, with no path")
    return origin


def tiles() -> tuple[str, list[str]]:
    """The address of a map's tiles, and what the content security policy must allow for it."""
    url = text("STORMWATER_TILE_URL")
    if not url:
        return "", []
    server = re.match(r"https?://(\{s\}\.)?[a-z0-9.-]+(:\d+)?(?=/)", url, re.IGNORECASE)
    if not server or set(re.findall(r"\{(.*?)\}", url)) - {"s", "r"} != {"x", "y", "z"}:
        raise _unlike("STORMWATER_TILE_URL", "https://tiles.example.org/{z}/{x}/{y}.png")
    return url, [server[0].replace("{s}", "*")]


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": Env.DB_SCHEMES["sqlite"], "NAME": folder / "portal.sqlite3"}
    if url := text("DATABASE_URL"):
        try:
            with warnings.catch_warnings(action="error"):
                config = Env.db_url_config(url)
        except (ValueError, Warning):
            config = {}
    known = config.get("ENGINE") in {POSTGRESQL, Env.DB_SCHEMES["sqlite"]}
    if not known or config["NAME"] in {"", ":memory:"}:
        raise _unlike("DATABASE_URL", "postgres://user:password@host:5432/name or sqlite:////path")
    return config


def file_store() -> dict[str, Any]:
    """The server and the keys are always named, so that boto never goes looking for them."""
    url = text("STORMWATER_S3_URL")
    keys = {name: text(f"STORMWATER_S3_{name.upper()}") for name in ("access_key", "secret_key")}
    if not url:
        if any(keys.values()):
            raise ImproperlyConfigured("STORMWATER_S3_URL is not set, but a key for it is.")
        return {"BACKEND": "casework.documents.stores.FolderStore"}
    parts = _split(url)
    path = re.fullmatch(r"/([a-z0-9][a-z0-9.-]{2,62})((?:/[\w-][\w.-]*)*)/?", parts.path)
    server = re.fullmatch(
        r"https?://([a-z0-9]([a-z0-9.-]*[a-z0-9])?|\[[0-9a-f:]+\])(:\d+)?",
        f"{parts.scheme}://{parts.netloc}".lower(),
    )
    if not (path and server) or parts.query or parts.fragment:
        raise _unlike("STORMWATER_S3_URL", "https://s3.example.org/bucket, with no key in it")
    for name, key in keys.items():
        if not key:
            message = f"STORMWATER_S3_{name.upper()} must be set along with STORMWATER_S3_URL."
            raise ImproperlyConfigured(message)
    region = text("STORMWATER_S3_REGION", "us-east-1")
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*(-[A-Za-z0-9]+)*", region):
        raise _unlike("STORMWATER_S3_REGION", "us-east-2")
    return {
        "BACKEND": "casework.documents.bucket.BucketStore",
        "OPTIONS": {
            "endpoint_url": server[0],
            "bucket_name": path[1],
            "location": path[2].lstrip("/"),
            "region_name": region,
            **keys,
        },
    }


def email(url: str, folder: Path) -> dict[str, Any]:
    """Django's mail settings. With no mail server, each message is a file in the data folder."""
    if not url:
        return {"EMAIL_BACKEND": Env.EMAIL_SCHEMES["filemail"], "EMAIL_FILE_PATH": folder / "mail"}
    parts = _split(url)
    is_smtp = parts.scheme.startswith("smtp")
    if parts.scheme not in Env.EMAIL_SCHEMES or (is_smtp and not parts.hostname):
        raise _unlike("EMAIL_URL", "smtp+tls://user:password@host:587")
    config = Env.email_url_config(url)
    if config.get("EMAIL_USE_TLS") and not parts.port:
        config["EMAIL_PORT"] = 587
    return config


def sender() -> str:
    address = text("STORMWATER_FROM_EMAIL", "stormwater@localhost")
    mailbox, _, domain = parseaddr(address)[1].partition("@")
    if not (mailbox and domain):
        raise _unlike("STORMWATER_FROM_EMAIL", "stormwater@example.org")
    return address


def broker_url() -> str:
    url = text("REDIS_URL")
    if url and _split(url).scheme not in {"redis", "rediss", "redis+socket"}:
        raise _unlike("REDIS_URL", "redis://host:6379/0")
    return url


def _split(url: str) -> SplitResult:
    """The parts of an address, all empty if it cannot be read."""
    try:
        parts = urlsplit(url)
        _ = parts.port  # It is checked only when it is read.
    except ValueError:
        return urlsplit("")
    return parts


def _unlike(name: str, example: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} is not understood. It should look like {example}.")
