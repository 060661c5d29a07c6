import pytest
from mlassay.testing import confined

@confined(project=".")
def test_exits():
    raise SystemExit(0)

@confined(project=".")
def test_leaves():
    import os
    os._exit(0)

@confined(project=".")
def test_dies():
    import os
    os.abort()

@confined(project=".", seconds=1)
def test_loops():
    while True:
        pass

@confined(project="moved")
def test_has_no_project():
    pass

@confined(project=".")
def test_returns():
    with pytest.raises(KeyError):
        {}[0]
