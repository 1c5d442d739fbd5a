"""A browser's cookies and forms, without the browser."""

import re
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

HIDDEN = re.compile(r'<input type="hidden" name="(csrfmiddlewaretoken|key)" value="([^"]+)"')
PATIENCE_SECONDS = 120


class Visitor:
    """Signed in to a session of its own. Any status of 400 or more raises `HTTPError`."""

    def __init__(self, site: str, account: str) -> None:
        self.site, self.account = site, account
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self.submit("/accounts/login/", to="/demo/sign-in/", account=account, next="/")

    def get(self, path: str, *, site: str = "", data: bytes | None = None) -> str:
        with self.opener.open((site or self.site) + path, data, PATIENCE_SECONDS) as response:
            if "login" in response.url and "login" not in path:
                raise OSError(f"{path} asked for a sign-in.")
            return response.read().decode()

    def submit(self, path: str, *, to: str = "", **typed: str) -> str:
        """Open a form, fill it in, and return the page that it leads to."""
        fields = dict(HIDDEN.findall(self.get(path))) | typed
        return self.get(to or path, data=urlencode(fields).encode())
