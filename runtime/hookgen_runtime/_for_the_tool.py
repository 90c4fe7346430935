"""All that the `hookgen` tool may use of the runtime. A hook never imports this module."""

# Every name below is imported so that it is exported.
# mypy: implicit-reexport
# ruff: noqa: F401

from ._adopted.hooks import SPARE_SECONDS
from ._adopted.records import FORMAT as ADOPTED_FORMAT
from ._adopted.records import Record, name_and_event
from ._adopted.translation import Translator
from ._call.dispatch import notice_answer
from ._call.failure_policy import denies_at_start
from ._call.failures import Failure
from ._call.handlers import DEFAULT_TIMEOUT, check_options
from ._call.modes import MODES_KEY, Modes
from ._dangers.rules import RULES as CODED_RULES
from ._emulation.answers import Flaw, ParsedAnswer
from ._emulation.calls import ToolAction, result_holding, tool_call_for
from ._emulation.commands import command_words, normalized_command
from ._emulation.matchers import is_list_of_names, selects
from ._emulation.outputs import interpret_output
from ._emulation.payloads import implied_keys, payload_of
from ._emulation.processes import in_windows_shell, run_child, windows_shell
from ._emulation.tables import (
    AnswerKey,
    AnswerTable,
    FormTable,
    HostProfile,
    MatcherTable,
    SentKey,
    StartRules,
    Toolbox,
    ToolProfile,
)
from ._files.git import git_folder, is_linked_worktree
from ._files.mcp_servers import SERVER_VARIABLE
from ._files.modes import read_modes
from ._files.settings import settings_files, typed_as
from ._launch.borrowed import digest as entry_digest
from ._launch.entry import longest_launch
from ._launch.folder import (
    ADOPTED,
    AGENT_MARK,
    MAX_SCRIPT_BYTES,
    OWN_FILES,
    TYPESCRIPT_MODULE,
    ScriptText,
    adopted_names,
    comments_named,
    declarations,
    hook_names,
    is_test,
    may_be_source,
    names_changed_files,
    read_folder,
    record_paths,
)
from ._launch.ignored_folders import make_ignored_folder
from ._launch.launcher import RECORDING_SWITCH
from ._launch.programs import interpreter_named_in
from ._launch.recording import FORMAT as RECORDING_FORMAT
from ._launch.scripts import IMPORT_SECONDS
from ._launch.stdio import REPORT_VARIABLE, WARNING_PREFIX
from ._location import (
    ARCHIVE,
    LAUNCHER,
    MANIFEST,
    RULES_SUFFIX,
    SETTINGS,
    SOURCES,
    WRAPPER,
    cache_folder,
    is_rule_file,
    name_without_suffix,
)
from ._personal.commands import PERSONAL_COMMANDS, run_personal_command
from ._personal.files import PersonalFiles, owner_of, prepare_folder
from ._personal.known_hooks import scripts_named
from ._personal.log_reader import LoggedCall, LogReader
from ._personal.place import CommandPlace
from ._personal.switch import Disabled, off_text
from ._personal.terminal import CommandError
from ._personal.times import iso_time, local_time, seconds_in
from ._rules.built_in import INDEX_FILE as FAMILY_INDEX_FILE
from ._rules.built_in import family_sources
from ._rules.built_in import make_index as make_family_index
from ._rules.examples import failed_examples
from ._rules.matches import DECISIONS
from ._rules.places import line_of, too_slow
from ._rules.reading import RuleFileError, parse_tables
from ._rules.scanning import PROMPT_EVENT, RULES_SECONDS, TOOL_EVENT
from ._rules.validation import mistakes_in
from ._secrets import hide_secrets
from ._typescript import typescript_key
from ._typescript.nodes import NODE_NEEDED, Nodes
from ._wire.answers import encode, past_limits
from ._wire.json_rules import fill, replaced, rewrite, strings
from ._wire.payloads import (
    CONVERTERS,
    PayloadError,
    camel,
    decode,
    event_of,
    recognise,
    spellings,
    spelt_event,
)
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
