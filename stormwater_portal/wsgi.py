import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "stormwater_portal.settings")

application = get_wsgi_application()

if not settings.CELERY_BROKER_URL:
    from casework.timers import thread

    thread.start()
