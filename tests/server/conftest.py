import pytest

from tests.server.rig import Host, Rig


@pytest.fixture
def rig():
    rig = Rig()
    yield rig
    rig.close()


@pytest.fixture
def host(rig):
    return Host(rig)
