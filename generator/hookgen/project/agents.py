"""Scripts that are one custom agent's own. Each says so in a comment, which no merge can lose:

# hookgen-agent: .github/agents/reviewer.agent.md
"""

import posixpath
from pathlib import Path

from hookgen.errors import FileError
from hookgen.files.text import BOM, read_text
from hookgen.project.location import Project
from hookgen.project.manifest import ALL_SCRIPTS
from hookgen.project.scripts import Script
from hookgen.runtime import AGENT_MARK, comments_named

AGENT_SUFFIX = ".md"


def agents_named_in(path: Path, source: bytes) -> list[str]:
    marks = list(comments_named(AGENT_MARK, source.decode(errors="replace")))
    for line, file in marks:
        if not file.lower().endswith(AGENT_SUFFIX):
            cause = (
                f"{AGENT_MARK} must be followed by the path of a custom agent's .md file, from "
                "the project's root."
            )
            raise FileError(path, cause, line)
    return [posixpath.normpath(file) for _, file in marks]


def scripts_by_agent(project: Project, scripts: list[Script]) -> dict[str, list[Script]]:
    remembered = project.manifest.agents
    for script in () if project.manifest.user else scripts:
        for file in (file for file in script.agents if file.startswith(("/", "../"))):
            raise FileError(script.path, f"names the agent {file}, which is outside the project.")
    files = dict.fromkeys([*remembered, *(file for script in scripts for file in script.agents)])
    return {
        file: [
            script
            for script in scripts
            if file in script.agents
            or {ALL_SCRIPTS, script.path.name} & {*remembered.get(file, ())}
        ]
        for file in files
    }


def move_marks_into_scripts(project: Project, new_files: dict[Path, str]) -> dict[Path, str]:
    """The new text of each script that the manifest gives to an agent. The manifest forgets it.

    That is how `--agent` marks a script, and how a project of release 0.1.0 is upgraded.
    """
    texts = dict(new_files)
    for file, names in list(project.manifest.agents.items()):
        for name in list(names):
            path = project.folder / name
            if name != ALL_SCRIPTS and (path in texts or path.is_file()):
                texts[path] = _marked(path, texts.get(path) or read_text(path), file)
                names.remove(name)
        if not names:
            del project.manifest.agents[file]
    return texts


def without_mark(script: Script, file: str) -> str:
    text = read_text(script.path)
    marks = {
        n for n, named in comments_named(AGENT_MARK, text) if posixpath.normpath(named) == file
    }
    kept = "".join(line for n, line in enumerate(text.splitlines(True), 1) if n not in marks)
    return BOM * text.startswith(BOM) + kept.removeprefix(BOM)


def without_marks(text: str) -> str:
    """The script as it was before any agent was named in it, with no BOM."""
    marks = {number for number, _ in comments_named(AGENT_MARK, text)}
    lines = enumerate(text.removeprefix(BOM).splitlines(keepends=True), 1)
    return "".join(line for number, line in lines if number not in marks)


def with_marks_of(path: Path, old: str, new: str) -> str:
    """The new text of a script, for the same agents as its old text."""
    for file in agents_named_in(path, old.encode()):
        new = _marked(path, new, file)
    return new


def _marked(path: Path, text: str, file: str) -> str:
    if file in agents_named_in(path, text.encode()):
        return text
    lines = text.removeprefix(BOM).splitlines(keepends=True)
    declaration = next(comments_named("hookgen", text), None)
    if declaration:  # below it, with the comment sign of that language
        position, sign = declaration[0], lines[declaration[0] - 1].split()[0][:2].rstrip("hH")
    else:  # below the #! and coding lines, which must stay on top
        position, sign = sum(line.startswith("#") for line in lines[:2] if lines[0][0] == "#"), "#"
    newline = "\r\n" if "\r\n" in text else "\n"
    lines.insert(position, f"{sign} {AGENT_MARK}: {file}{newline}")
    return BOM * text.startswith(BOM) + "".join(lines)
