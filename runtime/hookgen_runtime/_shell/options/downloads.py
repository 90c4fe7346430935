"""The options of the programs that download. `__init__.py` explains the rows."""

_CURL = (
    "-A|--user-agent= -b|--cookie= -c|--cookie-jar= -C|--continue-at= -d|--data= "
    "-D|--dump-header= -e|--referer= -E|--cert= -F|--form= -H|--header= -h|--help= -K|--config= "
    "-m|--max-time= -o|--output= -P|--ftp-port= -Q|--quote= -r|--range= -t|--telnet-option= "
    "-T|--upload-file= -u|--user= -U|--proxy-user= -w|--write-out= -x|--proxy= -X|--request= "
    "-y|--speed-time= -Y|--speed-limit= -z|--time-cond= --url= --preproxy= --socks4= --socks4a= "
    "--socks5= --socks5-hostname= --doh-url= --abstract-unix-socket= --alt-svc= --aws-sigv4= "
    "--cacert= --capath= --cert-type= --ciphers= --connect-timeout= --connect-to= --crlfile= "
    "--create-file-mode= --data-ascii= --data-binary= --data-raw= --data-urlencode= "
    "--etag-compare= --etag-save= --expect100-timeout= --form-string= --hsts= --interface= "
    "--json= --keepalive-time= --key= --key-type= --libcurl= --limit-rate= --local-port= "
    "--mail-auth= --mail-from= --mail-rcpt= --max-filesize= --max-redirs= --netrc-file= "
    "--noproxy= --oauth2-bearer= --output-dir= --parallel-max= --pass= --pinnedpubkey= --proto= "
    "--proto-default= --proto-redir= --proxy-cacert= --proxy-cert= --proxy-header= --proxy-key= "
    "--rate= --request-target= --resolve= --retry= --retry-delay= --retry-max-time= --stderr= "
    "--tls-max= --tls13-ciphers= --trace= --trace-ascii= --unix-socket= --url-query= --variable= "
    "-s|--silent -S|--show-error -f|--fail -L|--location -k|--insecure -I|--head -i|--include "
    "-O|--remote-name -G|--get -v|--verbose -n|--netrc -N|--no-buffer --compressed"
)
_WGET = (
    "-a|--append-output= -A|--accept= -B|--base= -D|--domains= -e|--execute= -i|--input-file= "
    "-I|--include-directories= -l|--level= -o|--output-file= -O|--output-document= "
    "-P|--directory-prefix= -Q|--quota= -R|--reject= -t|--tries= -T|--timeout= -U|--user-agent= "
    "-w|--wait= -X|--exclude-directories= -n= --accept-regex= --body-data= --body-file= "
    "--ca-certificate= --certificate= --config= --connect-timeout= --cut-dirs= --dns-timeout= "
    "--exclude-domains= --header= --http-password= --http-user= --limit-rate= --load-cookies= "
    "--method= --password= --post-data= --post-file= --private-key= --progress= --read-timeout= "
    "--referer= --reject-regex= --save-cookies= --user= --waitretry= -q|--quiet -c|--continue "
    "-r|--recursive -m|--mirror -N|--timestamping -S|--server-response -nv|--no-verbose "
    "-nc|--no-clobber -np|--no-parent --spider"
)
_CMDLET = (
    "-Uri= -Proxy= -OutFile= -InFile= -Body= -Headers= -UserAgent= -Method= -CustomMethod= "
    "-ContentType= -Form= -TimeoutSec= -ConnectionTimeoutSeconds= -OperationTimeoutSeconds= "
    "-Credential= -Authentication= -Token= -Certificate= -CertificateThumbprint= "
    "-SessionVariable= -WebSession= -MaximumRedirection= -MaximumRetryCount= -RetryIntervalSec= "
    "-SslProtocol= -HttpVersion= -StatusCodeVariable= -ResponseHeadersVariable= -ErrorAction= "
    "-ErrorVariable= -OutVariable= -WarningAction= -UseBasicParsing -SkipCertificateCheck"
)

ROWS = {"curl": _CURL, "wget": _WGET, "invoke-webrequest, invoke-restmethod": _CMDLET}
