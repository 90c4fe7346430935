"""What hosts are told when an entry's hooks can't run at all."""

from dataclasses import dataclass

from hookgen.files.json_text import Json
from hookgen.project.location import Project
from hookgen.project.scripts import Script
from hookgen.runtime import denies_at_start, encode, fill, notice_answer
from hookgen.schema.examples import example_values
from hookgen.schema.model import Event, Host, Schema
from hookgen.schema.tables import catalog_table, event_table

REFUSES = 2  # the one exit status that every host takes for a deny
WARNS = 1
CAUSE = "{failure}"  # the wrapper or a bridge puts the cause of the failure here


def policy_of(script: Script, event: Event) -> str:
    """What to do if the script no longer imports: the strictest of its handlers' policies."""
    default = "deny" if event.gates else "warn"
    policies = {handler.on_error or default for handler in script.handlers_of(event)}
    return next(policy for policy in ("deny", "warn", "ignore") if policy in policies)


def entry_denies(project: Project, event: Event, scripts: list[Script]) -> bool:
    """Whether the entry for these scripts is a guard's, as against one that only watches."""
    table = event_table(project.schema, event)
    return any(denies_at_start(table, policy_of(script, event)) for script in scripts)


@dataclass(frozen=True)
class FailureAnswers:
    """`hosts` share one config."""

    schema: Schema
    hosts: list[Host]
    event: Event

    @property
    def readers(self) -> list[Host]:
        """The config's own hosts, and every host that may borrow it."""
        own = {host.name for host in self.hosts}
        everyone = self.schema.hosts.values()
        return [host for host in everyone if own & {host.name, *host.config.borrows}]

    def status(self, *, denies: bool) -> int:
        """An entry that only watches must exit with 0 where any other status would deny."""
        name = self.event.name
        wires = [host.wires[name] for host in self.readers if name in host.wires]
        any_status_denies = any(wire.process.blocking_exits == "all" for wire in wires)
        return REFUSES if denies else 0 if any_status_denies else WARNS

    def of_wrapper(self, *, denies: bool) -> tuple[int, Json]:
        """The exit status, and the answer to print with it."""
        status = self.status(denies=denies)
        if not denies:
            return status, {} if status else self.notice(CAUSE)
        fields = self.event.denial["answer"]
        withholds = any("replaces" in self.event.outputs[field].behaviour for field in fields)
        # A status leaves a result as it is on most hosts. Only an answer withholds it.
        processes = (host.wires[self.event.name].process for host in self.hosts)
        needs_answer = withholds and any(one.refusals_on_stderr != "reason" for one in processes)
        return 0 if needs_answer else status, self.denial()

    def denial(self) -> Json:
        words = {"place": "launcher", "failure": CAUSE}
        answer = {key: fill(value, words) for key, value in self.event.denial["answer"].items()}
        return self._for_all_hosts([answer] * len(self.hosts))

    def notice(self, text: str) -> Json:
        table = event_table(self.schema, self.event)
        return self._for_all_hosts([notice_answer(table, host.name, text) for host in self.hosts])

    def _for_all_hosts(self, answers: list[Json]) -> Json:
        """One answer for each host, in its own dialect, merged into one object."""
        merged: Json = {}
        tables = catalog_table(self.schema), event_table(self.schema, self.event)
        for host, answer in zip(self.hosts, answers, strict=True):
            body = encode(*tables, host.name, answer, example_values(host, self.event)).body
            merged |= body if isinstance(body, dict) else {}
        return merged
