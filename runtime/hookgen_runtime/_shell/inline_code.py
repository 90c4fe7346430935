"""The code that a line gives to an interpreter, and the shell commands that this code starts."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .command import ShellCommand
    from .expressions import CodeCall

# An interpreter's language, the options whose value is code, and its other options with a value.
_JAVASCRIPT = ("javascript", "-e -p --eval --print", "-r --require --import --input-type")
INTERPRETERS = {
    **dict.fromkeys(("python", "pypy", "py", "ipython"), ("python", "-c", "-m -W -X")),
    **dict.fromkeys(("node", "nodejs", "bun", "deno", "tsx", "ts-node"), _JAVASCRIPT),
    "perl": ("script", "-e -E", "-M -m -I"),
    "ruby": ("script", "-e", "-r -I"),
    "lua": ("script", "-e", "-l"),
    **dict.fromkeys(("awk", "gawk"), ("script", "--source", "-F -v -f")),
    "php": ("script", "-r", "-d"),
}
_SIGNS_OF_A_COMMAND = {
    "python": ("system", "popen", "subprocess", "exec", "spawn"),
    "javascript": ("child_process", "execSync", "spawn", "execa"),
    "script": ("system", "exec", "popen", "spawn", "passthru", "capture", "`", "%x", "qx"),
}
_PYTHON_OWNERS = ("", "os", "subprocess", "sp", "asyncio", "__import__")
_STARTERS = {
    "python": "system popen run call check_call check_output getoutput getstatusoutput"
    " execv execvp create_subprocess_shell create_subprocess_exec",
    "javascript": "exec execsync execfile execfilesync spawn spawnsync execa execasync",
    "script": "system exec execute popen spawn passthru shell_exec capture2 capture3 popen3",
}


def interpreter_of(program: str) -> tuple[str, str, str] | None:
    return INTERPRETERS.get(program.rstrip("0123456789."))


def calls_in(command: ShellCommand, signs: tuple[str, ...]) -> list[CodeCall]:
    """The calls in the command's inline code, which is read only if it has one of the signs."""
    interpreter = interpreter_of(command.program)
    text = "\n".join([*command.arguments, command.stdin]) if interpreter else ""
    if not interpreter or not any(sign in text for sign in signs):
        return []
    from .expressions import CodeReader

    language, options, valued = interpreter
    code = command.option_values(*options.split(), valued=valued)
    operands = command.operands(f"{options} {valued}")
    if language == "javascript" and code[:1] == ["e"]:  # `-pe CODE`
        code = operands[:1]
    elif not code and command.program.endswith("awk"):
        code = operands[:1] if "system(" in text else []
    elif not code and operands[:1] == ["eval"]:
        code = operands[1:2]
    elif not code and operands[:1] in ([], ["-"]) and not command.has_option("-m"):
        code = [command.stdin]
    calls = CodeReader("\n".join(code), language).calls
    evaluators = ("exec", "eval") if language == "python" else ("eval",)
    inner = [one.arguments[0][0] for one in calls if one.name in evaluators and one.arguments]
    return calls + CodeReader("\n".join(inner), language).calls


def started_by_code(command: ShellCommand) -> Iterator[tuple[str, str]]:
    """Each shell line that calls such as `os.system` and `execSync` would run."""
    language = (interpreter_of(command.program) or [""])[0]
    for call in calls_in(command, _SIGNS_OF_A_COMMAND.get(language, ())):
        given = call.arguments or [call.named.get("args", [])]
        if call.name not in _STARTERS[language].split() or not given[0]:
            continue
        if language == "python" and call.name != "system" and call.owner not in _PYTHON_OWNERS:
            continue
        if call.name.startswith("execv") and given[1:]:  # the list has the program's name too
            given, call.starts_with_a_list = given[1:2], True
        lines = given[0]
        if call.starts_with_a_list or (given[1:] and " " not in lines[0] and call.name != "popen"):
            lines = [" ".join(_quoted(word) for words in given for word in words)]
        steps = [call.folder, *call.named.get("cwd", [])[:1]]
        start = "".join(f"cd {_quoted(step)} && " for step in steps if step != ".")
        for line in lines:  # the interpreter has read its stdin, so the command gets none of it
            yield "posix", f"{start}{{ {line}\n}} <<<''"


def _quoted(word: str) -> str:
    """One word for a shell, in which what is unknown stays a variable."""
    word = "${HOME}" + word[1:] if word[:2] in ("~", "~/") else word
    for sign in '\\"`':
        word = word.replace(sign, f"\\{sign}")
    return '"' + word.replace("$(", "\\$(") + '"'
