import tarfile

import pytest

from compat.release import ARCHIVE

collect_ignore = ["sources"]


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """The unpacked archive. Tests change only copies of it."""
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(ARCHIVE) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # since Python 3.10.12
        archive.extractall(folder)
    return folder
