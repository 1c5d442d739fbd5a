from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils import timezone

from casework.cases.views import CaseView
from casework.records.contents import Version, chapter_of
from casework.records.responses import Back, bound_file
from casework.records.volumes import Volume
from standards.wording import long_date

SUBTITLES = {
    Version.PUBLIC: "Public version, without staff notes or the name of any complainant",
    Version.ATTORNEY: "Attorney's version. It holds staff notes, and is not for release",
}


class WholeRecord(CaseView):
    version = Version.PUBLIC

    def check(self) -> None:
        if self.case.is_draft:
            raise Http404
        if self.version == Version.ATTORNEY and not self.as_staff:
            raise PermissionDenied

    def get(self, request: HttpRequest) -> HttpResponseBase:
        case, version = self.case, self.version
        subtitle = f"{SUBTITLES[version]}. As it stood on {long_date(timezone.localdate())}."
        volume = Volume(f"Record of {case}", subtitle, [chapter_of(case, version)])
        back = Back(f"Back to {case.number}", case.get_absolute_url())
        return bound_file(
            request, volume, f"{case.number}-record-{version}.pdf", back, download=True
        )
