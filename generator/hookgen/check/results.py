"""Says, for a script that changes results, which results of each host it can't reach."""

from collections.abc import Iterator

from hookgen.check.findings import Finding
from hookgen.project.location import Project
from hookgen.project.scripts import OutputUse, Script

_RESULTS = {
    "always": "any result",
    "the tool is not an MCP tool": "the result of a tool other than an MCP tool",
    "a command fails": "the output of a command that fails",
    "a command is slow": "what a command prints while it is still running",
}
_STILL_SHOWN = (
    "The script acts first if the call names a file that holds a secret. A secret from elsewhere, "
    "as from `env` or a program's own output, still reaches the model"
)


def changes_a_result(use: OutputUse) -> bool:
    behaviours = (use.event.outputs[name].behaviour for name in use.values)
    return any(one.get("replaces") == "tool_response" for one in behaviours)


def acts_before_the_call(script: Script) -> bool:
    """Whether it does what redact-secrets does where a result can't be changed."""
    return script.path.is_file() and b"unmaskable_secret(" in script.path.read_bytes()


def uncovered_results(project: Project, script: Script) -> Iterator[Finding]:
    use = next(filter(changes_a_result, script.uses), None)
    for host in project.hosts if use and acts_before_the_call(script) else ():
        limit = host.tools.naming.get("unchangeable_results")
        results = [_RESULTS[limit["when"]]] if limit else []
        names = [name for name, tool in host.tools.names.items() if tool.skips_result_hooks]
        results += [f"what {name} reads" for name in names]
        if results:
            problem = f"No hook can change {', or '.join(results)}. {_STILL_SHOWN}"
            yield Finding("uncovered", script.path, "", problem, "", (host.name,), is_note=True)
