"""A browser without JavaScript, over real HTTP."""

import time
import urllib.request
from dataclasses import dataclass
from urllib.error import HTTPError

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests import builders, pages
from tests.servers import PATIENCE_SECONDS


@dataclass
class Page:
    status: int
    path: str
    content: bytes

    @property
    def text(self):
        return pages.text(self)


class Browser:
    def __init__(self, url):
        self.url, self.longest_wait = url, 0.0
        self.opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        )

    def get(self, path):
        return self._open(urllib.request.Request(self.url + path))

    def post(self, path, fields):
        body, headers = encode_multipart(BOUNDARY, fields), {"Content-Type": MULTIPART_CONTENT}
        return self._open(urllib.request.Request(self.url + path, body, headers))

    def form(self, path):
        """The hidden fields of the page's last form."""
        return pages.carried(self.get(path))

    def submit(self, path, **fields):
        return self.post(path, self.form(path) | fields)

    def sign_in(self, name):
        account = {"login": f"{name}@example.org", "password": builders.PASSWORD}
        page = self.submit("/accounts/login/", **account)
        assert "Sign out" in page.text, page.text
        return self

    def _open(self, request):
        began = time.monotonic()
        try:
            response = self.opener.open(request, None, PATIENCE_SECONDS)
        except HTTPError as error:
            response = error
        with response:
            page = Page(response.status, response.url.removeprefix(self.url), response.read())
        self.longest_wait = max(self.longest_wait, time.monotonic() - began)
        return page
