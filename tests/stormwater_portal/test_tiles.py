import pytest
from django.core.exceptions import ImproperlyConfigured

from stormwater_portal import environment


def test_by_default_a_map_calls_no_other_server(db, client):
    page = client.get("/report/")
    assert "img-src 'self' data:;" in page["Content-Security-Policy"] + ";"
    assert b'data-tiles=""' in page.content


@pytest.mark.parametrize(
    ("url", "source"),
    [
        ("https://tiles.example.org:8443/{z}/{x}/{y}.png?k=1", "https://tiles.example.org:8443"),
        ("https://{s}.example.org/{z}/{y}/{x}{r}", "https://*.example.org"),
    ],
)
def test_only_the_tile_server_is_added_to_the_policy(monkeypatch, url, source):
    monkeypatch.setenv("STORMWATER_TILE_URL", url)
    assert environment.tiles() == (url, [source])


@pytest.mark.parametrize(
    "url", ["example.org/{z}/{x}/{y}", "https://example.org/map", "https://a; b/{z}/{x}/{y}"]
)
def test_a_wrong_address_for_tiles_is_named(monkeypatch, url):
    monkeypatch.setenv("STORMWATER_TILE_URL", url)
    with pytest.raises(ImproperlyConfigured, match="STORMWATER_TILE_URL"):
        environment.tiles()
