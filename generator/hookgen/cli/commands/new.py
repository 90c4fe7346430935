"""`hookgen new`."""

import shlex
from enum import Enum
from typing import Annotated

import typer

from hookgen.cli import choices
from hookgen.cli.locking import one_at_a_time
from hookgen.cli.options import (
    Folder,
    ForUser,
    SchemaFile,
    complete_event,
)
from hookgen.cli.plans import carry_out, print_registration
from hookgen.cli.printing import print_table
from hookgen.errors import UsageError, shown
from hookgen.project.location import find_project, require_own_root


class Language(str, Enum):
    python = "python"
    bash = "bash"
    typescript = "typescript"


def _complete_recipe(incomplete: str) -> list[str]:
    from hookgen.project.recipes import recipe_names

    return [name for name in recipe_names() if name.startswith(incomplete)]


@one_at_a_time
def new(
    event: Annotated[
        str | None,
        typer.Argument(
            metavar="EVENT",
            help="The event to handle, such as PreToolUse. Letter case is ignored.",
            autocompletion=complete_event,
        ),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="The new file's name. Default: the name of the event or recipe, or `team` for a"
            " rule file.",
        ),
    ] = None,
    recipe: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Copy this ready-made hook. `hookgen recipes` lists them.",
            autocompletion=_complete_recipe,
        ),
    ] = None,
    rules: Annotated[
        bool, typer.Option("--rules", help="Write a rule file, which needs no code.")
    ] = False,
    lang: Annotated[
        Language, typer.Option(help="The script's language.", case_sensitive=False)
    ] = Language.python,
    sdk: Annotated[
        bool,
        typer.Option(
            "--sdk",
            help="Write a callback for the Copilot SDK. With --host claude, write it for the "
            "Claude Agent SDK.",
        ),
    ] = False,
    host: choices.AddHosts = None,
    folder: Folder = None,
    user: ForUser = False,
    agent: choices.Agent = None,
    python: choices.Python = None,
    schema_file: SchemaFile = None,
) -> None:
    """Create a hook and its test, and register the hook.

    hookgen's runtime is copied into the hooks folder too.
    """
    from hookgen.install.plan import plan_install
    from hookgen.own_files.committed import has_typescript
    from hookgen.project import recipes, scaffolds
    from hookgen.project.rule_files import new_rule_file
    from hookgen.project.settings import unset_settings
    from hookgen.runtime import NODE_NEEDED, SETTINGS

    if sum([event is not None, recipe is not None, rules]) != 1:
        raise UsageError(
            "Give exactly one of EVENT, --recipe NAME and --rules. `hookgen events` lists the "
            "events, and `hookgen recipes` lists the recipes."
        )
    if sum([recipe is not None or rules, sdk, lang is not Language.python]) > 1:
        first = "--rules" if rules else "--recipe"
        raise UsageError(f"{first}, --sdk and a --lang other than python can't be used together.")
    project = find_project(folder, user=user)
    require_own_root(project)
    choices.choose_schema(project, schema_file)
    choices.choose_hosts(project, host)
    choices.choose_python(project, python)
    chosen_name = None if name is None or rules else scaffolds.module_name(name)
    named = [name for word in host or () for name in word.split(",")]
    served = scaffolds.sdk_host(project.schema, named) if sdk else None
    if rules:
        files = new_rule_file(project, name)
    elif event is None:
        files = recipes.recipe_files(project, str(recipe), chosen_name)
    else:
        chosen_event = project.schema.event(event)
        files = scaffolds.skeleton_files(project, chosen_event, chosen_name, lang.value, served)
    written = scaffolds.already_written(files)
    scaffolds.require_unused({path: text for path, text in files.items() if path not in written})
    script, *tests = files
    choices.choose_agent(project, agent, [script.name])
    plan = plan_install(project, files)
    if not plan.changes or any(change.path in written for change in plan.changes):
        scaffolds.require_unused(files)  # there is no killed run to finish
    carry_out(plan)
    print_registration(plan, about=None if host else script)  # a new host matters to them all
    where = "" if folder is None else f" --dir {shlex.quote(str(folder))}"
    sample = ' --shell "npm publish"' if rules else ""
    unset = unset_settings(script) if recipe else []
    steps = [
        *(("Set", f'"{one}" in {shown(script.with_name(SETTINGS))}') for one in unset),
        ("Edit", shown(script)),
        ("Attach", f"from {script.stem} import HOOKS, then {served.sdk.attach}")
        if served and served.sdk
        else ("Try", f"hookgen try {shlex.quote(shown(script))}{sample}"),
        *(("Test", f"pytest {shlex.quote(shown(test))}") for test in tests),
        ("Check", f"hookgen check{' --user' if user else ''}{where}"),
    ]
    print("\nNext:")
    print_table([(f"  {step}", text) for step, text in steps])
    if not user:
        node = f" and {NODE_NEEDED}" * has_typescript(plan.scripts)
        print(f"Commit all of these files. A teammate then needs only Python 3.9{node}.")
