"""The same programs run on the oldest Python, where every framework is a stub."""

import pytest
import test_world_libraries
import test_world_scripts
import test_world_stubs
import test_world_web
from provisions import bare_interpreter
from twins import Twins

PROGRAMS = {
    name: module.PROGRAMS[name]
    for module, names in (
        (test_world_scripts, ("argv", "async_loop")),
        (test_world_stubs, ("task_queue", "spread_stub", "stub_as_key", "rest_with_urllib")),
        (test_world_libraries, ("click_command",)),
        (test_world_web, ("flask_factory", "fastapi_upload", "django_function")),
    )
    for name in names
}


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    return Twins(tmp_path_factory, PROGRAMS, python=bare_interpreter("3.6"))


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(twins, name):
    twins.check(name)
