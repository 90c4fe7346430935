"""Builds the site in a scratch folder, then puts it in place beside whatever else is there."""

import importlib.util
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from hookgen.errors import HookgenError, shown
from hookgen.files.json_text import read_json
from hookgen.schema.model import Schema
from hookgen.targets.listing import Listing
from hookgen.targets.site.pages import site_sources

_NEEDED = ("sphinx", "furo", "myst_parser", "sphinx_design", "sphinx_copybutton")
_INVENTORY = ".hookgen-site.json"  # the files of the last build, which alone may be replaced


def build_site(schema: Schema, listing: Listing, out: Path, install_source: str | None) -> None:
    if not all(map(importlib.util.find_spec, _NEEDED)):
        raise HookgenError(
            "The site needs hookgen's docs extra. Install it with: "
            f'pip install "hookgen[docs] @ {install_source or "file:///PATH/TO/YOUR/CHECKOUT"}"'
        )
    with tempfile.TemporaryDirectory() as scratch:
        source, built = Path(scratch, "source"), Path(scratch, "built")
        for name, text in site_sources(schema, listing, install_source).items():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            (source / name).write_text(text, "utf-8", "replace")
        command = [
            sys.executable,
            "-m",
            "sphinx",
            "-q",
            "-b",
            "html",
            "-d",
            Path(scratch, "cache"),
            source,
            built,
        ]
        done = subprocess.run(
            list(map(str, command)), capture_output=True, text=True, errors="replace", check=False
        )
        if done.returncode:
            raise HookgenError(f"Sphinx could not build the site:\n{done.stderr.strip()}")
        print(done.stderr.replace(f"{source}/", ""), end="", file=sys.stderr)
        _put_in_place(built, out)


def _put_in_place(built: Path, out: Path) -> None:
    names = sorted(
        path.relative_to(built).as_posix() for path in built.rglob("*") if path.is_file()
    )
    listed = read_json(out / _INVENTORY) if (out / _INVENTORY).exists() else []
    present = {path.relative_to(out).as_posix() for path in out.rglob("*") if path.is_file()}
    former = {name for name in present if name in listed}
    for name in sorted((present - former).intersection(names)):
        raise HookgenError(
            f"{shown(out / name)} is not hookgen's. Move it, or choose another --out."
        )
    out.mkdir(parents=True, exist_ok=True)
    (out / _INVENTORY).write_text(json.dumps(sorted({*former, *names})))
    shutil.copytree(built, out, dirs_exist_ok=True)
    for name in former.difference(names):
        (out / name).unlink()
    (out / _INVENTORY).write_text(json.dumps(names))
