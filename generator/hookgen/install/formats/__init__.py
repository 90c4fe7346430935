"""The formats of config that hookgen can edit in place."""

from pathlib import Path

from hookgen.errors import FileError
from hookgen.files.json_editor import JsonEditor
from hookgen.files.json_text import BrokenJson
from hookgen.install.formats.bridge_editor import BridgeEditor
from hookgen.install.formats.editor import Editor
from hookgen.project.agents import AGENT_SUFFIX
from hookgen.schema.model import Host

_OTHER_FORMATS = (".toml", ".yaml", ".yml", ".ini", ".xml", ".plist", ".js", ".ts", AGENT_SUFFIX)


def editor_for(hosts: list[Host], *, is_agent: bool) -> type[Editor]:
    if not is_agent:
        return BridgeEditor if any(host.config.bridge for host in hosts) else JsonEditor
    from hookgen.install.formats.frontmatter_editor import FrontmatterEditor  # YAML loads slowly

    return FrontmatterEditor


def require_editable(path: Path, *, is_agent: bool) -> None:
    if not is_agent and path.suffix.lower() in _OTHER_FORMATS:
        raise FileError(
            path,
            f"is a host's config, but hookgen can write only JSON configs, not {path.suffix}. "
            'Name a .json file under "config" in the host\'s schema file, or drop the host.',
        )


def open_config(path: Path, text: str, hosts: list[Host]) -> Editor:
    """`hosts` are those that read the file."""
    strict = [host.title for host in hosts if not host.loading.comments]
    editor = editor_for(hosts, is_agent=path.suffix.lower() == AGENT_SUFFIX)
    try:
        return editor(text, path, comments=not strict)
    except BrokenJson as error:
        if error.is_at_comment:
            error.add(f"A comment makes {' and '.join(strict)} ignore the whole file.")
        raise
