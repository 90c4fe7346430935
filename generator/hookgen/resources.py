"""Finds what ships with hookgen, in a wheel or in a checkout."""

from importlib.util import find_spec
from pathlib import Path

from hookgen.errors import HookgenError

_PACKAGE = Path(__file__).parent
_DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]

TEMPLATES = _DATA / "templates"
MANUAL = _DATA / "docs"
STOCK_SCHEMA = _DATA / "schema" / "hooks.schema.json"
META_SCHEMAS = _DATA / "schema" / "meta"


def version() -> str:
    from importlib.metadata import version as installed_version

    return installed_version("hookgen")


def package_sources(name: str) -> dict[str, str]:
    """The modules of one of our packages, by their path, read without importing it."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise HookgenError(f"The package {name} is missing. Install hookgen again.")
    modules = sorted(
        path for path in Path(spec.origin).parent.iterdir() if path.suffix in (".py", ".pyi")
    )
    return {f"{name}/{module.name}": module.read_text("utf-8") for module in modules}
