"""`hookgen generate`."""

from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hookgen.cli.choices import choose_schema
from hookgen.cli.locking import one_at_a_time
from hookgen.cli.options import (
    SchemaFile,
)
from hookgen.cli.plans import print_upgrades
from hookgen.cli.printing import counted
from hookgen.errors import UsageError, shown
from hookgen.files.changes import apply
from hookgen.project.location import Project, find_project, require_own_root
from hookgen.resources import STOCK_SCHEMA
from hookgen.runtime import ARCHIVE
from hookgen.schema import STOCK, load_schema

if TYPE_CHECKING:
    from hookgen.install.plan import Plan


class Flavour(str, Enum):
    pydantic = "pydantic"
    dataclass = "dataclass"
    typeddict = "typeddict"
    msgspec = "msgspec"
    typescript = "typescript"


def generate(
    schema_file: SchemaFile = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="The folder to write to. Default: the project's hooks folder, or else "
            "`generated`.",
        ),
    ] = None,
    models: Annotated[
        Flavour | None,
        typer.Option(
            help="Also write hookgen_models, with models for this library. With `typescript`, "
            "write only hookgen_events.mts."
        ),
    ] = None,
    reference: Annotated[
        bool,
        typer.Option(
            "--reference", help="Write the reference even when the output is a hooks folder."
        ),
    ] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing. Exit 1 if the files are out of date.")
    ] = False,
    watch: Annotated[
        bool, typer.Option("--watch", help="Generate again whenever the schema is saved.")
    ] = False,
) -> None:
    """Write the typed models and the Markdown reference.

    A hooks folder remembers the schema that you give.
    """
    from hookgen.schema.watch import watch as watch_schema

    if not watch:
        raise typer.Exit(_generate(schema_file, out, models, reference, check=check))
    if check:
        raise UsageError("--watch and --check can't be used together.")
    watch_schema(
        _source(find_project(), schema_file), lambda: _generate(schema_file, out, models, reference)
    )


def _source(project: Project, schema_file: Path | None) -> Path:
    remembered = project.root / project.manifest.schema if project.manifest.schema else STOCK
    return STOCK_SCHEMA if (schema_file or remembered) == STOCK else schema_file or remembered


@one_at_a_time
def _generate(
    schema_file: Path | None,
    out: Path | None,
    models: Flavour | None,
    reference: bool,
    *,
    check: bool = False,
) -> int:
    from hookgen.targets.drift import drift
    from hookgen.targets.flavours import FLAVOUR, flavour_files
    from hookgen.targets.python.classes import describe_classes
    from hookgen.targets.python.package import PACKAGE, package_files
    from hookgen.targets.reference.pages import REFERENCE, reference_files
    from hookgen.targets.typescript.module import MODULE, typescript_files

    project = find_project()
    folder = (out or (project.folder if project.is_installed else Path("generated"))).absolute()
    holds_hooks = folder.resolve() == project.folder.resolve()
    source = _source(project, schema_file)
    # The stock schema was checked when its models were generated, and a hooks folder gets those.
    schema = load_schema(STOCK if holds_hooks and source == STOCK_SCHEMA else source)
    is_typescript = models is Flavour.typescript
    printed = (
        [(FLAVOUR, flavour_files(schema, models.value))] if models and not is_typescript else []
    )
    plan = None
    if holds_hooks:
        plan = _as_installed(project, schema_file, check=check, needs_typescript=is_typescript)
    elif (folder / ARCHIVE).exists():
        raise UsageError(
            f"{shown(folder)} is a hooks folder, whose models are in {ARCHIVE}. Run `hookgen "
            "install --dir` on it from its own project, or choose another --out."
        )
    elif is_typescript:
        printed.append((MODULE, typescript_files(schema)))
    else:
        printed.append((PACKAGE, package_files(schema, describe_classes(schema))))
    if reference or not (holds_hooks or is_typescript) or REFERENCE.is_in(folder):
        printed.append((REFERENCE, reference_files(schema, describe_classes(schema))))
    drifts = [drift(target, files, folder) for target, files in printed]
    changes = [change for stale, _ in drifts for change in stale]
    foreign = [path for _, theirs in drifts for path in theirs]
    if plan:
        plan.changes = changes = [*plan.changes, *changes]
    if not check:
        if plan:
            plan.carry_out()
        else:
            apply(changes)
        print(f"{shown(folder)}: {counted(len(changes), 'file')} changed.")
        return 0
    for change in changes:
        print(f"would {change.verb} {shown(change.path)}")
    for path in foreign:
        print(f"left over, and not hookgen's: {shown(path)}")
    if changes or foreign:
        print("Run `hookgen generate`, with the same options.")
    return 1 if changes or foreign else 0


def _as_installed(
    project: Project, schema_file: Path | None, *, check: bool, needs_typescript: bool
) -> "Plan":
    """In a folder of hooks the models are in the archive, and the entries must match them."""
    from hookgen.install.plan import plan_install
    from hookgen.own_files.committed import has_typescript

    require_own_root(project)
    if check and schema_file not in (None, STOCK):  # nothing is remembered, so it may be anywhere
        project.manifest.schema = project.relative(Path(str(schema_file)))
    else:
        choose_schema(project, schema_file)
    plan = plan_install(project)
    if needs_typescript and not has_typescript(plan.scripts):
        raise UsageError(
            "A hooks folder holds hookgen_events.mts only while it has a TypeScript hook. Write "
            "one with `hookgen new EVENT --lang typescript`, or choose another --out."
        )
    print_upgrades(plan, is_done=not check)
    return plan
