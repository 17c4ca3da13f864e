"""The refusal to write a page whose words no longer fit its numbers."""

from memetics.core.errors import InputError


class StaleProseError(InputError):
    """The numbers have changed, and a sentence about them is no longer true."""
