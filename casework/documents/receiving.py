"""Takes a form's files onto the disk. If the disk is full, the rest of the form still arrives."""

from contextlib import suppress
from io import RawIOBase
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import TemporaryFileUploadHandler

from casework.documents.stores import StoreFailed, failure


class _Lost(RawIOBase):
    """In place of a file that there was no room for. Whoever reads it is told why."""

    def __init__(self, why: StoreFailed) -> None:
        self.why = why

    def read(self, size: int = -1) -> bytes:
        raise self.why

    def seek(self, offset: int, whence: int = 0) -> int:
        raise self.why


class ToDisk(TemporaryFileUploadHandler):
    failed: StoreFailed | None = None

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        self.failed = None
        try:
            super().new_file(*args, **kwargs)
        except OSError as error:
            self.failed = failure(error)

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        if not self.failed:
            try:
                self.file.write(raw_data)
                self.file.flush()
            except OSError as error:
                self.failed = failure(error)
                with suppress(OSError):
                    self.file.close()

    def file_complete(self, file_size: int) -> UploadedFile | None:
        if self.failed:
            return UploadedFile(_Lost(self.failed), self.file_name, size=file_size)  # type: ignore[arg-type]
        return super().file_complete(file_size)
