from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from casework.town.calendar import office_calendar
from casework.town.law import current_law
from casework.town.models import Town


def town(request: HttpRequest) -> dict[str, Any]:
    return {
        "law": current_law(),
        "town": SimpleLazyObject(Town.get),
        "calendar": SimpleLazyObject(office_calendar),
        "today": timezone.localdate(),
        "max_upload_mb": settings.MAX_UPLOAD_MB,
        "tiles": {"url": settings.TILE_URL, "attribution": settings.TILE_ATTRIBUTION},
    }
