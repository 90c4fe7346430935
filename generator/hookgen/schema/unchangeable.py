"""Lists the tool results that reach a host's model whatever a hook answers."""

from dataclasses import dataclass

from hookgen.schema.model import Field, Host

_RESULTS = {
    "always": "any result",
    "the tool is not an MCP tool": "the result of a tool other than an MCP tool",
    "a command fails": "the output of a command that fails",
    "a command is slow": "what a command prints while it is still running",
}


@dataclass(frozen=True)
class UnchangeableResult:
    what: str
    is_of_one_tool: bool = False


def replaces_the_result(field: Field) -> bool:
    return field.behaviour.get("replaces") == "tool_response"


def unchangeable_results(host: Host) -> list[UnchangeableResult]:
    limit = host.tools.naming.get("unchangeable_results")
    general = [UnchangeableResult(_RESULTS[limit["when"]])] if limit else []
    return general + [
        UnchangeableResult(f"what {name} reads", is_of_one_tool=True)
        for name, tool in host.tools.names.items()
        if tool.skips_result_hooks
    ]
