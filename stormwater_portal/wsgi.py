import gc
import os
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "stormwater_portal.settings")

application = get_wsgi_application()


def _start() -> None:
    """These use models, which cannot be imported until the application exists."""
    from casework.timers import thread
    from stormwater_portal import startup

    with startup.exit_if_refused():
        startup.require_fit_to_serve()
    # Or each full collection would walk every model, form and route, in the middle of a page.
    import_module(settings.ROOT_URLCONF)
    gc.freeze()
    thread.start()


_start()
