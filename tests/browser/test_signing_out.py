# The headless browser keeps no page alive for Back, so a second tab stands in for one.
COME_BACK = "dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))"


def test_back_shows_no_case_after_signing_out(visit, live_server, under_review, director):
    page = visit(director).page
    kept = page.context.new_page()
    answer = kept.goto(live_server.url + under_review.get_absolute_url())
    assert answer.headers["cache-control"] == "private, no-cache"
    assert not kept.evaluate(f"{COME_BACK}; document.body.hidden")

    with page.expect_navigation():
        page.get_by_role("button", name="Sign out").click()
    kept.wait_for_function("() => localStorage.getItem('signed-out-at')")
    with kept.expect_navigation():
        kept.evaluate(COME_BACK)
    assert "/accounts/login/" in kept.url
