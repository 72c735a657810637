#!/usr/bin/env bash
# Stands in for each program that would change the machine. It logs the call, and fails one that matches $FAIL.
call="${0##*/} $*"
data=$DESTDIR/var/lib/tableside
echo "$call" >>"$DESTDIR/calls"

if [[ $call == "systemctl restart tableside.service" && $MIGRATE ]]; then
  echo "a newer format" | tee "$data/ledger" >"$data/ledger-wal"
fi
if [[ $FAIL && $call == $FAIL ]]; then
  [[ -z $HANG_UP ]] || kill -HUP "$PPID"
  echo "$call broke" >&2
  exit 1
fi

case $call in
"dpkg --print-architecture") echo "$ARCHITECTURE" ;;
dpkg-query*) echo "${PICAMERA2:-0.3.31-1}" ;;
"dpkg --compare-versions"*) printf '%s\n' "$2" "$4" | sort --version-sort --check=quiet ;;
"systemctl get-default") echo graphical.target ;;
"id -u") echo "$USER_ID" ;;
getent*) grep -q "^useradd.* $2\$" "$DESTDIR/calls" ;;
runuser*) exec "${@:4}" ;;
"python3 -m venv"*)
  mkdir "$4/bin"
  for program in pip python tableside; do cp "$0" "$4/bin/$program"; done
  ;;
python3*numpy*) echo 1.24.2 ;;
tableside*) if [[ $REAL_PYTHON ]]; then exec "$REAL_PYTHON" -c 'from tableside.cli import main; main()' "$@"; fi ;;
esac
