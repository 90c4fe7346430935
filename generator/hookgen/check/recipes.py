"""Reports the recipes for which this hookgen has a newer text."""

from collections.abc import Iterator

from hookgen.check.findings import Finding
from hookgen.install.plan import Plan


def recipe_findings(plan: Plan) -> Iterator[Finding]:
    """One that stays behind is only a note, since `install` can't end it."""
    for upgrade in plan.recipes:
        if upgrade.obstacle:
            fix = f"See the difference with `{upgrade.diff_command}`"
            yield Finding("stale-recipe", upgrade.script, "", upgrade.summary, fix, is_note=True)
        for path in upgrade.texts:
            problem = (
                upgrade.summary if path == upgrade.script else "This recipe comes with a newer test"
            )
            yield Finding("stale-recipe", path, "", problem, "Run `hookgen install`")
