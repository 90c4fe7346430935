"""The options of the commands that handle files, in each shell. See `__init__.py`."""

_COPYING = (
    "abbreviates -t|--target-directory= -T|--no-target-directory -S|--suffix= -f|--force "
    "-i|--interactive -v|--verbose -b|--backup"
)
_CMDLET = (
    "-ErrorAction|-ea= -WarningAction|-wa= -ErrorVariable|-ev= -OutVariable|-ov= -Credential= "
    "-WhatIf|-wi -Confirm|-cf -Verbose|-vb -Force"
)
_ITEMS = f"{_CMDLET} -Path= -LiteralPath|-PSPath|-lp= -Filter= -Include= -Exclude="

ROWS = {
    "rm": (
        "abbreviates -r|-R|--recursive -f|--force -d|--dir -v|--verbose -i -I --interactive? "
        "--one-file-system --no-preserve-root --preserve-root?"
    ),
    "rmdir": "abbreviates -p|--parents -v|--verbose --ignore-fail-on-non-empty",
    "cp": (
        f"{_COPYING} -r|-R|--recursive -a|--archive -n|--no-clobber -u|--update -l|--link "
        "-s|--symbolic-link -L|--dereference -P|--no-dereference -p --preserve? --no-preserve= "
        "--sparse="
    ),
    "mv": f"{_COPYING} -n|--no-clobber -u|--update",
    "ln": f"{_COPYING} -s|--symbolic -n|--no-dereference -r|--relative",
    "mkdir": "abbreviates -p|--parents -m|--mode= -v|--verbose",
    "mktemp": "abbreviates -d|--directory -u|--dry-run -q|--quiet -t -p= --tmpdir? --suffix=",
    "find": (
        "whole-words -name= -iname= -path|-wholename= -ipath|-iwholename= -regex= -iregex= "
        "-regextype= -lname= -ilname= -type= -xtype= -maxdepth= -mindepth= -mtime= -atime= -ctime= "
        "-mmin= -amin= -cmin= -newer= -anewer= -cnewer= -newermt= -size= -perm= -user= -group= "
        "-uid= -gid= -links= -inum= -samefile= -fstype= -printf= -fprint= -fprint0= -fls= -D= "
        "-files0-from= -delete -print -print0 -prune -empty -depth -xdev|-mount -o|-or -a|-and -not"
    ),
    "rsync": (
        "-e|--rsh= -f|--filter= -T|--temp-dir= -B|--block-size= -M|--remote-option= --exclude= "
        "--include= --exclude-from= --include-from= --files-from= --rsync-path= --backup-dir= "
        "--suffix= --link-dest= --copy-dest= --compare-dest= --chmod= --chown= --bwlimit= --port= "
        "--timeout= --max-size= --min-size= --max-delete= --log-file= --password-file= --info= "
        "--out-format= --partial-dir= -a|--archive -r|--recursive -n|--dry-run -v|--verbose "
        "-z|--compress -u|--update -b|--backup -c|--checksum -q|--quiet -h|--human-readable -P "
        "--delete --del|--delete-during --remove-source-files --progress"
    ),
    "chmod, chown, chgrp": (
        "abbreviates -R|--recursive -f|--silent|--quiet -v|--verbose -c|--changes --reference= "
        "--from= -h|--no-dereference --no-preserve-root"
    ),
    "sed": (
        "abbreviates -e|--expression= -f|--file= -l|--line-length= -i|--in-place? "
        "-E|-r|--regexp-extended -n|--quiet|--silent -s|--separate -z|--null-data"
    ),
    "patch": (
        "abbreviates -p|--strip= -i|--input= -o|--output= -d|--directory= -r|--reject-file= "
        "-F|--fuzz= -z|--suffix= -B|--prefix= -R|--reverse -N|--forward -f|--force --dry-run "
        "-D|--ifdef= -V|--version-control= -Y|--basename-prefix= -g|--get="
    ),
    "del, erase, rd, rmdir, copy, move, xcopy": "slashes",
    "robocopy": "slashes /mir>/e,/purge /purge /move /mov /xd /xf /mt /log /np /nfl /ndl /copyall",
    "remove-item": f"{_ITEMS} -Recurse -Stream=",
    "copy-item, move-item": f"{_ITEMS} -Destination= -Recurse -PassThru",
    "rename-item": f"{_ITEMS} -NewName= -PassThru",
    "new-item": f"{_CMDLET} -Path= -Name= -ItemType|-Type= -Value|-Target=",
    "get-childitem": f"{_ITEMS} -Recurse|-s -Depth= -Attributes= -File -Directory -Hidden -Name",
    "get-content": f"{_ITEMS} -TotalCount|-First|-Head= -Tail|-Last= -Encoding= -Delimiter= -Raw",
    "set-content, add-content, clear-content": f"{_ITEMS} -Value= -Encoding= -NoNewline -PassThru",
    "out-file": (
        f"{_CMDLET} -FilePath|-Path= -LiteralPath= -InputObject= -Encoding= -Width= -Append "
        "-NoClobber -NoNewline"
    ),
}
