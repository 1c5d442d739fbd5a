"""The file store in an S3 bucket. Django imports it, and boto with it, only where it is used."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any
from uuid import uuid4

from boto3.exceptions import Boto3Error
from boto3.s3.transfer import TransferConfig
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.core.exceptions import ImproperlyConfigured
from django.core.files import File
from storages.backends.s3 import S3Storage

from casework.documents.stores import StoreFailed, failure

# What MinIO, Ceph and others answer when a disk or a quota is used up.
FULL = {
    "InsufficientStorage",
    "QuotaExceeded",
    "XMinioAdminBucketQuotaExceeded",
    "XMinioStorageFull",
}
WRONG_SETTING = {
    "NoSuchBucket": "STORMWATER_S3_URL: the server has no such bucket. Create it first.",
    "PermanentRedirect": "STORMWATER_S3_URL: the bucket is in another region than this address.",
    "AuthorizationHeaderMalformed": "STORMWATER_S3_REGION is not the bucket's region.",
    "InvalidAccessKeyId": "STORMWATER_S3_ACCESS_KEY: the server does not know this key.",
    "SignatureDoesNotMatch": "STORMWATER_S3_SECRET_KEY does not go with the access key.",
    "AccessDenied": "STORMWATER_S3_ACCESS_KEY: this key may not list, read, write and delete "
    "in the bucket.",
}


@contextmanager
def _asking() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise
    except ClientError as error:
        status = error.response.get("ResponseMetadata", {}).get("HTTPStatusCode")
        raise failure(error, full=status == 507 or _code(error) in FULL) from error
    except (Boto3Error, BotoCoreError, OSError) as error:
        raise failure(error) from error


def _code(error: BaseException | None) -> str:
    return error.response.get("Error", {}).get("Code", "") if isinstance(error, ClientError) else ""


class BucketStore(S3Storage):
    def get_default_settings(self) -> dict[str, Any]:
        return super().get_default_settings() | {
            "file_overwrite": False,
            "security_token": None,
            "session_profile": None,
            # A file is read into memory up to this size, and by default that has no limit.
            "max_memory_size": 1024 * 1024,
            # One part at a time. With threads, ten parts of 8 MB wait in memory for each file.
            "transfer_config": TransferConfig(use_threads=False),
            "client_config": Config(
                signature_version="s3v4",
                s3={"addressing_style": "path"},
                # Someone is waiting, and boto's own patience runs to five minutes.
                connect_timeout=3,
                read_timeout=15,
                retries={"mode": "standard", "total_max_attempts": 2},
                # Not every server that speaks S3 takes the newer checksums.
                request_checksum_calculation="when_required",
                response_checksum_validation="when_required",
            ),
        }

    @cached_property
    def connection(self) -> Any:
        """One for all threads, as the bucket already is. Each would cost megabytes."""
        return super().connection

    def _open(self, name: str, mode: str = "rb") -> File:
        """Fetched whole at once, so that a failure is a message and never a short download."""
        with _asking():
            return super()._open(name, mode).open()

    def _save(self, name: str, content: File) -> str:
        with _asking():
            return super()._save(name, content)

    def exists(self, name: str) -> bool:
        with _asking():
            return super().exists(name)

    def delete(self, name: str) -> None:
        with _asking():
            super().delete(name)

    def overwrite(self, name: str, content: bytes) -> None:
        with _asking():
            self.bucket.Object(self._normalize_name(name)).put(Body=content)

    def url(self, name: str, *args: Any, **kwargs: Any) -> str:
        raise ValueError("A file has no address of its own: only the portal's views serve it.")

    def try_out(self) -> None:
        """Write, read and delete a file, and see that nobody can read it without the keys.

        Raises `ImproperlyConfigured` for what will not mend itself, and otherwise `StoreFailed`.
        """
        name = f"trials/{uuid4().hex}"
        try:
            self.overwrite(name, b"The portal writes this as it starts.")
            self.open(name).close()
            is_public = self._is_public(name)
            self.delete(name)
            self.exists(name)  # Without the right to list, S3 answers this with a refusal.
        except StoreFailed as failed:
            code = _code(failed.__cause__)
            if wrong := WRONG_SETTING.get("AccessDenied" if code == "403" else code):
                raise ImproperlyConfigured(wrong) from failed
            raise
        if is_public:
            raise ImproperlyConfigured(
                "STORMWATER_S3_URL: anyone can read this bucket without a key. Make it private."
            )

    def _is_public(self, name: str) -> bool:
        with _asking():
            try:
                self.unsigned_connection.Object(self.bucket_name, self._normalize_name(name)).load()
            except ClientError:
                return False
        return True
