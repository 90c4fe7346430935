"""Says, for a script that changes results, which results of each host it can't reach."""

from collections.abc import Iterator

from hookgen.check.findings import Finding
from hookgen.project.location import Project
from hookgen.project.scripts import OutputUse, Script
from hookgen.schema.unchangeable import replaces_the_result, unchangeable_results

_STILL_SHOWN = (
    "If the call names a file that holds a secret, the script steps in before the call. A secret "
    "from elsewhere, such as `env` or a program's own output, still reaches the model"
)


def changes_a_result(use: OutputUse) -> bool:
    return any(replaces_the_result(use.event.outputs[name]) for name in use.values)


def acts_before_the_call(script: Script) -> bool:
    """Whether it does what redact-secrets does where a result can't be changed."""
    return script.path.is_file() and b"unmaskable_secret(" in script.path.read_bytes()


def uncovered_results(project: Project, script: Script) -> Iterator[Finding]:
    use = next(filter(changes_a_result, script.uses), None)
    for host in project.hosts if use and acts_before_the_call(script) else ():
        if results := [one.what for one in unchangeable_results(host)]:
            problem = f"No hook can change {', or '.join(results)}. {_STILL_SHOWN}"
            yield Finding("uncovered", script.path, "", problem, "", (host.name,), is_note=True)
