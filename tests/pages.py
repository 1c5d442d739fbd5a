"""Reading and posting pages as a browser without JavaScript does."""

import html
import re
from html.parser import HTMLParser

from django.urls import reverse
from django.utils.html import strip_tags


def text(response):
    """What a person reads on the page."""
    return " ".join(html.unescape(strip_tags(response.content.decode())).split())


class _Carried(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values = {}

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name = attrs.get("name", "")
        if tag == "input" and (attrs.get("type") == "hidden" or name.endswith("_kept")):
            self.values.setdefault(name, []).append(attrs.get("value") or "")


def carried(response):
    """The hidden fields and kept files that the page's last form would post."""
    main = re.search(r"<main.*</main>", response.content.decode(), re.DOTALL)[0]
    parser = _Carried()
    parser.feed(main[main.rindex("<form") :])
    return parser.values


def post_act(client, case, slug, data=None, *, confirm=True):
    """Fill in an act's form, and go on through its preview if it shows one."""
    url = reverse(slug, args=[case.uuid])
    response = client.post(url, carried(client.get(url)) | (data or {}))
    if confirm and response.status_code == 200 and "outcome" in response.context:
        response = client.post(url, carried(response) | {"step": "confirm", "understood": "on"})
    case.refresh_from_db()
    return response
