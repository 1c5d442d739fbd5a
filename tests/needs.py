"""Tests that need a browser, Pango or a server skip without it. In CI they fail instead."""

import os

import pytest


def need(present, what):
    if present:
        return present
    if os.environ.get("CI"):
        pytest.fail(f"CI must provide {what}")
    pytest.skip(f"needs {what}")
