"""`hookgen recipes`."""

from hookgen.cli.options import AsJson, SchemaFile
from hookgen.cli.printing import print_json, print_table
from hookgen.project.location import current_schema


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
