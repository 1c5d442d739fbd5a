"""What belongs to one municipality, and so may come only from its profile."""

import re

# A citation, not any 266: that also occurs by chance in a sum, a UUID or a token.
PROPER = re.compile(
    r"(?i:sheboygan|public works)|(?:§|[Cc]hapter|[Cc]h\.)\s*266|(?<![\w-])266-\d|\b59024"
    r"|\bTowns?\b|\bDirectors?\b|\b(?:Onion|Mullet) River|Board of Zoning Appeals"
)
# In a sentence, not as the name of a key, a role, a class or an account.
COMMON = re.compile(r"(?i)\b(?:the|a|your|our|this) (?:town|director)(?![\w@]|[./-]\w)")


def found_in(text):
    """Each such word, with what surrounds it."""
    matches = (match for words in (PROPER, COMMON) for match in words.finditer(text))
    return [" ".join(text[max(0, m.start() - 40) : m.end() + 40].split()) for m in matches]
