"""The two ways in which a request goes unanswered."""


class Unavailable(Exception):
    """A package, program or model is missing, so the call can't be answered for any input."""


class BadInput(Exception):
    """This one input or request can't be used."""
