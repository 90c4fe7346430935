"""Knows the files in which the CLIs of clouds, clusters and registries keep their credentials.

A file is known by the end of its path, so it is found in any home folder, and under `%APPDATA%` or
`Library/Application Support` as well as under `.config`.
"""

from __future__ import annotations

import os
import re

from .._files.patterns import names_in

# The ends of paths, in lower case.
_FILES = (
    *("/.kube/config", "/k3s/k3s.yaml", "/kubernetes/admin.conf", "/.boto", "/.s3cfg"),
    *(
        "/gcloud/credentials.db",
        "/gcloud/access_tokens.db",
        "/application_default_credentials.json",
    ),
    *("/.azure/accesstokens.json", "/msal_token_cache.json", "/msal_token_cache.bin"),
    *("/service_principal_entries.json", "/service_principal_entries.bin"),
    *("/doctl/config.yaml", "/hcloud/cli.toml", "/.config/linode-cli", "/scw/config.yaml"),
    *("/.vultr-cli.yaml", "/.fly/config.yml", "/.aliyun/config.json", "/.bluemix/config.json"),
    *(
        "/.wrangler/config/default.toml",
        "/com.vercel.cli/auth.json",
        "/com.vercel.cli/data/auth.json",
    ),
    *(
        "/credentials.tfrc.json",
        "/.pulumi/credentials.json",
        "/.vault-token",
        "/rclone/rclone.conf",
    ),
    *("/.dockercfg", "/containers/auth.json", "/gh/hosts.yml", "/github cli/hosts.yml"),
    *("/glab-cli/config.yml", "/.cargo/credentials.toml", "/_netrc", "/postgresql/pgpass.conf"),
)
_FOLDERS = (
    "/.aws/sso/cache/",
    "/.aws/cli/cache/",
    "/gcloud/legacy_credentials/",
    "/.oci/sessions/",
)
# These often hold only settings, so they count if this is found in them. `${TOKEN}` is no token.
_VALUE = r"""["']?[ \t]*[=:][ \t]*["']?[^\s"'$]"""
_KUBECONFIG = rf"\b(client-key-data|token|password){_VALUE}"
_NETLIFY = rf"\btoken{_VALUE}"
_SIGNS = {
    "/.npmrc": rf"\b_(authToken|auth|password){_VALUE}",
    "/.yarnrc.yml": rf"npmAuth(Token|Ident){_VALUE}",
    "/.docker/config.json": rf"\b(auth|identitytoken|password){_VALUE}",
    "/.aws/config": rf"aws_(secret_access_key|session_token){_VALUE}",
    **dict.fromkeys(("kubeconfig", "kubeconfig.yaml", "kubeconfig.yml"), _KUBECONFIG),
    **dict.fromkeys(("/netlify/config.json", "/netlify/config/config.json"), _NETLIFY),
    **dict.fromkeys(("account.json", "account-key.json", "account_key.json"), "PRIVATE KEY"),
}
_ENDS = tuple(_SIGNS)
_HOMES = r"(?:[a-z]:)?(?:/users/[^/]+|/home/[^/]+|/root)"


def holds_credentials(path: str) -> bool:
    plain = path.lower().replace("\\", "/")
    if plain.endswith(_FILES) or any(map(plain.__contains__, _FOLDERS)):
        return not os.path.isdir(path)
    if not plain.endswith(_ENDS):
        return False
    end = next(filter(plain.endswith, _ENDS))
    if os.path.isfile(path):
        from .._files.disk import text_in

        return bool(re.search(_SIGNS[end], text_in(path)))
    # The user's own copy usually holds a token, so it counts where it can't be read.
    folder = plain.removesuffix(end)
    is_at_home = names_in(folder) == names_in(os.path.expanduser("~"))
    return end != "/.aws/config" and (is_at_home or bool(re.fullmatch(_HOMES, folder)))
