"""A slip of the finger is told from a name that a library changed."""

import pytest
from mlassay.runner.base.misspelling import is_misspelt


@pytest.mark.parametrize(
    ("name", "real"),
    [("shortern", "shorten"), ("max_token", "max_tokens"), ("timeuot", "timeout"), ("tenperature", "temperature")],
)
def test_one_edit_of_a_letter_is_a_slip(name, real):
    assert is_misspelt(name, ["other", real])


@pytest.mark.parametrize(
    ("name", "real"),
    [
        ("sheetname", "sheet_name"),
        ("string_", "strings"),
        ("adamax", "Adamax"),
        ("float96", "float16"),
        ("mat", "max"),
        ("nb_epoch", "epochs"),
        ("label", "abels"),
        ("timeout", "timeout"),
    ],
)
def test_a_renaming_or_a_distant_name_is_not(name, real):
    assert not is_misspelt(name, ["other", real])
