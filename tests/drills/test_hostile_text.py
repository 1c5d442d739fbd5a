"""The whole demo with hostile text in every column, and then typed into every form that is open."""

import html
import re
import traceback
from collections import Counter, deque
from contextlib import contextmanager
from datetime import timedelta
from urllib.parse import urljoin, urlsplit

import pytest
import time_machine
from django.core import mail
from django.db import transaction
from django.test import Client
from django.urls import Resolver404, resolve, reverse
from django.utils import timezone

from casework import registry
from casework.cases.models import Case
from casework.formats import XLSX_TYPE
from casework.notices import outbox, pdf
from casework.notices.models import Email, Notice
from casework.people.models import Role, User
from casework.timers.sweep import keep_time
from stormwater_portal.demo import building
from stormwater_portal.subscriptions import digest
from stormwater_portal.subscriptions.models import Feed
from tests.hostile import planting, submitting
from tests.hostile.reading import Reader
from tests.hostile.text import Tags
from tests.hostile.unseen import EXCUSED
from tests.stormwater_portal.walk.addresses import routes

OTHERS = ("applicant", "zoningboard", "townboard")
MOST_OF_A_SORT = 2
MOST_CASES_TRIED = 2
KINDS_OF_FILE = (
    *("text/html", "application/pdf", "text/calendar", "text/csv"),
    *("application/json", "application/geo+json", XLSX_TYPE),
)


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Sweep:
    def __init__(self):
        self.tags, self.reader = Tags(), Reader()
        self.clients, self.sorts, self.printed = {}, Counter(), set()
        self.forms, self.taken, self.faults = set(), set(), []
        self.planted = planting.plant(self.tags)

    def summary(self):
        return (
            f"{len(self.planted)} columns planted, {self.reader.count} answers read, "
            f"{len(self.taken)} of {len(self.forms)} forms went through, "
            f"{len(self.printed)} kinds of letter printed."
        )

    def client(self, user):
        if user not in self.clients:
            self.clients[user] = Client()
            self.clients[user].force_login(user)
        return self.clients[user]

    @contextmanager
    def noting(self, url):
        """One fault must not hide the rest."""
        try:
            with undone():
                yield
        except Exception as fault:
            self.faults.append(f"{url}: {fault!r:.600}")
            print(self.faults[-1], *traceback.format_tb(fault.__traceback__)[-3:], flush=True)

    def crawl(self, client, starts):
        """Every case's page, and a few of each other sort of page or file that is linked."""
        waiting, seen = deque(starts), set(starts)
        while waiting:
            url = waiting.popleft()
            with self.noting(url):
                page = self.reader.answer(client.get(url))
                for link in links_on(page):
                    if link not in seen and self.is_wanted(link):
                        seen.add(link)
                        waiting.append(link)
                if b'method="post"' in page.body.partition(b"<main")[2]:
                    self.type_into(client, url, page)

    def is_wanted(self, link):
        parts = urlsplit(link)
        try:
            match = resolve(parts.path)
        except Resolver404:
            return False
        if hasattr(getattr(match.func, "view_class", None), "act") or "accounts/" in match.route:
            return False
        sort = match.route, *re.findall(r"(?:format|part)=(\w+)", parts.query)
        self.sorts[sort] += 1
        return self.sorts[sort] <= MOST_OF_A_SORT or match.url_name == "case"

    def type_into(self, client, url, page):
        name = resolve(urlsplit(url).path).url_name
        for form in submitting.forms_on(page):
            which = f"{name}/{type(form).__name__}"
            if which in self.taken:
                continue
            answers = submitting.hostile_answers(form, self.tags, which)
            if answers and which not in self.forms:
                with undone():
                    submitting.refuses_nul(client, self.reader, url, form)
            self.forms.add(which)
            with undone():
                if led_to := submitting.submit(client, self.reader, url, form, answers):
                    self.taken.add(which)
                    self.reader.answer(client.get(urljoin(url, led_to)))
                    self.read_the_mail()

    def do_every_act(self, director):
        cases = Case.objects.all().reread().values()
        for page in dict.fromkeys(each for pages in registry.ACT_PAGES.values() for each in pages):
            fit = (c for c in cases if page in registry.ACT_PAGES[c.kind] and page.act.when(c))
            ways = ((case, user) for case in fit if (user := actor(page, case, director)))
            for _, (case, user) in zip(range(MOST_CASES_TRIED), ways, strict=False):
                client, url = self.client(user), page.url(case)
                with self.noting(url):
                    self.type_into(client, url, self.reader.answer(client.get(url)))
                if any(which.startswith(f"{page.slug}/") for which in self.taken):
                    break

    def read_the_mail(self):
        """Every new letter and e-mail, and one PDF of each kind of letter."""
        for letter in Notice.objects.filter(pdf=""):
            assert self.reader.read("text/html", letter.html.encode(), letter.kind), letter.kind
            if letter.kind not in self.printed:
                self.printed.add(letter.kind)
                assert self.reader.read("application/pdf", pdf.of(letter), letter.kind)
        Notice.objects.filter(pdf="").update(pdf=Notice.objects.first().pdf.name)
        Email.objects.exclude(try_at=None).update(notice=None)
        outbox.deliver()
        while mail.outbox:
            self.reader.email(mail.outbox.pop())


