from uuid import uuid4

from django.test import Client

from stormwater_portal.api import tokens


def secret_of(user, **options):
    return tokens.issue(user, name=str(uuid4()), **options)[1]


def bearing(secret):
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"})


def program(user):
    """A client with one of this person's tokens and no session."""
    return bearing(secret_of(user))


def items(client, name, **asked):
    return client.get(f"/api/v1/{name}/", asked).json()["items"]


def refusal(response):
    assert response["Content-Type"] == "application/json"
    assert response.json()["detail"]
    return response.status_code
