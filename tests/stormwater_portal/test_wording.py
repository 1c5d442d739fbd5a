"""No municipality's name, titles or sections are written into the code or the templates."""

import ast
import re
from pathlib import Path

import pytest

from standards.profile import DEFAULT_PROFILE
from tests import words

ROOT = Path(__file__).parents[2]
PACKAGES = ("stormwater_portal", "idde", "enforcement", "permits", "casework", "standards")
COMMENTS = {
    "templates": r"(?s){#.*?#}|{% comment.*?endcomment %}",
    "static": r"(?s)/\*.*?\*/|(?<![:\"'])//[^\n]*",
}


def literals(source):
    """Without docstrings, or a model field's `help_text`, which is for maintainers."""
    tree, unseen = ast.parse(source), set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr):
            unseen.add(node.value)
        elif isinstance(node, ast.ClassDef) and node.name == "Migration":
            return
        elif isinstance(node, ast.Call) and ast.unparse(node.func).startswith("models."):
            unseen.update(word.value for word in node.keywords if word.arg == "help_text")
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in unseen:
            yield node.value


def test_no_string_in_the_code_names_a_municipality():
    found = [
        (str(path.relative_to(ROOT)), hit)
        for package in PACKAGES
        for path in (ROOT / package).rglob("*.py")
        for literal in literals(path.read_text(encoding="utf-8"))
        if literal != DEFAULT_PROFILE
        for hit in words.found_in(literal)
    ]
    assert found == []


@pytest.mark.parametrize("folder", COMMENTS)
def test_no_template_script_or_style_names_a_municipality(folder):
    found = [
        (str(path.relative_to(ROOT)), hit)
        for path in (ROOT / folder).rglob("*")
        if path.suffix in {".html", ".txt", ".js", ".css"} and "vendor" not in path.parts
        for hit in words.found_in(re.sub(COMMENTS[folder], "", path.read_text(encoding="utf-8")))
    ]
    assert found == []


def test_the_scan_tells_what_a_user_reads_from_what_a_maintainer_does():
    source = '''
def act():
    """The Town must answer (§ 266-9C)."""
    note = models.TextField(help_text="The Town's own.")
    field = forms.CharField(help_text="Ask the Director.")
    return f"Under § 266-4, tell {who} or the town.", "town", "0a1b-4266-9", "$1,266.00"
'''
    assert {text for text in literals(source) if words.found_in(text)} == {
        "Under § 266-4, tell ",
        " or the town.",
        "Ask the Director.",
    }
