"""The tool's one way in to the runtime: the names that `_for_the_tool` declares.

The tool never imports `hookgen_runtime` by that name. Under pytest, or in a folder of hooks, the
name finds the project's own copy, which may be older or broken. So this module acts as a package
over the sources that came with the tool.
"""

from typing import TYPE_CHECKING

from hookgen.resources import RUNTIME_SOURCES

if TYPE_CHECKING:
    from hookgen_runtime._for_the_tool import *  # noqa: F403
else:
    __path__ = [str(RUNTIME_SOURCES)]
    from hookgen.runtime._for_the_tool import *  # noqa: F403
