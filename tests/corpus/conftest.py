"""These tests read other people's files, in place. HOOKGEN_CORPUS names the folder that has them."""

import os

import pytest

if "HOOKGEN_CORPUS" not in os.environ:
    pytest.exit("Set HOOKGEN_CORPUS to a folder that holds configs/ and upstream/codex/.", 2)
