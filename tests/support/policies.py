"""A repository of shared hooks, for the tests of `add`, `update` and `remove`."""

from support.payloads import shell_call
from support.repository import Repository, denial

PIN = ".agents/hooks/hookgen_sources/policy.json"
GUARD = """
from hookgen_runtime import setting
from reasons import REASON

BLOCKED = setting("blocked", ["terraform"])

@on_pre_tool_use(tools=["shell"])
def guard(event):
    if event.tool.command in BLOCKED:
        return PreToolUseOutput.deny(REASON)
"""
STOP = "@on_stop()\ndef stop(event): ...\n"


class Policy(Repository):
    """It has a manifest and a launcher's name, but none of hookgen's copies, to be quick."""

    def __init__(self, root):
        super().__init__(root)
        self.write(".agents/hooks/hookgen.json", {"format": 1, "hosts": ["claude"]})
        self.write(".agents/hooks/hookgen_launcher.py", "")
        self.write(".agents/hooks/reasons.py", "REASON = 'Ask the platform team.'\n")
        self.script("guard", GUARD)
        self.url = self.root.as_uri()
        commit(self)

    def change(self, name, text):
        self.write(f".agents/hooks/{name}", text)
        return commit(self)


def git_says(repo, *arguments):
    return repo.git(*arguments).strip()


def commit(repo):
    repo.git("add", "-A")
    repo.git("commit", "-qm", "Change", "--allow-empty")
    return git_says(repo, "rev-parse", "HEAD")


def reason(repo, command, host="claude"):
    return denial(host, repo.call(host, shell_call(host, command, cwd=str(repo.root))))


def refusal(repo, *arguments, status=1):
    """The error of a command that must write nothing."""
    before = repo.snapshot()
    done = repo.run(*arguments, status=status)
    assert repo.snapshot() == before
    return done.err
