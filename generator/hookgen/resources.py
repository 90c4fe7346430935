"""Finds what ships with hookgen, in a wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_IS_WHEEL = (_PACKAGE / "data").is_dir()
_CHECKOUT = _PACKAGE.parents[1]
_DATA = _PACKAGE / "data" if _IS_WHEEL else _CHECKOUT

TEMPLATES = _DATA / "templates"
MANUAL = _DATA / "docs"
STOCK_SCHEMA = _DATA / "schema" / "hooks.schema.json"
META_SCHEMAS = _DATA / "schema" / "meta"
RUNTIME_SOURCES = (_PACKAGE.parent if _IS_WHEEL else _CHECKOUT / "runtime") / "hookgen_runtime"
STOCK_MODELS = (_PACKAGE.parent if _IS_WHEEL else _CHECKOUT / "generated") / "hookgen_events"


def version() -> str:
    from importlib.metadata import version as installed_version

    return installed_version("hookgen")


def package_sources(package: Path) -> dict[str, str]:
    """The text of each module of a package, by its path from the package's parent."""
    modules = sorted(package.rglob("*.py"))
    return {
        path.relative_to(package.parent).as_posix(): path.read_text("utf-8") for path in modules
    }
