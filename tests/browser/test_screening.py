"""A screening on a phone, through a dead spot, a reload, a lost session and a lost answer."""

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from idde.outfalls.models import Screening
from tests import builders
from tests.browser.visitor import Visitor
from tests.idde.outfalls import steps

PHONE = 375
# The next post arrives, but the phone never hears so.
LOSE_ONE_ANSWER = """() => {
    const real = fetch;
    window.fetch = async (url, options) => {
        const response = await real(url, options);
        if (options.method !== "POST") return response;
        window.fetch = real;
        throw new TypeError("Failed to fetch");
    };
}"""


def test_a_screening_outlasts_a_dropped_connection_and_is_saved_once(
    visit, faults, live_server, reviewer
):
    outfall = steps.outfall(reviewer)
    phone = visit(reviewer, width=PHONE)
    page, context = phone.page, phone.page.context
    save = page.get_by_role("button", name="Save the screening")
    form = f"{live_server.url}{outfall.get_absolute_url()}screen/"
    phone.open(form)
    phone.sees("This form now works without a signal")

    context.set_offline(True)
    phone.fill({"Hours since it rained": "20"})
    phone.sees("it will not count toward the schedule")
    phone.fill({"Hours since it rained": "72", "Detergents": "1.5"})
    phone.answer("Flow", "Trickle")
    phone.answer("Floatables", "3 Many")
    phone.answer("Kind of floatables", "Suds")
    phone.attach_photo("Photos", "pipe.jpg")
    expect(save).to_be_in_viewport()
    save.click()
    phone.sees("No connection", "kept on this device", "pipe.jpg")

    page.reload()
    phone.sees("the entries that you left on this device", "pipe.jpg")
    expect(phone.field("Detergents")).to_have_value("1.5")

    context.set_offline(False)
    Session.objects.all().delete()
    save.click()
    phone.sees("you have been signed out")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Sign in again").click()
    other = Visitor(opened.value, faults)
    other.fill({"E-mail": reviewer.email, "Password": builders.PASSWORD})
    with other.page.expect_navigation():
        other.main.get_by_role("button", name="Sign in").click()
    other.page.close()

    page.evaluate(LOSE_ONE_ANSWER)
    save.click()
    phone.sees("No connection")
    assert Screening.objects.count() == 1
    phone.press("Save the screening")
    phone.sees("Rating: suspect", "Detergents: 1.5 mg/L", "Suds, many")
    assert Screening.objects.get().photos.count() == 1

    page.goto(form)
    expect(phone.field("Detergents")).to_be_empty()
    expect(phone.main).not_to_contain_text("pipe.jpg")
    assert [fault for fault in faults if "ERR_INTERNET_DISCONNECTED" not in fault] == []
