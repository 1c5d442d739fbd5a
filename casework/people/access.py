"""Access is refused unless a view grants it."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from casework.people.models import Role, User

View = TypeVar("View")


class SignedInRequest(HttpRequest):
    """For annotations: a request that has passed any grant but `public`."""

    user: User


def _granting(admits: Callable[[User], bool] | None) -> Callable[[View], View]:
    def mark(view: Any) -> Any:
        view.admits = admits
        return view

    return mark


def public(view: View) -> View:
    return _granting(None)(view)


def signed_in(view: View) -> View:
    """For views that go on to ask what this person may see, as every case page does."""
    return _granting(lambda user: True)(view)


def staff(*roles: Role) -> Callable[[View], View]:
    """Any staff member, or only those who may act in one of the given roles today."""
    return _granting(lambda user: bool(user.powers() & set(roles or Role)))


def director_only(view: View) -> View:
    return _granting(lambda user: user.is_director)(view)


class RefuseByDefaultMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Any, args: Any, kwargs: Any
    ) -> HttpResponse | None:
        view = getattr(view, "view_class", view)
        if view.__module__.startswith("allauth."):
            return None  # These guard themselves.
        if not hasattr(view, "admits"):
            raise PermissionDenied
        if view.admits is None:
            return None
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        if not view.admits(request.user):
            raise PermissionDenied
        return None
