"""The options of package managers and of programs that run others. See `__init__.py`."""

_NPM = (
    "-C|--prefix= -w|--workspace= --registry= --cache= --userconfig= --globalconfig= --loglevel= "
    "--tag= --access= --otp= --scope= --omit= --include= -L|--location= --before= "
    "--script-shell= --node-options= --proxy= --https-proxy= --noproxy= --cafile= --cpu= --os= "
    "--libc= --only= --preid= --pack-destination= --save-prefix= --lockfile-version= "
    "--install-strategy= --audit-level= --depth= --package= -c|--call= -m|--message= -g|--global "
    "-D|--save-dev -P|--save-prod -O|--save-optional -E|--save-exact -S|--save -f|--force -y|--yes "
    "-s|--silent -q|--quiet -ws|--workspaces --ignore-scripts --legacy-peer-deps --if-present "
    "--production --offline --prefer-offline --json --dry-run -h|--help -v|--version"
)
_INDEXES = "-i|--index-url= --extra-index-url= -f|--find-links="
_INSTALLS = (
    f"{_INDEXES} -r|--requirement|--requirements= -c|--constraint|--constraints= -e|--editable= "
    "-t|--target= --prefix= --root= --platform= --python-version= --no-binary= --only-binary= "
    "-C|--config-settings= --upgrade-strategy= --report= -U|--upgrade --user --system --pre "
    "--break-system-packages --force-reinstall"
)
_UV_RUN = (
    "-w|--with= --with-editable= --with-requirements= --from= --env-file= -m|--module --isolated"
)

