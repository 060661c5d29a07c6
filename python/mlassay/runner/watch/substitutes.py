"""Why the program got a stand-in for something. The engine acts on the cause, and only prints the words."""

import enum


class Cause(enum.Enum):
    NOT_INSTALLED = "not_installed"
    IMPORT_FAILS = "import_fails"
    LACKS_NAME = "lacks_name"  # the package is installed, in a version without this name
    UNUSABLE = "unusable"  # a client that mlassay supplied can't do what the program asks of it
    SUPPLIED = "supplied"  # mlassay supplied a working equivalent
    OUT_OF_REACH = "out_of_reach"  # the network, a device, a file or a setting that a test does not have
