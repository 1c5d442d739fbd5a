"""Following the portal's links, to read one page of each route, and each kind of case's own."""

import html
import re
from collections import deque
from io import BytesIO
from urllib.parse import urljoin, urlsplit
from zipfile import ZipFile

from django.urls import Resolver404, resolve
from pypdf import PdfReader

from casework.cases.models import Case


def words_of(response):
    content = response.getvalue()
    if content.startswith(b"%PDF"):
        return " ".join(page.extract_text() for page in PdfReader(BytesIO(content)).pages)
    if content.startswith(b"PK"):
        archive = ZipFile(BytesIO(content))
        names = [name for name in archive.namelist() if not name.endswith((".pdf", ".jpg"))]
        return " ".join(archive.read(name).decode(errors="ignore") for name in names)
    if response.get("Content-Type", "").startswith("image/"):
        return ""
    return html.unescape(content.decode(errors="ignore"))


def is_page(response):
    return "html" in response.get("Content-Type", "") and not response.streaming


def responses(client, start, seen, *, every_case=False):
    """The address and response of each page that is of a sort not yet in `seen`."""
    cases = Case.objects.values_list("uuid", "uuid" if every_case else "kind")
    sorts_of_case = {str(uuid): sort for uuid, sort in cases}
    waiting = deque([start])
    while waiting:
        url = waiting.popleft()
        response = client.get(url)
        assert response.status_code < 500, url
        yield url, response
        page = response.text if is_page(response) else ""
        links = map(html.unescape, re.findall(r'<a [^>]*href="([/?][^"#]*)', page))
        for link in filter(None, [*links, response.get("Location")]):
            parts = urlsplit(urljoin(url, link))
            try:
                match = resolve(parts.path)
            except Resolver404:
                continue
            is_case = match.url_name == "case"
            kind = sorts_of_case.get(str(*match.kwargs.values())) if is_case else None
            form = re.search(r"csv|xlsx|geojson|pdf", link)
            sort = match.route, kind, form and form[0]
            if sort not in seen and not parts.netloc:
                seen.add(sort)
                waiting.append(parts.geturl())


def pages(client, start, seen):
    return [(url, words_of(response)) for url, response in responses(client, start, seen)]
