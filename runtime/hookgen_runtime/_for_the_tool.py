"""All that the `hookgen` tool may use of the runtime. A hook never imports this module."""

from ._adopted.answers import Flaw, HostReading
from ._adopted.calls import Act, result_holding, spelt_call
from ._adopted.children import in_windows_shell, run_child, windows_shell
from ._adopted.hooks import SPARE_SECONDS
from ._adopted.matchers import is_list_of_names, selects
from ._adopted.payloads import implied_keys, payload_of
from ._adopted.records import FORMAT as ADOPTED_FORMAT
from ._adopted.records import Record, name_and_event
from ._adopted.rulings import rule_on
from ._adopted.starting import same_anywhere, words_of
from ._adopted.tables import (
    AnswerKey,
    AnswerTable,
    FormTable,
    Home,
    HomeTool,
    MatcherTable,
    SentKey,
    Starting,
    Toolbox,
)
from ._adopted.translation import Translator
from ._call.dispatch import denies_at_start, notice_answer
from ._call.failures import Failure
from ._call.handlers import DEFAULT_TIMEOUT, check_options
from ._call.settings import SETTINGS, SOURCES, settings_files, typed_as
from ._files.git import git_folder, is_linked_worktree
from ._files.mcp_servers import SERVER_VARIABLE
from ._launch.borrowed import digest as entry_digest
from ._launch.folder import (
    ADOPTED,
    AGENT_MARK,
    LAUNCHER,
    MANIFEST,
    MAX_SCRIPT_BYTES,
    TYPESCRIPT_MODULE,
    ScriptText,
    comments_named,
    declarations,
    is_test,
    may_be_source,
    names_changed_files,
    read_folder,
    record_paths,
)
from ._launch.ignored_folders import make_ignored_folder
from ._launch.launcher import FOR_ADOPTED, RECORDING_SWITCH, WHOLE_FOLDER, longest_launch
from ._launch.programs import interpreter_named_in
from ._launch.recording import FORMAT as RECORDING_FORMAT
from ._launch.scripts import IMPORT_SECONDS
from ._launch.stdio import REPORT_VARIABLE, WARNING_PREFIX
from ._personal.files import DAMAGE, LAST_MOMENT, SWITCH_FORMAT, PersonalFiles, prepare_folder
from ._personal.log import LOG_FORMAT, OLDER_LOG, is_logging
from ._personal.state import locked
from ._secrets import hide_secrets
from ._typescript import typescript_key
from ._typescript.nodes import NODE_NEEDED, Nodes
from ._wire.dialect import (
    CONVERTERS,
    PayloadError,
    camel,
    decode,
    encode,
    event_of,
    past_limits,
    recognise,
    spellings,
    spelt_event,
)
from ._wire.json_rules import fill, replaced, rewrite, strings
from ._wire.tables import (
    Catalog,
    Channel,
    Denial,
    Derive,
    EventTable,
    FieldTable,
    HostRequirements,
    HostTable,
    Mark,
    OwnConfig,
    Rewrite,
    SdkTable,
    StatusToo,
    TextLimit,
    ToolConventions,
    ToolKind,
    ToolTable,
    WireTable,
    Write,
)
from ._wire.tool import Tool

__all__ = [
    "ADOPTED",
    "ADOPTED_FORMAT",
    "AGENT_MARK",
    "CONVERTERS",
    "DAMAGE",
    "DEFAULT_TIMEOUT",
    "FOR_ADOPTED",
    "IMPORT_SECONDS",
    "LAST_MOMENT",
    "LAUNCHER",
    "LOG_FORMAT",
    "MANIFEST",
    "MAX_SCRIPT_BYTES",
    "NODE_NEEDED",
    "OLDER_LOG",
    "RECORDING_FORMAT",
    "RECORDING_SWITCH",
    "REPORT_VARIABLE",
    "SERVER_VARIABLE",
    "SETTINGS",
    "SOURCES",
    "SPARE_SECONDS",
    "SWITCH_FORMAT",
    "TYPESCRIPT_MODULE",
    "WARNING_PREFIX",
    "WHOLE_FOLDER",
    "Act",
    "AnswerKey",
    "AnswerTable",
    "Catalog",
    "Channel",
    "Denial",
    "Derive",
    "EventTable",
    "Failure",
    "FieldTable",
    "Flaw",
    "FormTable",
    "Home",
    "HomeTool",
    "HostReading",
    "HostRequirements",
    "HostTable",
    "Mark",
    "MatcherTable",
    "Nodes",
    "OwnConfig",
    "PayloadError",
    "PersonalFiles",
    "Record",
    "Rewrite",
    "ScriptText",
    "SdkTable",
    "SentKey",
    "Starting",
    "StatusToo",
    "TextLimit",
    "Tool",
    "ToolConventions",
    "ToolKind",
    "ToolTable",
    "Toolbox",
    "Translator",
    "WireTable",
    "Write",
    "camel",
    "check_options",
    "comments_named",
    "declarations",
    "decode",
    "denies_at_start",
    "encode",
    "entry_digest",
    "event_of",
    "fill",
    "git_folder",
    "hide_secrets",
    "implied_keys",
    "in_windows_shell",
    "interpreter_named_in",
    "is_linked_worktree",
    "is_list_of_names",
    "is_logging",
    "is_test",
    "locked",
    "longest_launch",
    "make_ignored_folder",
    "may_be_source",
    "name_and_event",
    "names_changed_files",
    "notice_answer",
    "past_limits",
    "payload_of",
    "prepare_folder",
    "read_folder",
    "recognise",
    "record_paths",
    "replaced",
    "result_holding",
    "rewrite",
    "rule_on",
    "run_child",
    "same_anywhere",
    "selects",
    "settings_files",
    "spellings",
    "spelt_call",
    "spelt_event",
    "strings",
    "typed_as",
    "typescript_key",
    "windows_shell",
    "words_of",
]
