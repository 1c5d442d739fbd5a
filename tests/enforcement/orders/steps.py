"""Orders for tests, made through the same functions that the pages call."""

from enforcement.orders.actions import permit, site

STOP = {
    "grounds": "Graded without a permit.",
    "terms": "All grading.",
    "release_terms": "Stabilize the soil.",
}


def stop_work(violation, director, **words):
    site.stop_work(violation, director, **STOP | words)
    return violation.orders.last()


def suspend(violation, director):
    permit.suspend(violation, director, grounds="No pond was dug.", release_terms="Dig it.")
    return violation.orders.last()


def revoke(violation, director):
    permit.revoke(violation, director, grounds="No pond was dug.")
    return violation.orders.last()
