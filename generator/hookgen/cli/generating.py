"""`generate`, `diff` and `docs`."""

from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from hookgen.cli.choices import choose_schema
from hookgen.cli.common import SchemaFile, counted, print_json
from hookgen.errors import UsageError
from hookgen.project.locating import Project, find_project, require_own_root
from hookgen.reading import shown
from hookgen.resources import STOCK_SCHEMA
from hookgen.schema import STOCK, load_schema
from hookgen.writing import Change, apply

commands = typer.Typer()


class Flavour(str, Enum):
    pydantic = "pydantic"
    dataclass = "dataclass"
    typeddict = "typeddict"
    msgspec = "msgspec"


class Format(str, Enum):
    text = "text"
    markdown = "markdown"
    json = "json"


@commands.command()
def generate(
    schema_file: SchemaFile = None,
    out: Annotated[
        Path | None, typer.Option(help="Default: the project's folder of hooks, or else generated.")
    ] = None,
    models: Annotated[
        Flavour | None, typer.Option(help="Also write hookgen_models, for this library.")
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing, and exit 1 on drift.")
    ] = False,
    watch: Annotated[
        bool, typer.Option("--watch", help="Generate again whenever the schema is saved.")
    ] = False,
) -> None:
    """Write the typed models and the Markdown reference. A folder of hooks remembers its schema."""
    from hookgen.generation import watching

    if not watch:
        raise typer.Exit(_generate(schema_file, out, models, check=check))
    if check:
        raise UsageError("--watch and --check do not go together.")
    watching.watch(
        _source(find_project(), schema_file), lambda: _generate(schema_file, out, models)
    )


def _source(project: Project, schema_file: Path | None) -> Path:
    remembered = project.root / project.manifest.schema if project.manifest.schema else STOCK
    return STOCK_SCHEMA if (schema_file or remembered) == STOCK else schema_file or remembered


def _generate(
    schema_file: Path | None, out: Path | None, models: Flavour | None, *, check: bool = False
) -> int:
    from hookgen.generation.annotations import annotate
    from hookgen.generation.flavours import flavour_files
    from hookgen.generation.output import drift
    from hookgen.generation.package import package_files
    from hookgen.generation.reference import reference_files

    project = find_project()
    folder = (out or (project.folder if project.is_installed else Path("generated"))).absolute()
    schema = load_schema(_source(project, schema_file))
    annotations = annotate(schema)
    files = reference_files(schema, annotations) | (
        flavour_files(schema, models.value) if models else {}
    )
    copies: list[Change] = []
    if folder.resolve() == project.folder.resolve():
        copies = _as_installed(project, schema_file, check=check)
    else:
        files |= package_files(schema, annotations)
    changes, foreign = drift(files, folder)
    if not check:
        apply([*copies, *changes])
        print(f"{shown(folder)}: {counted(len(copies) + len(changes), 'file')} changed.")
        return 0
    for change in (*copies, *changes):
        print(f"would {change.verb} {shown(change.path)}")
    for path in foreign:
        print(f"left over, and not hookgen's: {shown(path)}")
    if copies or changes or foreign:
        print("Run `hookgen generate`, with the same options.")
    return 1 if copies or changes or foreign else 0


def _as_installed(project: Project, schema_file: Path | None, *, check: bool) -> list[Change]:
    """In a folder of hooks the models are copies, and the entries must match them."""
    from hookgen.registration.plan import plan_install

    require_own_root(project)
    if check and schema_file not in (None, STOCK):  # nothing is remembered, so it may be anywhere
        project.manifest.schema = project.relative(Path(str(schema_file)))
    else:
        choose_schema(project, schema_file)
    return plan_install(project).changes


@commands.command()
def diff(
    old: Annotated[Path, typer.Argument(help="A schema, an overlay, or stock.")],
    new: Annotated[Path, typer.Argument(help="The same.")],
    output: Annotated[Format, typer.Option("--format", case_sensitive=False)] = Format.text,
) -> None:
    """List what changed between two schemas. Exits 1 if anything breaks Python or the wire."""
    from hookgen.comparing import changes_between
    from hookgen.generation.rendering import render

    changes = changes_between(load_schema(old), load_schema(new))
    breaking = sum(bool(change.breaks) for change in changes)
    if output is Format.json:
        print_json(
            {
                "breaking": bool(breaking),
                "changes": [{**vars(c), "breaks": c.breaks} for c in changes],
            }
        )
    else:
        summary = f"{counted(len(changes), 'change')}, {breaking} breaking."
        print(render(f"diff/{output.value}", changes=changes, summary=summary), end="")
    raise typer.Exit(1 if breaking else 0)


@commands.command()
def docs(
    out: Annotated[Path | None, typer.Option(help="Where the site goes.")] = None,
    schema_file: SchemaFile = None,
    workflow: Annotated[
        bool, typer.Option("--workflow", help="Write a GitHub Pages workflow that publishes it.")
    ] = False,
) -> None:
    """Build a static site. It holds the manual, the reference, and this project's hooks."""
    from hookgen.site.building import build_site
    from hookgen.site.workflow import SOURCE_VARIABLE, write_workflow

    if out is None and not workflow:
        raise UsageError("Say where the site goes, with --out DIR.")
    project = find_project()
    if workflow:
        print(f"created {shown(write_workflow(project.root))}")
        print(
            f"On GitHub, set the variable {SOURCE_VARIABLE} to hookgen's git URL, "
            "and have Pages build from Actions."
        )
    if out is not None:
        schema = load_schema(schema_file) if schema_file else project.schema
        build_site(schema, project, out.absolute())
        print(f"Open {shown(out / 'index.html')}.")
