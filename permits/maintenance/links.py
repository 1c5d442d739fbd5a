"""The signed, expiring link by which a responsible party answers with no account."""

from dataclasses import dataclass
from datetime import date, timedelta

import segno
from django.conf import settings
from django.core import signing
from django.urls import reverse

from permits.maintenance.models import Practice
from standards.wording import long_date

SALT = "maintenance.report"


@dataclass(frozen=True)
class Link:
    """`turn` counts the responsible parties, so that a link dies when the duty passes on."""

    number: str
    turn: int
    expires_on: date

    @classmethod
    def to(cls, practice: Practice, today: date) -> "Link":
        life = timedelta(days=practice.law.maintenance.link_days)
        return cls(practice.number or "", turn_of(practice), today + life)

    @classmethod
    def read(cls, token: str) -> "Link | None":
        try:
            number, turn, day = _signer().unsign(token).rsplit(".", 2)
        except signing.BadSignature:
            return None
        return cls(number, int(turn), date.fromisoformat(day))

    @property
    def path(self) -> str:
        token = _signer().sign(f"{self.number}.{self.turn}.{self.expires_on:%Y%m%d}")
        return reverse("answer_by_link", args=[token])

    @property
    def url(self) -> str:
        return settings.SITE_URL + self.path

    @property
    def qr_code(self) -> str:
        return segno.make(self.url, error="m", micro=False).svg_data_uri(scale=4)

    @property
    def invitation(self) -> str:
        last_day = long_date(self.expires_on)
        return f"You can answer here, with no account, through {last_day}:\n{self.url}"

    def is_theirs_still(self, practice: Practice) -> bool:
        return practice.is_working and self.turn == turn_of(practice)


def _signer() -> signing.Signer:
    return signing.Signer(salt=SALT, sep="~")


def turn_of(practice: Practice) -> int:
    """The present responsible party's place among all who have been."""
    return practice.parties.leading().filter(pk__lte=practice.addressee.pk).count()
