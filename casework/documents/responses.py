from typing import IO

from django.http import FileResponse

from casework.documents.models import Upload


def private_file(file: IO[bytes], name: str, media_type: str, *, download: bool) -> FileResponse:
    """Stream a file of a type that we have checked, for no shared cache to keep."""
    response = FileResponse(file, as_attachment=download, filename=name, content_type=media_type)
    response["Cache-Control"] = "private, no-store"
    if media_type == "application/pdf":
        # Browsers show a PDF as an embedded object, which the policy for pages forbids.
        response["Content-Security-Policy"] = "script-src 'none'; frame-ancestors 'none'"
    return response


def uploaded_file(upload: Upload, *, download: bool = False) -> FileResponse:
    """Only a type that is safe in a browser opens there."""
    download = download or not upload.opens_in_browser
    return private_file(upload.file.open("rb"), upload.name, upload.media_type, download=download)
