"""`hookgen recipes`."""

from pathlib import Path
from typing import Annotated

import typer

from hookgen.cli.options import AsJson, SchemaFile
from hookgen.cli.printing import print_json, print_table
from hookgen.cli.sources import print_diff
from hookgen.errors import FileError, UsageError, shown
from hookgen.project.location import current_schema


def list_recipes(
    as_json: AsJson = False,
    schema_file: SchemaFile = None,
    diff: Annotated[
        Path | None,
        typer.Option(
            metavar="SCRIPT",
            help="Show how this script and its test differ from the current recipe.",
        ),
    ] = None,
) -> None:
    """List the ready-made hooks, and the hosts on which each works."""
    from hookgen.project.recipes import describe_recipes

    if diff is not None:
        if as_json:
            raise UsageError("--diff and --json can't be used together.")
        _print_difference(diff)
        return
    schema = current_schema(schema_file)
    found = describe_recipes(schema)
    if as_json:
        print_json([vars(recipe) for recipe in found])
        return
    rows = [[recipe.name, *recipe.hosts.values(), recipe.summary] for recipe in found]
    print_table([["RECIPE", *schema.hosts, "DOES"], *rows])
    print(
        "\nStart from one with `hookgen new --recipe NAME`. For a host marked `partly`, that "
        "command says what does not work."
    )


def _print_difference(script: Path) -> None:
    from hookgen.files.changes import Change
    from hookgen.files.text import read_text
    from hookgen.install.recipe_upgrades import test_of
    from hookgen.project.agents import without_marks
    from hookgen.project.recipe_history import edition_of
    from hookgen.project.recipes import recipe_texts

    edition = edition_of(script.stem, read_text(script))
    if edition is None:
        raise FileError(
            script, "does not resemble any recipe. Give a script that `hookgen new --recipe` wrote."
        )
    pairs = zip((script, test_of(script)), recipe_texts(edition.recipe), strict=True)
    changes = [
        Change(path, without_marks(read_text(path)), text) for path, text in pairs if path.is_file()
    ]
    different = [change for change in changes if change.diff()]
    if not different:
        print(f"{shown(script)} is the same as the current {edition.recipe} recipe.")
        return
    print(f"Lines with - are yours. Lines with + are from the current {edition.recipe} recipe.")
    for change in different:
        print_diff(change)
