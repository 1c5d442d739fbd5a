"""A file field that keeps what was attached through form errors and previews."""

from typing import Any
from uuid import UUID

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict

from casework.documents import photos, storage
from casework.documents.models import Upload
from casework.documents.stores import StoreFailed
from casework.people.models import User
from casework.refusals import Refused


class UploadsInput(forms.Widget):
    """A file input, and a checked box for each file that has already arrived."""

    template_name = "documents/uploads_input.html"
    needs_multipart_form = True
    kept: list[Upload] = []

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[Upload]:
        return self.kept

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        return super().get_context(name, None, attrs) | {"kept": self.kept}

    def use_required_attribute(self, initial: Any) -> bool:
        return False


class UploadsField(forms.Field):
    """Cleans to a list of `Upload`. The form calls `receive` before anything is validated."""

    widget: UploadsInput
    default_error_messages = {"required": "Attach a file."}
    strips_photos = False

    def __init__(self, *, multiple: bool = True, **kwargs: Any) -> None:
        attrs = {"multiple": multiple, "data-max-mb": settings.MAX_UPLOAD_MB}
        super().__init__(widget=UploadsInput(attrs), **kwargs)
        self.multiple = multiple
        self.refusals: list[str] = []

    def receive(
        self, name: str, data: QueryDict, files: list[UploadedFile], user: User | None
    ) -> None:
        """Store the new files, and list them in `data` as if an earlier post had kept them."""
        earlier = [value for value in data.getlist(f"{name}_kept") if _is_uuid(value)]
        kept = list(Upload.objects.filter(uuid__in=earlier, uploaded_by=user).order_by("pk"))
        self.refusals = []
        if len(kept) < len(set(earlier)):
            self.refusals.append("A file that you attached earlier has expired. Attach it again.")
        for file in files:
            try:
                upload = self.keep(file, user)
            except StoreFailed as failed:
                self.refusals.append(storage.not_saved(file, failed))
            except Refused as refusal:
                self.refusals.append(str(refusal))
            else:
                kept = [*(k for k in kept if k.sha256 != upload.sha256), upload]
        self.widget.kept = kept if self.multiple else kept[-1:]
        data.setlist(f"{name}_kept", [str(upload.uuid) for upload in self.widget.kept])

    def keep(self, file: UploadedFile, user: User | None) -> Upload:
        strip = self.strips_photos and photos.is_picture(file)
        return storage.keep(photos.stripped(file) if strip else file, user)

    def clean(self, value: Any) -> list[Upload]:
        if self.refusals:
            raise ValidationError(self.refusals)
        return super().clean(value)


class PhotosField(UploadsField):
    """Takes only pictures, and stores nothing of each but what it shows."""

    default_error_messages = {"required": "Attach a photo."}

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("label", "Photos")
        kwargs.setdefault("required", False)
        super().__init__(**kwargs)
        self.widget.attrs["accept"] = "image/*"

    def keep(self, file: UploadedFile, user: User | None) -> Upload:
        return storage.keep(photos.stripped(file), user)


def _is_uuid(value: str) -> bool:
    try:
        UUID(value)
    except ValueError:
        return False
    return True
