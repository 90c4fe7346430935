"""protect-files keeps the credentials of clouds, clusters and registries from the agent."""

import pytest

from support.guards import refuses, verdicts


@verdicts(
    r"""
cat ~/.kube/config
f=~/.config/gh/hosts.yml; cat "$f"
cat ~/.npmrc
cat ~/.docker/config.json
cp ~/.aws/sso/cache/a.json .
cat $HOME/.config/gcloud/application_default_credentials.json
cat ~/.azure/msal_token_cache.json
cat '/Users/a/Library/Application Support/doctl/config.yaml'
PS> Get-Content $env:USERPROFILE\.kube\config
PS> Get-Content "$env:APPDATA\GitHub CLI\hosts.yml"
PS> type C:\Users\a\.npmrc
""",
    r"""
kubectl --kubeconfig ~/.kube/config get pods
KUBECONFIG=~/.kube/config helm list
doctl --config ~/.config/doctl/config.yaml account get
chmod 600 ~/.kube/config
ls ~/.aws/sso/cache
cat ~/.aws/config
cat ansible/hosts.yml config.json
echo save-exact=true >> .npmrc
""",
)
def test_the_usual_places(home, tmp_path, line, is_refused):
    for name in (".kube/config", ".config/doctl/config.yaml"):
        (home / name).parent.mkdir(parents=True)
        (home / name).touch()
    assert refuses("protect_files", line, tmp_path / "shop") == is_refused


@pytest.mark.parametrize(
    ("name", "text", "is_refused"),
    [
        (".npmrc", "save-exact=true\n//registry.test/:_authToken=${NPM_TOKEN}\n", False),
        (".npmrc", "//registry.test/:_authToken=made-up\n", True),
        (".yarnrc.yml", 'npmAuthToken: "${NPM_TOKEN}"\n', False),
        (".docker/config.json", '{"auths": {"a": {}}, "credsStore": "desktop"}', False),
        (".docker/config.json", '{"auths": {"a": {"auth": "made-up"}}}', True),
        ("ci.kubeconfig", "users:\n- user:\n    token: made-up\n", True),
    ],
)
def test_a_file_of_settings_counts_only_with_a_token(tmp_path, name, text, is_refused):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text(text)
    assert refuses("protect_files", f"cat {name}", tmp_path) == is_refused
