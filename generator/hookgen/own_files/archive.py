"""Builds `hookgen.pyz`: the runtime and the models, as a zip of plain sources.

Its contents depend only on hookgen's version and the schema. Its bytes also depend on the zlib that
compressed it, so archives are compared by their contents.
"""

import io
import sys
import zipfile
import zlib
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from hashlib import sha256
from importlib.metadata import distributions

from hookgen.adopt.profiles import profile_modules
from hookgen.errors import HookgenError
from hookgen.project.location import Project
from hookgen.resources import RUNTIME_SOURCES, STOCK_MODELS, package_sources
from hookgen.runtime import FAMILY_INDEX_FILE, RULES_SUFFIX, make_family_index
from hookgen.schema import load_schema
from hookgen.schema.model import Host, Schema
from hookgen.targets.python.package import PACKAGE, package_files
from hookgen.targets.rendering import render
from hookgen.targets.typescript.module import javascript_source

RUNTIME = RUNTIME_SOURCES.name
PACKAGES = (RUNTIME, PACKAGE.folder)
JAVASCRIPT = "hookgen_events.js"  # the first file of the zip, where hookgen_events.mts reads it
TOMLI_VERSION = "2.3.0"  # it reads TOML 1.0, as `tomllib` does. pyproject.toml has the same pin
_HEADER_BYTES = 30  # of a file in a zip, before its name


@dataclass(frozen=True)
class Archive:
    files: dict[str, bytes]  # in the zip's order

    @cached_property
    def digest(self) -> str:
        """The SHA-256 of what `sha256sum` prints for the files, in the order of their names."""
        lines = (f"{sha256(self.files[name]).hexdigest()}  {name}\n" for name in sorted(self.files))
        return sha256("".join(lines).encode()).hexdigest()

    @property
    def _comment(self) -> bytes:
        """All that the launcher reads of an archive that it has already unpacked."""
        return f"hookgen-archive {len(self.files)} {self.digest}".encode()

    @cached_property
    def zipped(self) -> bytes:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            archive.comment = self._comment
            for name, data in self.files.items():
                entry = zipfile.ZipInfo(name)  # dated 1980
                entry.create_system, entry.external_attr = 3, 0o100644 << 16  # on Windows too
                archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
        return buffer.getvalue()

    def is_in(self, zipped: bytes) -> bool:
        """Whether this zip holds exactly these files."""
        try:
            with zipfile.ZipFile(io.BytesIO(zipped)) as archive:
                entries = archive.infolist()
                # JavaScript finds a file by going from each header to the next.
                starts = [0, *map(_end_of, entries[:-1])]
                return (
                    zipped.endswith(self._comment)
                    and archive.namelist() == list(self.files)
                    and [one.header_offset for one in entries] == starts
                    and all(_holds(zipped, one, self.files[one.filename]) for one in entries)
                    and archive.testzip() is None
                )
        except (zipfile.BadZipFile, zlib.error, ValueError, RuntimeError, EOFError):
            return False


def _end_of(entry: zipfile.ZipInfo) -> int:
    return entry.header_offset + _HEADER_BYTES + len(entry.filename) + entry.compress_size


def _holds(zipped: bytes, entry: zipfile.ZipInfo, data: bytes) -> bool:
    """`zipfile` stops at a file's stated size, but Node and `zipimport` run all of its stream."""
    name_at = entry.header_offset + _HEADER_BYTES
    start = name_at + len(entry.filename)
    stream = zlib.decompressobj(-zlib.MAX_WBITS)
    return (
        entry.compress_type == zipfile.ZIP_DEFLATED
        and zipped[name_at - 12 : name_at - 8] == entry.compress_size.to_bytes(4, "little")
        and zipped[name_at - 4 : name_at] == len(entry.filename).to_bytes(4, "little")  # no extras
        and stream.decompress(zipped[start : start + entry.compress_size], len(data) + 1) == data
        and stream.eof
    )


def archive_for(project: Project) -> Archive:
    return _own_archive(project.schema) if project.manifest.schema else _stock_archive()


@lru_cache(maxsize=4)
def _own_archive(schema: Schema) -> Archive:
    from hookgen.targets.python.classes import describe_classes

    return _archive(schema, package_files(schema, describe_classes(schema)))


@cache
def _stock_archive() -> Archive:
    return _archive(load_schema(), package_sources(STOCK_MODELS))


def _archive(schema: Schema, models: dict[str, str]) -> Archive:
    sources = package_sources(RUNTIME_SOURCES) | models
    del sources[f"{RUNTIME}/_for_the_tool.py"]  # no hook imports it
    sources |= profile_modules(schema)
    modules = {name: sources[name].encode() for name in sorted(sources) if name.endswith(".py")}
    javascript = {JAVASCRIPT: javascript_source(schema).encode()} | _bridges_code(schema)
    return Archive(javascript | modules | _rule_families() | _toml_parser())


def bridge_code_name(host: Host) -> str:
    """The name in the archive of the code that this host's bridge loads."""
    return f"bridges/{host.config.bridge}.js"


def _bridges_code(schema: Schema) -> dict[str, bytes]:
    shared = render("bridges/archived/launch.js")
    return {
        bridge_code_name(host): "\n".join(
            [shared, render(f"bridges/archived/{host.config.bridge}.js")]
        ).encode()
        for host in schema.hosts.values()
        if host.config.bridge
    }


def _rule_families() -> dict[str, bytes]:
    """With their parsed form, so that no call parses them, even where nothing can be cached."""
    paths = sorted(RUNTIME_SOURCES.rglob(f"*{RULES_SUFFIX}"))
    return {f"{RUNTIME}/{FAMILY_INDEX_FILE}": make_family_index()} | {
        path.relative_to(RUNTIME_SOURCES.parent).as_posix(): path.read_text("utf-8").encode()
        for path in paths
    }


def _toml_parser() -> dict[str, bytes]:
    """tomli's sources and licence, for Python 3.9 and 3.10, which have no `tomllib`."""
    installed = next(iter(distributions(name="tomli")), None)
    if installed is None or installed.version != TOMLI_VERSION:
        raise HookgenError(
            f"hookgen needs tomli {TOMLI_VERSION}, which it puts into the archive. "
            f"Run `{sys.executable} -m pip install tomli=={TOMLI_VERSION}`."
        )
    wanted = (one for one in installed.files or () if one.suffix == ".py" or one.name == "LICENSE")
    return dict(sorted((f"tomli/{one.name}", one.read_text("utf-8").encode()) for one in wanted))
