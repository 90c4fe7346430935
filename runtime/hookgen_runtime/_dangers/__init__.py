"""block-dangerous: the rules that ask what a command would lose.

`suspects` picks the lines that need a look, and `judging` takes their commands in order. `removals`
and `code` read what a command would remove, and `files` judges that. `discards`, `commits`,
`stashes` and `pushes` judge git. `rules` has each rule's ID and its words. The rules that go by a
command's text alone are in `_rules/families`.
"""

from __future__ import annotations

from .._rules.built_in import built_in_matches
from .suspects import DOT_NET_SIGNS, may_lose_something

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .._call.models import ToolInput
    from .._rules.matches import RuleMatch


def find_dangers(
    event: ToolInput, *, removable_paths: Iterable[str] = (), database_clients: Iterable[str] = ()
) -> list[RuleMatch]:
    """The built-in rules that a shell command breaks, each with its reason.

    Rules that are off by default are listed too, with `is_off` set. `answer_for` ignores those
    unless `$modes` switches them on. `removable_paths` may always be removed, and are written as in
    `.gitignore`. `database_clients` names programs that take SQL, besides the well-known ones.
    """
    tool = event.tool
    commands = tool.commands
    if any(command.is_guess for command in commands):
        from .rules import denial

        return [denial("unchecked", cause="it is too deeply nested")]
    matches = built_in_matches(event, database_clients=database_clients)
    is_suspect = any(may_lose_something(one) for command in commands for one in command._expanded)
    if is_suspect or any(sign in tool.command for sign in DOT_NET_SIGNS):
        from .judging import losses_by

        matches = losses_by(event, removable_paths) + matches
    return matches
