from io import StringIO

import pytest
from django.core.management import CommandError, call_command


def run(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def refusal(*arguments):
    with pytest.raises(CommandError) as raised:
        run(*arguments)
    return str(raised.value)