def actor(page, case, director):
    if case.roles_of(director) & page.admitted():
        return director
    party = case.parties.current().exclude(user=None).first()
    return party.user if party and Role.APPLICANT in page.admitted() else None


def links_on(page):
    source = page.body.decode() if "html" in page.get("Content-Type", "") else ""
    links = [*re.findall(r'<a [^>]*href="([/?][^"#]*)', source), page.get("Location", "")]
    here = page.wsgi_request.get_full_path()
    return [urljoin(here, html.unescape(link)) for link in links if re.match(r"/[^/]|\?", link)]


@pytest.fixture(scope="module")
def demo(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), undone():
        building.build()
        yield


@pytest.fixture
def sweep(demo, db):
    """The demo's own letters predate the planted text, so one PDF serves for all."""
    pdf.of(letter := Notice.objects.first())
    Notice.objects.update(pdf=letter.pdf.name)
    Email.objects.update(try_at=None)
    return Sweep()


def account(name):
    return User.objects.get(email=f"{name}@example.org")


def test_stored_text_stays_text_in_every_page_and_file(sweep):
    feed, _ = Feed.objects.update_or_create(
        user=account("director"), defaults={"every_deadline": True}
    )
    starts = [reverse("calendar_feed", args=[feed.token])]
    starts += [case.get_absolute_url() for case in Case.objects.all()]
    starts += [
        reverse(entry.name)
        for entry, route, parameters in routes()
        if not (parameters or route.startswith("accounts/"))
    ]
    sweep.crawl(sweep.client(feed.user), starts)
    for client in (*(sweep.client(account(name)) for name in OTHERS), Client()):
        sweep.sorts = Counter(dict.fromkeys(sweep.sorts, MOST_OF_A_SORT))
        sweep.crawl(client, ["/", reverse("my_applications"), reverse("docket")])
    print(sweep.summary())
    assert not sweep.faults, "\n".join(sweep.faults)
    assert sweep.planted >= EXCUSED
    unseen = sweep.planted - sweep.tags.named(sweep.reader.everywhere)
    assert not unseen - EXCUSED, sorted(unseen - EXCUSED)
    assert all(sweep.reader.found[kind] for kind in KINDS_OF_FILE)


def test_text_typed_into_an_act_stays_text_in_its_pages_letters_and_mail(sweep):
    sweep.do_every_act(account("director"))
    print(sweep.summary())
    assert not sweep.faults, "\n".join(sweep.faults)
    assert all(sweep.reader.found[kind] for kind in ("application/pdf", "text/plain"))


def test_it_stays_text_in_the_reminders_digests_and_letters_that_time_writes(sweep):
    digest.start(account("director"))
    morning = timezone.localtime().replace(hour=10)
    for days in (7, 8, 9, 10, 40):
        with time_machine.travel(morning + timedelta(days)):
            assert keep_time().failed == 0
            digest.send_due()
            sweep.read_the_mail()
    print(sweep.summary())
    assert "cases.Case.title" in sweep.tags.named(sweep.reader.found["text/plain"])
