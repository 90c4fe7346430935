"""The programs that run others: for each, what its operands are, and its options.

The operands are a `program` with its arguments, or `code` for a shell, or of no interest (`-`).
Each `_` before that is an operand that comes first, such as a host or a container.

`-ab` is two options. After an option, `=` says that it takes a value, `!` that the value is code,
and `.` that nothing is run. An option that isn't listed is read both with a value and without.
"""

_CONTAINER = "-eulvwpmh= -ditTP --env= --user= --workdir= --name= --volume= --rm --no-deps"
_CONTAINER += " --entrypoint!"
_COMPOSE = "-fp= --file= --project-name= --profile= --env-file="
_NPX = "-pw= -yq -c! --call! --package= --workspace= --yes --no-install"
_UV = "-pw= -qvm --with= --from= --python= --group= --extra= --package= --frozen --locked --no-sync"

_ROWS = {
    "sudo, doas, gsudo": "program -ugpCDRrtTU= -lve. --user= --group= --chdir=",
    "su": "- -c! -sgG= -lmp --command!",
    "runuser": "program -c! -ugGs= --command!",
    "env": "program -uCP= -i0v -S! --split-string! --unset= --chdir=",
    "command": "program -p -vV.",
    "exec": "program -a= -cl",
    "builtin, coproc, nohup, setsid, busybox, unbuffer, chronic, noglob, winpty, call": "program",
    "caffeinate, xvfb-run, unshare, nsenter, fakeroot, pkexec, systemd-run, cross-env": "program",
    "time": "program -fo= -pv",
    "nice, ionice": "program -nc=",
    "stdbuf": "program -ioe=",
    "strace, ltrace": "program -eops= -f",
    "timeout, gtimeout": "_ program -ks= -v --signal= --kill-after= --foreground",
    "chroot, taskset, chrt, gosu, su-exec, direnv exec, aws-vault exec, lxc exec": "_ program",
    "flock": "_ program -wE= -nsx -c! --command!",
    "script, nix-shell": "- -c! -qe --command! --run!",
    "xargs": "program -adEILnPsJ= -0ioprtx --null --no-run-if-empty --max-args= --max-procs=",
    "sshpass": "program -pfd= -e",
    "eval": "code",
    "watch": "code -n= -bcdegtx --interval=",
    "parallel": "code -jnNSaIP= -k0qXmu --jobs= --bar --will-cite",
    "ssh": "_ code -BbcDEeFIiJLlmOoPpQRSWw= -46AaCfGgKkMNnqsTtVvXxYy",
    "wsl": "code -du= -e --distribution= --user= --cd= --exec",
    "adb": "- -st=",
    "adb shell": "code",
    "vagrant ssh": "_ - -c! --command!",
    "git": "- -Cc= -pP --git-dir= --work-tree= --no-pager",
    "git submodule, git bisect, uv tool, op, doppler, aws-vault, lxc": "-",
    "git submodule foreach": "code -q --recursive --quiet",
    "git rebase": "_ - -i -x! --exec! --onto=",
    "git bisect run, rtk proxy, dotenv run, op run, doppler run, shx": "program",
    "rtk": "program -vu",
    "rtk err, rtk test, rtk summary, bun exec, yarn exec": "code",
    "docker": "- -Hcl= --context= --host=",
    "docker compose": f"- {_COMPOSE}",
    "docker exec, docker run, docker compose exec, docker compose run": f"_ program {_CONTAINER}",
    "kubectl": "- -n= --namespace= --context=",
    "kubectl exec, kubectl run": "_ program -nc= -itq --namespace= --container= --stdin --tty",
    "uv, poetry, pipenv, pdm, hatch, rye, pipx, pixi, conda, bundle, direnv, vagrant, bun": "-",
    "uv run, uv tool run, uvx": f"program {_UV}",
    "poetry run, pipenv run, pdm run, hatch run, rye run, pipx run, bundle exec": "program",
    "pixi run": "code -e=",
    "conda run": "program -np= --name= --prefix= --no-capture-output",
    "npm, pnpm, yarn": "- -CF= -r --filter= --prefix= --dir= --cwd= --recursive",
    "yarn workspace": "_ -",
    "yarn workspaces, yarn workspaces foreach": "-",
    "yarn workspaces foreach exec, yarn workspaces foreach run": "program",
    "npx, pnpx, bunx, npm exec, npm x, bun x": f"program {_NPX}",
    "pnpm exec, pnpm dlx": "code -rc --shell-mode",
    "yarn dlx, yarn run, bun run, yarn workspace exec, yarn workspace run": "program",
    "dotenv, dotenv-cli, env-cmd": "program -efv=",
    "lerna, heroku, railway, infisical, dotenvx, fly, flyctl, fly ssh, flyctl ssh": "-",
    "heroku run": "code -are= -x --app= --remote= --env= --exit-code --no-tty",
    "railway run, infisical run, dotenvx run": "program -sef= --service= --environment= --env=",
    "fly ssh console, flyctl ssh console": "- -C! -aru= -sq --command! --app= --pty",
    "lerna exec": "code",
    "gcloud, gcloud compute, gcloud cloud-shell": "- --project=",
    "gcloud compute ssh, gcloud cloud-shell ssh": "_ code --command! --zone= --project= --dry-run.",
    "ansible": "_ - -a! -miulfe= -bkKv -C. --args! --check.",
    "multipass, limactl, tmux": "-",
    "multipass exec, limactl shell": "_ program",
    "tmux new, tmux new-session, tmux new-window, tmux split-window": "code -censtxyFl= -dAPhv",
    "screen": "program -Scpt= -dmDL -rxX.",
    "corepack, pkgx, proxychains, proxychains4, torsocks, arch, xcrun": "program",
    "volta, fnm, nvm, asdf, pyenv, rbenv, nodenv, goenv, rustup, devbox, devcontainer": "-",
    "volta run": "program --node= --npm= --pnpm= --yarn= --env= --bundled-npm",
    "fnm exec": "program --using=",
    "nvm exec, rustup run": "_ program --silent --install",
    "asdf exec, pyenv exec, rbenv exec, nodenv exec, goenv exec": "program",
    "devbox run": "code -ce= -q --config= --env= --env-file= --pure",
    "devcontainer exec": "program --workspace-folder= --config= --container-id= --remote-env=",
    "sg": "_ - -c!",  # other operands are left alone, since ast-grep has this name too
    "entr": "program -acdnprz -s!",
    "watchexec": "code -wefiWEds= -rqnpN --watch= --exts= --filter= --ignore= --restart",
    "nodemon": "- -x! -wei= --exec! --watch= --ext= --ignore=",
}
RUNNERS = {name: row for names, row in _ROWS.items() for name in names.split(", ")}
SAME_AS = {
    **dict.fromkeys(("podman", "nerdctl", "docker container"), "docker"),
    **dict.fromkeys(("docker-compose", "podman-compose"), "docker compose"),
    **dict.fromkeys(("mamba", "micromamba"), "conda"),
    **dict.fromkeys(("gcloud alpha", "gcloud beta"), "gcloud"),
    "oc": "kubectl",
    "incus": "lxc",
}

