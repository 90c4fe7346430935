"""`new` and `recipes`."""

import shlex
from enum import Enum
from typing import Annotated

import typer

from hookgen.cli import choices
from hookgen.cli.common import (
    AsJson,
    Folder,
    ForUser,
    SchemaFile,
    complete_event,
    print_json,
    print_table,
)
from hookgen.cli.registering import carry_out, print_registration
from hookgen.errors import UsageError
from hookgen.project.locating import current_schema, find_project, require_own_root
from hookgen.reading import shown

commands = typer.Typer()


class Language(str, Enum):
    python = "python"
    bash = "bash"


def _complete_recipe(incomplete: str) -> list[str]:
    from hookgen.project.recipes import recipe_names

    return [name for name in recipe_names() if name.startswith(incomplete)]


@commands.command()
def new(
    event: Annotated[
        str | None,
        typer.Argument(help="Such as PreToolUse, in any case.", autocompletion=complete_event),
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="The script's name. Default: the event's or the recipe's.")
    ] = None,
    recipe: Annotated[
        str | None,
        typer.Option(help="Start from a recipe, not an event.", autocompletion=_complete_recipe),
    ] = None,
    lang: Annotated[
        Language, typer.Option(help="The script's language.", case_sensitive=False)
    ] = Language.python,
    sdk: Annotated[
        bool, typer.Option("--sdk", help="A callback for the Copilot SDK, which is not registered.")
    ] = False,
    host: choices.AddHosts = None,
    folder: Folder = None,
    user: ForUser = False,
    agent: choices.Agent = None,
    python: choices.Python = None,
    schema_file: SchemaFile = None,
) -> None:
    """Write a hook and its test, and register it. The packages that it needs are copied in."""
    from hookgen.project import recipes, scaffolding
    from hookgen.registration.plan import plan_install

    if (event is None) == (recipe is None):
        raise UsageError(
            "Give an event or a --recipe. `hookgen events` and `hookgen recipes` list them."
        )
    if sum([recipe is not None, sdk, lang is Language.bash]) > 1:
        raise UsageError("--recipe, --sdk and --lang bash do not go together.")
    project = find_project(folder, user=user)
    require_own_root(project)
    choices.choose_schema(project, schema_file)
    choices.choose_hosts(project, host)
    choices.choose_python(project, python)
    chosen_name = None if name is None else scaffolding.module_name(name)
    if event is None:
        files = recipes.recipe_files(project, str(recipe), chosen_name)
    else:
        style = "sdk" if sdk else lang.value
        files = scaffolding.skeleton_files(project, project.schema.event(event), chosen_name, style)
    scaffolding.require_unused(files)
    script, test = files
    choices.choose_agent(project, agent, [script.name])
    plan = plan_install(project, files)
    carry_out(plan)
    print_registration(plan, about=None if host else script)  # a new host matters to them all
    where = "" if folder is None else f" --dir {shlex.quote(str(folder))}"
    steps = [
        ("Edit", shown(script)),
        ("Attach", f"from {script.stem} import HOOKS, then create_session(hooks=HOOKS)")
        if sdk
        else ("Try", f"hookgen try {shlex.quote(shown(script))}"),
        ("Test", f"pytest {shlex.quote(shown(test))}"),
        ("Check", f"hookgen check{' --user' if user else ''}{where}"),
    ]
    print("\nNext:")
    print_table([(f"  {step}", text) for step, text in steps])
    if not user:
        print("Commit all of these files: a teammate then needs only Python 3.9.")


@commands.command("recipes")
def list_recipes(as_json: AsJson = False, schema_file: SchemaFile = None) -> None:
    """List the recipes, and the hosts on which each works."""
    from hookgen.project.recipes import describe_recipes

    schema = current_schema(schema_file)
    found = describe_recipes(schema)
    if as_json:
        print_json([vars(recipe) for recipe in found])
        return
    rows = [[recipe.name, *recipe.hosts.values(), recipe.summary] for recipe in found]
    print_table([["RECIPE", *schema.hosts, "DOES"], *rows])
    print(
        "\nStart from one with `hookgen new --recipe NAME`. It then says what `partly` leaves out."
    )
