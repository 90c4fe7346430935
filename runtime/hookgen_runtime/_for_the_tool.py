"""All that the `hookgen` tool may use of the runtime. A hook never imports this module."""

from ._dialect import (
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
from ._dispatch import denies_at_start, notice_answer
from ._folder import (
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
from ._handlers import DEFAULT_TIMEOUT, check_options
from ._launcher import FOR_ADOPTED, RECORDING_SWITCH, WHOLE_FOLDER, longest_launch
from ._log import LOG_FORMAT, OLDER_LOG, is_logging
from ._on_first_use.adopted.answers import Flaw, HostReading
from ._on_first_use.adopted.calls import Act, result_holding, spelt_call
from ._on_first_use.adopted.children import in_windows_shell, run_child, windows_shell
from ._on_first_use.adopted.hooks import SPARE_SECONDS
from ._on_first_use.adopted.matchers import is_list_of_names, selects
from ._on_first_use.adopted.payloads import implied_keys, payload_of
from ._on_first_use.adopted.records import FORMAT as ADOPTED_FORMAT
from ._on_first_use.adopted.records import Record, name_and_event
from ._on_first_use.adopted.rulings import rule_on
from ._on_first_use.adopted.starting import same_anywhere, words_of
from ._on_first_use.adopted.tables import (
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
from ._on_first_use.adopted.translation import Translator
from ._on_first_use.borrowed import digest as entry_digest
from ._on_first_use.failures import Failure
from ._on_first_use.git import git_folder, is_linked_worktree
from ._on_first_use.housekeeping import make_ignored_folder
from ._on_first_use.mcp import SERVER_VARIABLE
from ._on_first_use.programs import interpreter_named_in
from ._on_first_use.recording import FORMAT as RECORDING_FORMAT
from ._on_first_use.secrets import hide_secrets
from ._on_first_use.settings import SETTINGS, SOURCES, settings_files, typed_as
from ._on_first_use.state import locked
from ._on_first_use.typescript import typescript_key
from ._on_first_use.typescript.nodes import NODE_NEEDED, Nodes
from ._personal import DAMAGE, LAST_MOMENT, SWITCH_FORMAT, PersonalFiles, prepare_folder
from ._rules import fill, replaced, rewrite, strings
from ._scripts import IMPORT_SECONDS
from ._stdio import REPORT_VARIABLE, WARNING_PREFIX
from ._tables import (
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
    TextLimit,
    ToolConventions,
    ToolKind,
    ToolTable,
    WireTable,
    Write,
)
from ._tool import Tool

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
