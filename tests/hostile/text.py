"""Text that would do harm if it were taken for anything but text. Each piece bears a tag."""

import re
import unicodedata

SIGNS = "=+-@"
OPENING = "{sign}1+1<script>z{tag}z</script>"
REST = (
    "\r\nBcc:z@example.org",
    "\"'onz=",
    "{{7*7}}",
    "{%z%}",
    "{0}{z}",
    "<img src=file:z>",
    "&lt;",
)
FOUND = re.compile(r"1\+1<script>z(\d+)z</script>")
# What each would leave behind: markup that was obeyed or escaped twice, a template, a format.
TRACES = re.compile(r"1\+1(z\d|&lt;|&amp;)|onz=(49|\{7\*7\})|\{z\}(&lt;|<(?!i|$)(?<!…))x")


class Tags(dict):
    """The number of each field that has been given the text."""

    def text_for(self, name, longest=None):
        """As many of the pieces as the field has room for, or nothing."""
        tag = self.get(name, len(self))
        text = OPENING.format(sign=SIGNS[tag % len(SIGNS)], tag=tag)
        if longest and len(text) > longest:
            return ""
        self[name] = tag
        for piece in REST:
            text += piece if len(text + piece) <= (longest or 1000) else ""
        return text

    def named(self, numbers):
        return {name for name, tag in self.items() if tag in numbers}


def tags_in(words):
    """Those that a person reads here. Lines may have been wrapped, and capitals changed."""
    words = "".join(unicodedata.normalize("NFKC", words).lower().split())
    trace = TRACES.search(words)
    assert not trace, words[max(0, trace.start() - 80) : trace.end() + 40]
    return {int(tag) for tag in FOUND.findall(words)}
