"""The programs that fetch. For each, the options that take a value which is not fetched."""

_CURL = (
    "-A -b -c -C -d -D -e -E -F -H -h -K -m -o -P -Q -r -t -T -u -U -w -x -X -y -Y -z"
    " --abstract-unix-socket --alt-svc --aws-sigv4 --cacert --capath --cert --cert-type --ciphers"
    " --config --connect-timeout --connect-to --continue-at --cookie --cookie-jar --crlfile"
    " --create-file-mode --data --data-ascii --data-binary --data-raw --data-urlencode"
    " --dump-header --etag-compare --etag-save --expect100-timeout --form --form-string --header"
    " --help --hsts --interface --json --keepalive-time --key --key-type --libcurl --limit-rate"
    " --local-port --mail-auth --mail-from --mail-rcpt --max-filesize --max-redirs --max-time"
    " --netrc-file --noproxy --oauth2-bearer --output --output-dir --parallel-max --pass"
    " --pinnedpubkey --proto --proto-default --proto-redir --proxy-cacert --proxy-cert"
    " --proxy-header --proxy-key --proxy-user --quote --range --rate --referer --request"
    " --request-target --resolve --retry --retry-delay --retry-max-time --speed-limit"
    " --speed-time --stderr --time-cond --tls-max --tls13-ciphers --trace --trace-ascii"
    " --unix-socket --upload-file --url-query --user --user-agent --variable --write-out"
)
_WGET = (
    "-a -A -B -D -e -i -I -l -n -o -O -P -Q -R -t -T -U -w -X --accept --accept-regex"
    " --append-output --base --body-data --body-file --ca-certificate --certificate --config"
    " --connect-timeout --cut-dirs --directory-prefix --dns-timeout --domains --execute"
    " --exclude-directories --exclude-domains --header --http-password --http-user"
    " --include-directories --input-file --level --limit-rate --load-cookies --method"
    " --output-document --output-file --password --post-data --post-file --private-key"
    " --progress --quota --read-timeout --referer --reject --reject-regex --save-cookies"
    " --timeout --tries --user --user-agent --wait --waitretry"
)
_CMDLET = (
    "-OutFile -InFile -Body -Headers -UserAgent -Method -CustomMethod -ContentType -Form"
    " -TimeoutSec -ConnectionTimeoutSeconds -OperationTimeoutSeconds -Credential -Authentication"
    " -Token -Certificate -CertificateThumbprint -SessionVariable -WebSession -MaximumRedirection"
    " -MaximumRetryCount -RetryIntervalSec -SslProtocol -HttpVersion -StatusCodeVariable"
    " -ResponseHeadersVariable -ErrorAction -ErrorVariable -OutVariable -WarningAction"
)
# Every operand of these is an address.
VALUED = {"curl": _CURL, "wget": _WGET, "invoke-webrequest": _CMDLET, "invoke-restmethod": _CMDLET}
# The options whose value is an address that the program connects to.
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