# Where the started command runs, by the runner's first word. Any other keeps the folder.
SAME_SHELL = {"eval", "builtin", "command", "time", "source", ".", "invoke-expression", "call"}
OTHER_MACHINES = {"ssh", "adb", "docker", "kubectl", "vagrant", "lxc", "chroot", "nsenter"}
OTHER_MACHINES |= {"heroku", "fly", "flyctl", "gcloud", "ansible", "multipass", "limactl"}
OTHER_MACHINES |= {"devcontainer"}
# The runners whose commands don't see the line's variables.
ISOLATED = {*OTHER_MACHINES, "sudo", "doas", "su", "runuser", "wsl"}
# The options that name the folder. Those that ignore letter case are in lower case.
FOLDER_OPTIONS = {
    "env": "-C --chdir",
    "sudo": "-D --chdir",
    "uv": "--directory",
    "uvx": "--directory",
    "poetry": "-C --directory",
    "conda": "--cwd",
    "pnpm": "-C --dir",
    "yarn": "--cwd",
    "bun": "--cwd",
    "mise": "-C --cd",
    "wsl": "--cd",
    "unshare": "-w --wd",
    "systemd-run": "--working-directory",
    "pwsh": "-workingdirectory -wd",
    "start-process": "-workingdirectory",
    "start": "/d /D",
    "tmux": "-c",
}
# The words with which a runner picks a folder that the line doesn't name.
OTHER_FOLDERS = {
    "sudo": "-i --login",
    "su": "- -l --login",
    "runuser": "- -l --login",
    "find": "-execdir -okdir",
    "git": "submodule rebase bisect",
    "lerna": "exec",
    "npm": "-w --workspace -ws --workspaces",
    "npx": "-w --workspace -ws --workspaces",
    "pnpm": "-r --recursive -F --filter",
    "yarn": "workspace workspaces",
    "parallel": "--wd --workdir",
}
