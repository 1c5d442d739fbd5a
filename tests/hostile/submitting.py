"""Typing the text into a page's forms, and going on as far as the page allows."""

from django.forms import BaseForm
from django.test.utils import ContextList

from tests.filling import filled, is_free_text
from tests.pages import carried

# Other answers to try, when a form will not take the first.
GUESSES = [{}, {"days_ahead": 40}, {"choice": -1}, {"choice": 1, "days_ahead": 40}]


def forms_on(response):
    context = response.context or []
    page = (
        context[0].flatten() if isinstance(context, ContextList) else context and context.flatten()
    )
    return [each for each in (page or {}).values() if isinstance(each, BaseForm)]


def hostile_answers(form, tags, name):
    free = [bound for bound in form if is_free_text(bound.field)]
    return {
        bound.html_name: tags.text_for(f"{name}:{bound.name}", bound.field.max_length)
        for bound in free
    }


def refuses_nul(client, reader, url, form):
    """PostgreSQL cannot store one. Each field must say so or be set aside, and none may crash."""
    free = [bound for bound in form if is_free_text(bound.field) and not bound.field.disabled]
    data = filled(form) | {bound.html_name: "a\0b" for bound in free}
    answer = reader.answer(client.post(url, data))
    for shown in forms_on(answer):
        if type(shown) is type(form) and shown.is_bound:
            unrefused = {bound.name for bound in free} - set(shown.errors)
            assert not unrefused & set(shown.cleaned_data), url


def submit(client, reader, url, form, answers):
    """The address that it leads to, or None if the form would not take any of the guesses."""
    for guess in GUESSES:
        answers = dict(answers)
        for _ in range(2):
            page = reader.answer(client.post(url, filled(form, **guess) | answers))
            if page.status_code == 200 and b'name="seen"' in page.body:
                confirmed = carried(page) | {"step": "confirm", "understood": "on"}
                page = reader.answer(client.post(url, confirmed))
            if page.status_code == 302:
                return page.url
            # A field with a pattern of its own, or one that this choice must leave blank.
            faulted = {each.add_prefix(name) for each in forms_on(page) for name in each.errors}
            if not faulted & set(answers):
                break
            answers = {name: text for name, text in answers.items() if name not in faulted}
    return None
