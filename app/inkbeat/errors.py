"""The one error that is the user's to mend."""


class InputError(ValueError):
    """Wrong input. The message is one line that names the cause, and is shown as it is."""
