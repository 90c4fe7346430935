"""These tests read other people's files in place, from the folder that HOOKGEN_CORPUS names."""

import os

import pytest

if "HOOKGEN_CORPUS" not in os.environ:
    pytest.exit("Set HOOKGEN_CORPUS to a folder that holds configs/ and upstream/codex/.", 2)
