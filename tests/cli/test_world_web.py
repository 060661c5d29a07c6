"""Web handlers run unedited, with requests that are made up as they are read."""

import pytest
from program_files import read_program, read_programs
from twins import Twins

PROGRAMS = read_programs("world_web/batch")
PROGRAMS["site/albums/views"] = read_program("world_web/files/site/albums/views.py")
FILES = {
    "site/manage.py": 'import os\n\nos.environ.setdefault("DJANGO_SETTINGS_MODULE", "conf.settings")\n',
    "site/conf/__init__.py": "",
    "site/conf/settings.py": read_program("world_web/files/site/conf/settings.py"),
    "site/conf/urls.py": "urlpatterns = []\n",
    "site/albums/__init__.py": "",
    "site/albums/models.py": read_program("world_web/files/site/albums/models.py"),
}


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    return Twins(tmp_path_factory, PROGRAMS, files=FILES)


@pytest.mark.parametrize("name", PROGRAMS)
def test_handler(twins, name):
    twins.check(name)
