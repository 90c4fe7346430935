"""The options of the programs that the built-in rules are about. See `__init__.py`."""

_COMPOSE = (
    "not-inherited -f|--file= -p|--project-name= --profile= --env-file= --project-directory= "
    "--ansi= --progress= --parallel= --dry-run"
)
_COMPOSE_DOWN = "-v|--volumes|--volume -t|--timeout= --rmi= --remove-orphans"
_SELECTION = "-f|--filename= -k|--kustomize= -l|--selector= -o|--output= -R|--recursive"

SAME_AS = {
    **dict.fromkeys(("podman", "nerdctl", "finch"), "docker"),
    **dict.fromkeys(("oc", "k", "kubecolor"), "kubectl"),
    **dict.fromkeys(("valkey-cli", "keydb-cli"), "redis-cli"),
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
    "docker compose run, docker compose exec, docker compose up, docker compose logs, "
    "docker-compose run, docker-compose exec, docker-compose up, docker-compose logs": "",
    "docker ps, docker container ls, docker container ps, docker container list": (
        "-a|--all -q|--quiet -f|--filter= --format= -n|--last= -l|--latest"
    ),
    "docker rm, docker container rm": "-f|--force -v|--volumes -a|--all",
    "docker system prune, docker volume prune": "-a|--all -f|--force --volumes --filter=",
    "docker run, docker exec, docker build, docker image, docker logs, docker help": "",
    "kubectl delete": (
        f"{_SELECTION} --field-selector= --grace-period= --timeout= --cascade? --dry-run? --wait? "
        "-A|--all-namespaces --all --force --now --ignore-not-found"
    ),
    "kubectl get, kubectl describe": f"{_SELECTION} -A|--all-namespaces",
    "kubectl auth, kubectl config, kubectl exec, kubectl logs, kubectl help": "",
    "helm": "-n|--namespace= --kube-context= --kubeconfig= --timeout= --dry-run? --debug",
    "helm repo, helm plugin, helm help, helm install, helm upgrade": "",
    # Infrastructure and clouds
    "terraform": "whole-words -chdir= -var= -var-file= -replace= -target= -destroy -auto-approve",
    "terraform plan": "",
    "aws": (
        "--profile= --region= --output= --endpoint-url= --query= --color= --ca-bundle= "
        "--cli-read-timeout= --cli-connect-timeout= --cli-binary-format= --dry-run --dryrun --debug"
    ),
    "aws s3": "--recursive --delete --force --exclude= --include=",
    "gcloud": (
        "--project= --account= --configuration= --impersonate-service-account= --format= --filter= "
        "--zone= --region= --location= --verbosity= --command= --message= --description= -q|--quiet"
    ),
    "gsutil": "not-inherited -m -q -D -o= -h= -u= -i=",
    "gsutil rsync": "-d -n -r|-R -c -x= -a=",
    "az": (
        "-n|--name= -g|--resource-group= --subscription= --query= -o|--output= -m|--method= "
        "--mode= --title= --description= -y|--yes"
    ),
    "rclone": "-n|--dry-run -v|--verbose -P|--progress --config= --include= --exclude= --filter=",
    "restic": "-r|--repo= -p|--password-file= -o|--option= -n|--dry-run --tag= --host=",
    "vault": "whole-words -address= -namespace= -mount= -format= -versions= -prefix",
    "gh": "-R|--repo= --hostname=",
    "gh api": (
        "-X|--method= -H|--header= -f|--raw-field= -F|--field= -q|--jq= -t|--template= --input= "
        "-p|--preview= --cache= -i|--include --paginate --silent"
    ),
    # Databases
    "redis-cli": (
        "-h= -p= -s= -a|--pass= -u= -n= -r= -i= -d= -t= --user= --cacert= --cert= --key= --sni= "
        "--pattern= --eval= --cluster= -c -x --tls --raw --scan"
    ),
    "pg_restore": (
        "-d|--dbname= -h|--host= -p|--port= -U|--username= -f|--file= -F|--format= -j|--jobs= "
        "-n|--schema= -t|--table= -L|--use-list= -c|--clean -C|--create -l|--list"
    ),
    "alembic": "-c|--config= -n|--name= -x= --sql",
    "migrate": "whole-words -path= -database= -source= -ext= -dir= -all -f",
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
