"""A submittal as one ZIP: its documents, and its answers as one more."""

import re
import shutil
import tempfile
import zipfile
from typing import IO

from django.conf import settings
from django.utils import timezone

from casework.notices import pdf
from permits.applications.models import Submittal
from permits.applications.record import answers_sheet
from permits.plans import assessment


def build(submittal: Submittal) -> IO[bytes]:
    """Built on disk, because a plan set may not fit in memory. Closing the file removes it."""
    case = submittal.application
    title = f"{case.number}, submittal {submittal.number}"
    answers = answers_sheet(submittal)

    file = tempfile.TemporaryFile(dir=settings.FILE_UPLOAD_TEMP_DIR)  # noqa: SIM115
    with zipfile.ZipFile(file, "w") as archive:
        if printed := pdf.render(title, answers):
            archive.writestr(f"00 {case.kind.capitalize()}.pdf", printed)
        else:
            archive.writestr(f"00 {case.kind.capitalize()}.html", pdf.standalone(title, answers))
        if submittal.plan:
            archive.writestr("00 Plan.json", assessment.plan_file(submittal))
        unsealed = (document for document in submittal.documents if not document.sealed_on)
        for place, document in enumerate(unsealed, start=1):
            safe = re.sub(r'[\\/:*?"<>|]', "-", document.upload.name)
            entry = zipfile.ZipInfo(
                f"{place:02d} v{document.version} {safe}",
                timezone.localtime(document.upload.uploaded_at).timetuple()[:6],
            )
            entry.file_size = document.upload.size
            with document.upload.file.open("rb") as source, archive.open(entry, "w") as target:
                shutil.copyfileobj(source, target)
    file.seek(0)
    return file
