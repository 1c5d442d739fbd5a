import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "stormwater_portal.settings")

application = get_wsgi_application()


def _start() -> None:
    """These use models, which cannot be imported until the application exists."""
    from casework.timers import thread
    from stormwater_portal import startup

    with startup.exit_if_refused():
        startup.require_fit_to_serve()
    thread.start()


_start()