SAME_AS = {
    "pip3": "pip",
    "gmake": "make",
    **dict.fromkeys(("podman", "nerdctl", "finch"), "docker"),
    **dict.fromkeys(("oc", "k", "kubecolor"), "kubectl"),
}
ROWS = {
    "npm": _NPM,
    "npm run, npm run-script, npm exec, npm install, npm i, npm ci, npm test, npm view, npm help, "
    "npm ls, npm uninstall, npm publish, npm search, npm config, npm audit": "",
    "npx, bunx": "-p|--package= -c|--call= -w|--workspace= --registry= -y|--yes -q|--quiet --bun",
    "pnpm": (
        "-C|--dir= -F|--filter= --filter-prod= --registry= --reporter= --loglevel= --store-dir= "
        "--workspace-concurrency= --tag= --access= --otp= --package= -r|--recursive -g|--global "
        "-w|--workspace-root -D|--save-dev -P|--save-prod|--prod -O|--save-optional "
        "-E|--save-exact -f|--force -s|--silent --frozen-lockfile --parallel --stream --if-present "
        "--lockfile-dir= --modules-dir= --virtual-store-dir= --network-concurrency= "
        "--child-concurrency= --test-pattern= --changed-files-ignore-pattern="
    ),
    "pnpm install": "-D|--dev",
    "yarn": (
        "--cwd= --registry= --cache-folder= --modules-folder= --network-timeout= --mutex= --tag= "
        "--access= --otp= --mode= -D|--dev -P|--peer -O|--optional -E|--exact -s|--silent "
        "-W|--ignore-workspace-root-check --frozen-lockfile --immutable --offline "
        "--global-folder= --link-folder= --preferred-cache-folder= --proxy= --https-proxy= "
        "--network-concurrency= --use-yarnrc="
    ),
    "bun": (
        "--cwd= -F|--filter= -c|--config? --env-file= --registry= --cache-dir= -e|--eval= "
        "-r|--preload= -g|--global -d|-D|--dev -E|--exact -f|--force -b|--bun --watch --hot"
    ),
    "pnpm run, pnpm exec, pnpm dlx, pnpm add, pnpm install, yarn run, yarn exec, yarn dlx, "
    "yarn add, yarn workspace, bun run, bun x, bun add, bun install, bun test": "",
    "pip": (
        "abbreviates --python= --log= --proxy= --retries= --timeout= --trusted-host= --cert= "
        "--client-cert= --cache-dir= --exists-action= --use-feature= -q|--quiet -v|--verbose "
        "--isolated --require-virtualenv --disable-pip-version-check"
    ),
    "pip install, pip download, pip wheel, uv pip install, uv pip sync": _INSTALLS,
    "pip uninstall, uv pip uninstall": "-r|--requirement= -y|--yes",
    "pip show, pip list, pip help, pip freeze, uv pip list, uv pip show, uv help": "",
    "pipx": "--python= --spec= --pip-args= -i|--index-url= --suffix= -f|--force -e|--editable",
    "uv, uvx": (
        f"{_INDEXES} --directory= --project= --config-file= --cache-dir= --color= -p|--python= "
        "--index= --default-index= --package= --extra= --group= --only-group= --no-group= "
        "--exclude-newer= -P|--upgrade-package= -U|--upgrade -q|--quiet -v|--verbose -n|--no-cache "
        "--offline --frozen --locked --all-extras --all-groups --all-packages --dev --active "
        "--allow-insecure-host="
    ),
    "uv run, uv tool run, uv tool install, uvx": _UV_RUN,
    "uv add, uv remove": "-r|--requirements= --optional= --script= --rev= --tag= --branch=",
    "uv publish": "-t|--token= -u|--username= -p|--password= --publish-url= --check-url=",
    "poetry": "-C|--directory= -P|--project= -q|--quiet -v|--verbose -n|--no-interaction",
    "poetry add, poetry remove": "-G|--group= -E|--extras= --source= --python= -D|--dev",
    "poetry install, poetry sync": "--with= --without= --only= -E|--extras=",
    "poetry publish": "-r|--repository= -u|--username= -p|--password= --build",
    "poetry run, pipx run, pipx install, uv sync, uv lock, mise run": "",
    "cargo": (
        "-C= -Z= --config= --color= --manifest-path= -p|--package= --exclude= -F|--features= "
        "--target= --target-dir= --profile= -j|--jobs= --bin= --example= --test= --bench= "
        "--message-format= --registry= --index= --token= -r|--release -q|--quiet -v|--verbose "
        "--workspace|--all --all-features --all-targets --locked --frozen --offline --lib"
    ),
    "cargo install, cargo add": "--version|--vers= --git= --branch= --tag= --rev= --path= --root=",
    "cargo yank": "--version|--vers= --undo",
    "cargo run, cargo build, cargo test, cargo help": "",
    "go": (
        "whole-words -C= -o= -p= -tags= -ldflags= -gcflags= -mod= -modfile= -exec= -run= -skip= "
        "-bench= -count= -timeout= -parallel= -cpu= -coverprofile= -covermode= -coverpkg= -fuzz= "
        "-race -cover -short -json -v -x -n -a -u"
    ),
    "go run, go build, go test, go get, go install, go mod, go help": "",
    "make": (
        "abbreviates -C|--directory= -f|--file|--makefile= -I|--include-dir= "
        "-o|--old-file|--assume-old= -W|--what-if|--new-file|--assume-new= "
        "-E|--eval= -O|--output-sync? -n|--dry-run|--just-print|--recon "
        "-B|--always-make -k|--keep-going -s|--silent|--quiet -i|--ignore-errors "
        "-e|--environment-overrides"
    ),
    "just": "-f|--justfile= -d|--working-directory= --shell= -n|--dry-run -l|--list -s|--show=",
    "gradle, gradlew": "--tests= -x|--exclude-task= -P= -D= --console=",
    "mvn, mvnw": "-pl|--projects= -P|--activate-profiles= -D|--define= -T|--threads=",
    "pytest": (
        "-k= -m= -c|--config-file= -p= -o|--override-ini= -W|--pythonwarnings= -r= --rootdir= "
        "-n|--numprocesses= --maxfail= --tb= --ignore= --ignore-glob= --deselect= --durations= "
        "--junitxml|--junit-xml= --basetemp= --capture= --color= --timeout= --cov-report= "
        "--log-level= -x|--exitfirst -q|--quiet -v|--verbose -s -l|--showlocals --lf|--last-failed "
        "--ff|--failed-first --co|--collect-only --pdb"
    ),
    "mise": "-C|--cd= -E|--env= -j|--jobs= -q|--quiet -v|--verbose -y|--yes",
    "mise exec, mise x": "-c|--command= --raw",
    "sudo": (
        "not-inherited -u|--user= -g|--group= -p|--prompt= -C|--close-from= -D|--chdir= "
        "-R|--chroot= -T|--command-timeout= -U|--other-user= -E|--preserve-env? -H|--set-home "
        "-i|--login -s|--shell -n|--non-interactive -S|--stdin -b|--background"
    ),
    "docker": (
        "not-inherited -H|--host= -c|--context= --config= -l|--log-level= --tlscacert= --tlscert= "
        "--tlskey= -D|--debug --tls --tlsverify"
    ),
    "kubectl": (
        "-n|--namespace= --context= --cluster= --user= --kubeconfig= -s|--server= --token= --as= "
        "--as-group= --request-timeout= --cache-dir= --certificate-authority= --client-key= "
        "--client-certificate= --as-uid= --username= --password= --tls-server-name= --profile= "
        "--profile-output= --vmodule= --log-flush-frequency= -v|--v= --insecure-skip-tls-verify"
    ),
    "kubectl apply": (
        "-f|--filename= -k|--kustomize= -l|--selector= -o|--output= -R|--recursive --dry-run? "
        "--cascade? --validate? --field-manager= --grace-period= --timeout= --prune-allowlist= "
        "--subresource= --template="
    ),
}
