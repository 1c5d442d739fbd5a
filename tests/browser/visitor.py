"""One person at a browser, who finds things by label and role. Every page they see is checked.

Set SCREENSHOTS to a folder to keep a picture of each.
"""

import os
import re
from io import BytesIO
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from django.utils.text import slugify
from PIL import Image
from playwright.sync_api import expect

from casework.notices.models import Email
from tests import builders
from tests.servers import wait_for

AXE = f"() => {{ {Axe().axe_script}\n }}"
# Axe's whole report takes longer to bring back from the page than to make.
VIOLATIONS = """axe.run({resultTypes: ["violations"]}).then(({violations}) =>
    violations.flatMap(({id, nodes}) => nodes.map(({html}) => `${id}: ${html}`)))"""
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
TOKEN = re.compile(r'(?<=name="csrfmiddlewaretoken" value=")\w+')
VERDICTS = {}


def starting(words):
    return re.compile(rf"^\s*{re.escape(words)}")


class Visitor:
    def __init__(self, page, faults):
        self.page, self.faults = page, faults
        self.main = page.get_by_role("main")
        page.on("pageerror", lambda error: self._fault(f"script: {error}"))
        page.on("console", self._logged)

    def _logged(self, message):
        if message.type == "error":  # A breach of the content security policy is one.
            self._fault(f"console: {message.text} ({message.location['url']})")

    def _fault(self, what):
        self.faults.append(f"{self.page.url} {what}")

    def _inspect(self):
        for violation in self._violations():
            self._fault(f"axe {violation}")
        self._look()

    def _look(self):
        if folder := os.environ.get("SCREENSHOTS"):
            name = f"{len([*Path(folder).iterdir()]):04d}-{slugify(self.page.title())[:40]}.png"
            self.page.screenshot(path=Path(folder, name), full_page=True)
        if (pixels := self.page.evaluate(OVERFLOW)) > 0:
            self._fault(f"overflows sideways by {pixels} px")

    def look_at_width(self, width):
        size = self.page.viewport_size
        self.page.set_viewport_size(size | {"width": width})
        self._look()
        self.page.set_viewport_size(size)

    def _violations(self):
        """Axe is slow, so a page that it has seen at this width is not put to it again."""
        seen = self.page.viewport_size["width"], TOKEN.sub("", self.page.content())
        if seen not in VERDICTS:
            self.page.evaluate(AXE)
            VERDICTS[seen] = self.page.evaluate(VIOLATIONS)
        return VERDICTS[seen]

    def _activate(self, control):
        control.click()

    def _enter(self, field, answer):
        field.fill(answer)

    def _tick(self, box):
        box.check()

    def _choose(self, field, value):
        field.select_option(value)

    def give_files(self, label, files):
        self.field(label).set_input_files(files)

    def _go_by(self, control):
        with self.page.expect_navigation():
            self._activate(control)
        self._inspect()

    def open(self, url):
        self.page.goto(url)
        self._inspect()

    def menu(self, name):
        menu = self.page.get_by_role("navigation", name="Main")
        if not menu.is_visible():
            self._activate(self.page.get_by_role("button", name="Menu", exact=True))
        self._go_by(menu.get_by_role("link", name=name, exact=True))

    def follow(self, name):
        exact = self.main.get_by_role("link", name=name, exact=True)
        self._go_by((exact if exact.count() else self.main.get_by_role("link", name=name)).first)

    def press(self, name):
        self._go_by(self.main.get_by_role("button", name=name).first)

    def choose_act(self, name):
        """From a case's menu, unfolding the group that holds it."""
        acts = self.main.get_by_role("navigation", name="What you can do")
        link = acts.get_by_role("link", name=name, exact=True)
        if not link.is_visible():
            self._activate(acts.get_by_role("group").filter(has_text=name).locator("summary"))
        self._go_by(link)

    def field(self, label, within=None):
        scope = self.main.get_by_role("group", name=within) if within else self.main
        return scope.get_by_label(starting(label)).first

    def fill(self, answers, within=None):
        for label, answer in answers.items():
            self._enter(self.field(label, within), answer)

    def check(self, *labels):
        for label in labels:
            self._tick(self.field(label))

    def select(self, label, option, within=None):
        field = self.field(label, within)
        value = field.get_by_role("option", name=option).get_attribute("value")
        self._choose(field, value)

    def attach(self, label, name):
        file = {"name": name, "mimeType": "application/pdf", "buffer": builders.pdf_bytes(name)}
        self.give_files(label, file)

    def attach_photo(self, label, name):
        photo = BytesIO()
        Image.new("RGB", (64, 48), "darkgreen").save(photo, "JPEG")
        file = {"name": name, "mimeType": "image/jpeg", "buffer": photo.getvalue()}
        self.give_files(label, file)

    def answer(self, question, choice):
        group = self.main.get_by_role("group", name=question)
        self._tick(group.get_by_label(choice, exact=True))

    def sees(self, *phrases):
        for phrase in phrases:
            expect(self.main).to_contain_text(phrase, use_inner_text=True)

    def download(self, name):
        """What the server gives this person for a link to a file."""
        href = self.main.get_by_role("link", name=name).first.evaluate("link => link.href")

        def finished():  # A packet is bound in the background.
            response = self.page.request.get(href)
            return response.status != 202 and response

        return wait_for(finished, name).body()

    def open_emailed_link(self, address):
        body = Email.objects.filter(to=address).latest("pk").body
        self.open(re.search(r"http://\S+", body)[0])

    def sign_in(self, address):
        self.menu("Sign in")
        self.fill({"E-mail": address, "Password": builders.PASSWORD})
        self.press("Sign in")

    def register(self, name, address):
        self.follow("Create an account")
        self.fill({"Your name": name, "E-mail": address, "Choose a password": builders.PASSWORD})
        self.press("Create the account")
        self.open_emailed_link(address)
        self.press("Confirm")
