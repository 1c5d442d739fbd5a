"""Who is asking. A token that is offered and is wrong never falls back on the session."""

from django.http import HttpRequest
from django.urls import reverse
from ninja.errors import HttpError
from ninja.security import APIKeyQuery, HttpBasicAuth, HttpBearer, SessionAuth

from casework.people import two_factor
from casework.people.models import User
from stormwater_portal.api import tokens
from stormwater_portal.api.models import Token


class ApiRequest(HttpRequest):
    """For annotations: a request that one of the classes below has let in."""

    auth: User


def _token(request: HttpRequest, secret: str) -> Token:
    token = tokens.recognize(secret.strip())
    if token is None:
        raise HttpError(401, "That token is unknown or has been revoked.")
    if token.reach == Token.Reach.LAYERS and not request.path.endswith(".geojson"):
        raise HttpError(403, "That token reads only the map layers.")
    return token


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User:
        return _token(request, token).owner


class Basic(HttpBasicAuth):
    """The token is the password. The user name is ignored."""

    def authenticate(self, request: HttpRequest, username: str, password: str) -> User:
        return _token(request, password).owner


class LayerKey(APIKeyQuery):
    """Addresses end up in logs and shared maps, so only a token for layers may be in one."""

    param_name = "key"

    def authenticate(self, request: HttpRequest, key: str | None) -> User | None:
        if key is None:
            return None
        token = _token(request, key)
        if token.reach != Token.Reach.LAYERS:
            raise HttpError(403, "Only a token made for map layers can be put in an address.")
        return token.owner


class Session(SessionAuth):
    def __call__(self, request: HttpRequest) -> User | None:
        # Someone who is not signed in is told to send a token, not that a CSRF check failed.
        if not request.user.is_authenticated:
            return None
        if two_factor.is_owed_by(request.user):
            raise HttpError(403, f"Set up two-factor sign-in first, at {reverse('mfa_index')}.")
        return super().__call__(request)


USUAL = [Bearer(), Basic(), Session()]
FOR_LAYERS = [LayerKey(), *USUAL]
