import tarfile
from functools import cache

import pytest

from compat.release import ARCHIVES

collect_ignore = ["sources"]


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    """Gives a release's unpacked archive. Tests change only copies of it."""

    @cache
    def unpack(version):
        folder = tmp_path_factory.mktemp("release")
        with tarfile.open(ARCHIVES / f"{version}.tar.xz") as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)  # Python 3.10.12
            archive.extractall(folder)
        return folder

    return unpack


@pytest.fixture(scope="session")
def release(unpacked):
    """The first release, from which an upgrade changes the most."""
    return unpacked("0.1.0")
