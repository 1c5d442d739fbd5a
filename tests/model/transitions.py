"""Every transition of every state machine in the portal, found by looking."""

from django.apps import apps
from django_fsm import FSMFieldMixin


def name_of(model, method):
    """Such as "Appeal.decide". One that a table inherits from another table is its parent's."""
    owners = [model, *model._meta.get_parent_list()]
    return f"{[owner for owner in owners if hasattr(owner, method)][-1].__name__}.{method}"


def machines():
    """The models that have a state."""
    return [
        model
        for model in apps.get_models()
        if not model._meta.proxy and any(isinstance(f, FSMFieldMixin) for f in model._meta.fields)
    ]


def declared():
    return {
        name_of(model, name)
        for model in machines()
        for ancestor in model.__mro__
        for name, method in vars(ancestor).items()
        if "_django_fsm" in getattr(method, "__dict__", ())
    }
