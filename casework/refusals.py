class Refused(Exception):
    """The rules do not allow what was asked. The message tells the person why.

    `field` names the argument at fault, so that a form can show the message beside it.
    """

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field
