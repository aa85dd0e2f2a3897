"""The error for wrong input from a user."""


class InputError(ValueError):
    """Wrong input. The message is one line that names the cause, and is shown as it is."""
