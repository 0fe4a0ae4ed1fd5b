"""The one exception that means "your input", as opposed to "our bug"."""


class InputError(ValueError):
    """A file, table or option cannot be used. The message names it and the cause."""
