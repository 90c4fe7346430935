"""Prints the archive's tables of how each host runs a hook. Only adopted hooks load them."""

from hookgen.resources import RUNTIME_SOURCES
from hookgen.schema.host_profile import host_profile
from hookgen.schema.model import Schema
from hookgen.targets.python.literals import docstring, table
from hookgen.targets.rendering import render

PROFILE_PREFIX = f"{RUNTIME_SOURCES.name}/_adopted/profile_"


def profile_modules(schema: Schema) -> dict[str, str]:
    """Each module's text, by its path in the archive."""
    return {
        f"{PROFILE_PREFIX}{host.name}.py": render(
            "package/host_profile.py",
            summary=docstring(f"How {host.title} starts a hook, and reads its answer."),
            profile=table(host_profile(schema, host)),
        )
        for host in schema.hosts.values()
    }
