"""A checkout for block-dangerous to judge commands in. The commands are never run."""

import subprocess

from hookgen_events import PreToolUseInput
from hookgen_runtime import find_dangers

FILES = """src/cart.py src/tax.py docs/guide.md build/make.sh node_modules/a/index.js dist/app.js
src/__pycache__/a.pyc .env data/shop.sqlite3 ../home/Documents/tax.pdf ../home/.bashrc"""


class Workshop:
    """On the branch `topic`, with ignored build folders, `.env` and database, and one stash.

    With `has_unsaved_work`, `src/cart.py` is changed, `drafts/plan.md` is untracked, and the
    branch `unmerged` has a commit of its own.
    """

    def __init__(self, top, *, has_unsaved_work=False):
        self.root, self.home = top / "my shop", top / "home"
        self.write(".gitignore", "node_modules/\ndist/\n__pycache__/\n.env\ndata/\n")
        for name in FILES.split():
            self.write(name, "A = 1\n")
        self.git("init", "-q", "-b", "main")
        self.commit()
        self.git("branch", "merged")
        self.git("checkout", "-qb", "unmerged")
        if has_unsaved_work:
            self.write("src/new.py", "B = 1\n")
            self.commit()
        self.git("checkout", "-qb", "topic", "main")
        self.write("src/tax.py", "A = 2\n")
        self.git("stash", "-q")
        if has_unsaved_work:
            self.write("src/cart.py", "A = 3\n")
            self.write("drafts/plan.md")

    def write(self, name, text="Not saved.\n"):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def git(self, *words):
        settings = ["user.name=Dev", "user.email=dev@example.com", "protocol.file.allow=always"]
        options = [word for setting in settings for word in ("-c", setting)]
        subprocess.run(["git", *options, *words], cwd=self.root, check=True, capture_output=True)

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-qm", "Change")

    def denials(self, line, cwd="", **settings):
        return denials(line, self.root / cwd, **settings)


def denials(line, cwd, *, with_those_off=False, **settings):
    """Each rule's reason, by its name. PowerShell starts with `PS> `, and ⏎ breaks a line."""
    tool = "PowerShell" if line.startswith("PS> ") else "Bash"
    given = {"command": line.removeprefix("PS> ").replace("⏎", "\n")}
    event = PreToolUseInput(host="claude", tool_name=tool, tool_input=given, cwd=str(cwd))
    matches = [one for one in find_dangers(event, **settings) if with_those_off or not one.is_off]
    return {one.rule.removeprefix("block_dangerous/"): one.reason for one in matches}
