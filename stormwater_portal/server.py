"""The web server behind `serve` and `demo`: gunicorn, or waitress on Windows."""

import errno
import socket
import sys
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from stormwater_portal import environment, startup

# A slow upload holds one thread. Each may need one of the pool's 12 database connections.
THREADS = 10
WORKERS_WITH_BROKER = 2


def use_port(port: int) -> None:
    """Make links in e-mails and letters lead to this port, unless the portal has an address."""
    if not environment.text("STORMWATER_URL"):
        settings.SITE_URL = f"http://127.0.0.1:{port}"
        settings.CSRF_TRUSTED_ORIGINS = [settings.SITE_URL]


def serve(port: int, host: str = "127.0.0.1", *, workers: int | None = None) -> None:
    """Serve until interrupted. With no broker the timers are a thread, so there is one process."""
    startup.require_fit_to_serve()
    listener = _listen(host, port)
    shown = f"[{host}]" if ":" in host else host
    print(f"Serving at http://{shown}:{port}/ (Ctrl+C stops it)", flush=True)
    if sys.platform == "win32":
        _run_waitress(listener)
    else:
        wanted = workers or WORKERS_WITH_BROKER
        _run_gunicorn(listener, wanted if settings.CELERY_BROKER_URL else 1)


def check_port(port: int, host: str = "127.0.0.1") -> None:
    """Refuse now a port that `serve` would refuse, before anything is changed."""
    _listen(host, port).close()


def _listen(host: str, port: int) -> socket.socket:
    if not 1 <= port <= 65535:
        raise CommandError(f"--port: {port} is not between 1 and 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is in use. Stop what uses it, or choose another with --port."
        else:
            message = f"Cannot listen on {host}, port {port}: {error.strerror}."
        raise CommandError(message) from error


def _application() -> Any:
    """Imported in the process that serves, because the timer thread would not survive a fork."""
    from stormwater_portal.wsgi import application

    return application


def _run_gunicorn(listener: socket.socket, workers: int) -> None:
    from gunicorn.app.base import BaseApplication

    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        # With threads the timeout watches the process, not the request, so uploads may be slow.
        "worker_class": "gthread",
        "threads": THREADS,
        "timeout": 120,
        "graceful_timeout": 8,
        "control_socket_disable": True,
        "loglevel": "warning",
    }

    class Server(BaseApplication):
        def load_config(self) -> None:
            for name, value in options.items():
                self.cfg.set(name, value)

        def load(self) -> Any:
            return _application()

    startup.release_connections()
    Server().run()


def _run_waitress(listener: socket.socket) -> None:
    import waitress

    waitress.serve(
        _application(),
        sockets=[listener],
        threads=THREADS,
        # waitress reads a whole body before Django can refuse it.
        max_request_body_size=(settings.MAX_UPLOAD_MB + 1) * 1024 * 1024,
        # It would otherwise drop the headers from which Django learns of the proxy.
        clear_untrusted_proxy_headers=not settings.SECURE_PROXY_SSL_HEADER,
    )
