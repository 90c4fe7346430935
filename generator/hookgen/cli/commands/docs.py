"""`hookgen docs`."""

from pathlib import Path
from typing import Annotated

import typer

from hookgen.cli.options import SchemaFile
from hookgen.errors import UsageError, shown
from hookgen.project.location import find_project, find_projects
from hookgen.schema import load_schema


def docs(
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder to build the site in.")
    ] = None,
    schema_file: SchemaFile = None,
    source: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="The git URL from which readers install hookgen. "
            "The default is the URL that hookgen was installed from.",
        ),
    ] = None,
    workflow: Annotated[
        bool,
        typer.Option("--workflow", help="Write a GitHub Pages workflow that publishes the site."),
    ] = False,
    skill: Annotated[
        bool,
        typer.Option("--skill", help="Write a skill that teaches an agent to write hooks here."),
    ] = False,
) -> None:
    """Build a documentation site, or write a skill for agents.

    The site holds the manual, the reference, and this project's hooks.
    """
    from hookgen.listing import list_hooks
    from hookgen.project.skill import write_skill
    from hookgen.targets.site.build import build_site
    from hookgen.targets.site.source import install_source
    from hookgen.targets.site.workflow import SOURCE_VARIABLE, write_workflow

    if out is None and not (workflow or skill):
        raise UsageError("Say where the site goes, with --out DIR.")
    if skill and schema_file and out is None:
        raise UsageError("The skill is written from the project's own schema. Leave out --schema.")
    url = install_source(source)
    project = find_project()
    if skill:
        for change in write_skill(project):
            name = shown(change.path)
            print(f"{name} is up to date" if change.old == change.new else f"{change.verb}d {name}")
    if workflow:
        print(f"created {shown(write_workflow(project.root))}")
        print(
            f"On GitHub, set the variable {SOURCE_VARIABLE} to hookgen's git URL, and set the "
            "source of Pages to GitHub Actions."
        )
    if out is not None:
        schema = load_schema(schema_file) if schema_file else project.schema
        build_site(schema, list_hooks(find_projects(), is_personal=False), out.absolute(), url)
        if url is None:
            print("The site does not say where to get hookgen. Give its git URL with --source.")
        print(f"Open {shown(out / 'index.html')}.")
