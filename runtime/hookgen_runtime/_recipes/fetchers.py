"""The programs that fetch, and where each is given its addresses."""

# Every operand of these is an address, and so is the value of each of these options.
ADDRESS_OPTIONS = {
    "curl": "--url -x --proxy --preproxy --socks4 --socks4a --socks5 --socks5-hostname --doh-url",
    "wget": "",
    "invoke-webrequest": "-Uri -Proxy",
    "invoke-restmethod": "-Uri -Proxy",
}
# The options whose value is a file of addresses, and the pattern of an address in that file.
LIST_OPTIONS = {
    "curl": (("-K", "--config"), r"""(?m)^\s*(?:--)?(?:url|proxy)[\s=:]+["']?([^\s"']+)"""),
    "wget": (("-i", "--input-file"), r"(?m)^\s*([^#\s]\S*)"),
}
# The first operand of these is an address, or a method that an address follows.
HTTPIE = {"http", "https", "xh", "xhs"}
HTTPIE_VALUED = "-a -A -o -p -s --auth --auth-type --output --print --session --timeout --verify"
# These fetch any argument that is a URL: always, or only under the listed subcommands.
TAKE_URLS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("aria2c", "axel", "wget2", "wcurl", "lynx", "w3m", "links", "elinks"), ()),
    **dict.fromkeys(("start-bitstransfer", "bitsadmin", "certutil", "yt-dlp", "websocat"), ()),
    **dict.fromkeys(("pip", "pip3", "pipx", "poetry", "pdm"), ("install", "download", "add")),
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun"), ("install", "i", "add")),
    **dict.fromkeys(("cargo", "gem"), ("install", "add")),
    "uv": ("pip", "add", "tool", "sync"),
    "git": ("clone", "fetch", "pull", "push", "ls-remote", "submodule", "remote"),
}
INTERPRETERS = r"python[\d.]*|py|node|deno|bun|ruby|perl|php"
# A call that fetches the URL in its first argument, in those languages or in PowerShell.
FETCHING_CALL = (
    r"\b(?:fetch|urlopen|urlretrieve|Request|file_get_contents|URI\.open|Download\w+"
    r"|Get\w*Async|(?:requests|httpx|axios|https?|\))\.(?:get|post|put|patch|delete|head))"
    r"""\(\s*f?\\?["'`]([a-z]+://[^\s"'`]+?)\\?["'`]"""
)
