"""The options of the programs that the built-in rules are about. See `__init__.py`."""

_COMPOSE = (
    "not-inherited -f|--file= -p|--project-name= --profile= --env-file= --project-directory= "
    "--ansi= --progress= --parallel= --dry-run"
)
_COMPOSE_DOWN = "-v|--volumes|--volume -t|--timeout= --rmi= --remove-orphans"
_SELECTION = "-f|--filename= -k|--kustomize= -l|--selector= -o|--output= -R|--recursive"
_EXEC = "-e|--env= -u|--user= -w|--workdir= -d|--detach -i|--interactive -t|--tty --privileged"
_RUN = (
    "-v|--volume= -p|--publish= -l|--label= --name= --entrypoint= --pull= --cap-add= --cap-drop= "
    "--rm"
)

SAME_AS = {
    **dict.fromkeys(("podman", "nerdctl", "finch"), "docker"),
    **dict.fromkeys(("oc", "k", "kubecolor"), "kubectl"),
    "podman-compose": "docker-compose",
    "tofu": "terraform",
    "awslocal": "aws",
    "bao": "vault",
    "glab": "gh",
    "ip6tables": "iptables",
}
ROWS = {
    # Containers and clusters
    "docker compose, docker-compose": _COMPOSE,
    "docker compose down, docker-compose down": _COMPOSE_DOWN,
    "docker compose rm, docker-compose rm": "-v|--volumes -f|--force -s|--stop",
    "docker compose up, docker compose logs, docker-compose up, docker-compose logs": "",
    "docker compose exec, docker-compose exec": f"{_EXEC} --index=",
    "docker compose run, docker-compose run": f"{_EXEC} {_RUN} --env-from-file=",
    "docker exec": f"{_EXEC} --env-file= --detach-keys=",
    "docker run": (
        f"{_EXEC} {_RUN} -a|--attach= -c|--cpu-shares= -h|--hostname= -m|--memory= --env-file= "
        "--mount= --volumes-from= --tmpfs= --network= --add-host= --dns= --expose= --platform= "
        "--restart= --cpus= --gpus= --device= --pid= --ipc= --userns= --security-opt= --shm-size= "
        "--ulimit= --group-add= --log-driver= --log-opt= --health-cmd= --runtime="
    ),
    "docker ps, docker container ls, docker container ps, docker container list": (
        "-a|--all -q|--quiet -f|--filter= --format= -n|--last= -l|--latest"
    ),
    "docker rm, docker container rm": "-f|--force -v|--volumes -a|--all",
    "docker system prune, docker volume prune": "-a|--all -f|--force --volumes --filter=",
    "docker build, docker image, docker logs, docker help": "",
    "kubectl delete": (
        f"{_SELECTION} --field-selector= --grace-period= --timeout= --cascade? --dry-run? --wait? "
        "-A|--all-namespaces --all --force --now --ignore-not-found --raw="
    ),
    "kubectl get, kubectl describe": f"{_SELECTION} -A|--all-namespaces -L|--label-columns=",
    "kubectl exec": "-c|--container= -f|--filename= --pod-running-timeout= -i|--stdin -t|--tty",
    "kubectl auth, kubectl config, kubectl logs, kubectl help": "",
    "helm": (
        "-n|--namespace= --kube-context= --kubeconfig= --kube-apiserver= --kube-as-group= "
        "--kube-as-user= --kube-ca-file= --kube-tls-server-name= --kube-token= --burst-limit= "
        "--qps= --registry-config= --repository-cache= --repository-config= --timeout= "
        "--cascade= --description= --dry-run? --debug"
    ),
    "helm repo, helm plugin, helm help, helm install, helm upgrade": "",
    # Infrastructure and clouds
    "terraform": (
        "whole-words -chdir= -var= -var-file= -replace= -target= -backup= -lock-timeout= "
        "-parallelism= -state= -state-out= -destroy -auto-approve"
    ),
    "terraform plan": "",
    "aws": (
        "--profile= --region= --output= --endpoint-url= --query= --color= --ca-bundle= "
        "--cli-read-timeout= --cli-connect-timeout= --cli-binary-format= --dry-run --dryrun "
        "--debug --no-verify-ssl --no-paginate --no-sign-request"
    ),
    "aws s3": "--recursive --delete --force --exclude= --include=",
    "gcloud": (
        "--project= --account= --configuration= --impersonate-service-account= --format= --filter= "
        "--zone= --region= --location= --verbosity= --command= --message= --description= "
        "--billing-project= --access-token-file= --trace-token= -q|--quiet --log-http"
    ),
    "gsutil": "not-inherited -m -q -D -o= -h= -u= -i=",
    "gsutil rsync": "-d -n -r|-R -c -x= -a=",
    "az": (
        "-n|--name= -g|--resource-group= --subscription= --query= -o|--output= -m|--method= "
        "--mode= --title= --description= -l|--location= -y|--yes --debug --only-show-errors"
    ),
    "rclone": "-n|--dry-run -v|--verbose -P|--progress --config= --include= --exclude= --filter=",
    "restic": "-r|--repo= -p|--password-file= -o|--option= -n|--dry-run --tag= --host=",
    "vault": "whole-words -address= -namespace= -mount= -format= -versions= -prefix",
    "gh": "-R|--repo= --hostname=",
    "gh secret, gh variable": "-e|--env= -o|--org=",
    "gh api": (
        "-X|--method= -H|--header= -f|--raw-field= -F|--field= -q|--jq= -t|--template= --input= "
        "-p|--preview= --cache= -i|--include --paginate --silent"
    ),
    # The machine
    "iptables": (
        "-t|--table= -A|--append= -D|--delete= -I|--insert= -P|--policy= -N|--new-chain= "
        "-j|--jump= -m|--match= -F|--flush -L|--list"
    ),
    "crontab": "-u= -r -l -e -i",
    "systemctl": "-H|--host= -M|--machine= -t|--type= -p|--property= --user --now -f|--force",
    "systemctl status, systemctl show, systemctl cat": "",
    "lvresize": "-L|--size= -l|--extents= -t|--test",
    "shutdown": "slashes",
}
