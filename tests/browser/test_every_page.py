"""Every page that the demo's links lead to, for each of its accounts and for a stranger."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from stormwater_portal.demo import cast
from tests.browser.visitor import TOKEN
from tests.stormwater_portal.demo import crawl
from tests.stormwater_portal.demo.conftest import demo  # noqa: F401

pytestmark = pytest.mark.drill

PHONE = 375
MAIN = re.compile(r"<main.*</main>", re.DOTALL)
FORM_KEY = re.compile(r'(?<=value=")[0-9a-f-]{36}')
RAW_CODE = re.compile(r"\b[a-z]+(?:_[a-z]+)+\b|\{[{%]|<\w+: |\bobject \(\d+\)|\bDecimal\(")
PROSE = """() => {
    const main = document.querySelector("main").cloneNode(true);
    for (const literal of main.querySelectorAll("code, pre, textarea, script")) literal.remove();
    return main.textContent.replace(/https?:\\S+/g, "");
}"""


def test_no_page_of_the_demo_is_a_dead_end_shows_a_code_or_fails_axe(
    visit,
    faults,
    demo,  # noqa: F811
    as_user,
    live_server,
):
    demo()
    looked_at = set()
    for person in (None, *cast.OFFERED):
        client, visitor = as_user(person.user) if person else Client(), visit()
        cookies = [{"name": name, "value": c.value} for name, c in client.cookies.items()]
        visitor.page.context.add_cookies([c | {"url": live_server.url} for c in cookies])
        start, count = reverse("after_sign_in") if person else "/", 0
        for url, response in crawl.responses(client, start, set(), every_case=True):
            if response.status_code >= 400:
                faults.append(f"{url} is linked for {person} but gives {response.status_code}")
            if response.status_code != 200 or not crawl.is_page(response):
                continue
            count += 1
            # Under the menu, many pages are the same for several roles.
            main = MAIN.search(FORM_KEY.sub("", TOKEN.sub("", response.text)))
            if count > 1 and main and main[0] in looked_at:
                continue
            looked_at.add(main[0] if main else url)
            visitor.open(live_server.url + url)
            visitor.look_at_width(PHONE)
            if main and (codes := RAW_CODE.findall(visitor.page.evaluate(PROSE))):
                faults.append(f"{url} shows {sorted(set(codes))}")
        print(f"{person.account if person else 'stranger'}: {count} pages")
        assert count > 5
    print(f"{len(looked_at)} different pages")
    assert not faults, "\n".join(faults)
