"""Chooses among a source's scripts: all that can run here, or those that `--only` names."""

import re
from pathlib import Path

from hookgen.errors import HookgenError, did_you_mean
from hookgen.project.imports import imports_in
from hookgen.project.scanner import launchers_view
from hookgen.runtime import may_be_source, scripts_named
from hookgen.schema.model import Schema
from hookgen.sources.contents import NoHooksFound, SourceFiles


def select(schema: Schema, contents: SourceFiles, only: list[str]) -> list[str]:
    """Take out of `contents` what is not to be copied. Gives the files that `only` names."""
    texts = contents.texts
    top = {name: text.encode() for name, text in texts.items() if "/" not in name}
    views = {name: launchers_view(schema, Path(name), source) for name, source in top.items()}
    imported = {f"{one.module}.py" for source in top.values() for one in imports_in(source)}
    hooks = {
        name
        for name, view in views.items()
        if may_be_source(name)
        and not view.is_for_an_sdk
        and (view.declared or ((view.mentioned or view.is_in_doubt) and name not in imported))
    }
    agents = {name for name in hooks if views[name].is_an_agents or _is_an_agents(contents, name)}
    named = [_script_named(word, hooks - agents) for word in only]
    chosen = set(named) or hooks - agents
    if not chosen:
        cause = f"It has no hook in {contents.folder} that another project could run."
        raise NoHooksFound(" ".join([cause, *contents.notes]))
    for name in sorted(agents) if not only else ():
        contents.notes.append(f"{name} belongs to a custom agent, so it is left out.")
    modules = {name for name in top if name.endswith(".py")} - hooks if only else set()
    kept = _with_what_they_use(texts, texts.keys() - hooks - modules | chosen, modules)
    contents.texts = {name: text for name, text in texts.items() if name in kept}
    _require_what_is_imported(contents, hooks - chosen)
    return sorted(set(named))


def _is_an_agents(contents: SourceFiles, name: str) -> bool:
    """Release 0.1.0 kept this in the manifest, and not in the script."""
    agents = contents.manifest.get("agents")
    lists = agents.values() if isinstance(agents, dict) else ()
    is_listed = any(isinstance(names, list) and name in names for names in lists)
    return is_listed or bool(contents.manifest.get("agents_only"))


def _script_named(word: str, hooks: set[str]) -> str:
    found = scripts_named(word, hooks)
    if len(found) != 1:
        raise HookgenError(
            f"--only {word} does not match exactly one of the source's "
            f"hooks.{did_you_mean(word, hooks)} The source has: "
            f"{', '.join(sorted(hooks)) or 'none'}."
        )
    return found[0]


def _with_what_they_use(texts: dict[str, str], kept: set[str], modules: set[str]) -> set[str]:
    """A module comes if any file that comes has its name as a word: a shell script may run it."""
    reached = sorted(kept)
    for name in reached:
        words = set(re.findall(r"[\w-]+", texts[name]))
        reached += [one for one in sorted(modules) if one[:-3] in words and one not in reached]
    return set(reached)


def _require_what_is_imported(contents: SourceFiles, other_hooks: set[str]) -> None:
    """A guard whose import stayed behind would deny every call."""
    for name, text in contents.texts.items():
        for one in imports_in(text.encode()) if name.endswith(".py") else ():
            if f"{one.module}.py" in other_hooks:
                raise HookgenError(
                    f"{name} imports {one.module}.py, which is a hook that would be left out. "
                    "Name it with --only too, or move what they share into a module."
                )
            if one.module in contents.left_out and not one.is_optional:
                raise HookgenError(
                    f"{name} imports {one.module}, which is named like a test, and so is not "
                    "copied. Rename that module."
                )
