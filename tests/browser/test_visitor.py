"""A journey's empty list of faults means something only if a fault would be on it."""


def test_a_bad_page_is_faulted_for_access_width_and_inline_style(visit, faults, live_server):
    visitor, url = visit(width=375), f"{live_server.url}/bad/"
    visitor.page.route(
        url,
        lambda route: route.fulfill(
            content_type="text/html",
            headers={"Content-Security-Policy": "default-src 'self'"},
            body=f'<link rel="icon" href="/static/icon.svg"><input><p style="top:0">{"w" * 200}',
        ),
    )
    visitor.open(url)
    for fault in ("axe label", "overflows sideways", "Content Security Policy"):
        assert fault in "\n".join(faults)
