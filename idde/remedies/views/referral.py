"""A referral's letter, and the packet that puts the whole record behind it."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone

from casework.cases.models import Case
from casework.cases.views import CaseView
from casework.notices import pdf
from casework.records.binding import Chapter, Part
from casework.records.contents import Version, chapter_of
from casework.records.responses import Back, bound_file
from casework.records.views import SUBTITLES
from casework.records.volumes import Volume
from idde.remedies.models import Referral
from standards.wording import long_date


class ReferralView(CaseView):
    def find(self, pk: int) -> Referral:
        """To a party there is no such thing."""
        if not self.as_staff:
            raise Http404
        return get_object_or_404(Referral.objects.standing(), discharge=self.case.pk, pk=pk)


class ReferralLetter(ReferralView):
    def get(self, request: HttpRequest, pk: int) -> HttpResponse:
        return self.render(
            "remedies/referral.html", referral=self.find(pk), has_pdf=pdf.available()
        )


class ReferralPacket(ReferralView):
    def get(self, request: HttpRequest, pk: int) -> HttpResponseBase:
        referral, case = self.find(pk), self.case
        # Its petitions, and the reports that were merged into it.
        linked = Case.objects.for_staff(self.user).filter(pk__in=case.links_in.values("source"))
        chapters = [
            Chapter("Referral", [Part("Letter of referral", html=referral.html)]),
            *(chapter_of(each, Version.ATTORNEY) for each in (case, *linked.order_by("pk"))),
        ]
        today = long_date(timezone.localdate())
        subtitle = f"{SUBTITLES[Version.ATTORNEY]}. As it stood on {today}."
        volume = Volume(f"Referral of {case}", subtitle, chapters)
        back = Back("Back to the letter", referral.get_absolute_url())
        name, reader = f"{case.number}-referral.pdf", str(self.user.pk)
        return bound_file(request, volume, name, back, download=True, copy=reader)
