#!/usr/bin/env bash
# Installs this copy of tableside as a service on a Raspberry Pi, or upgrades to it. It is safe to run again.
set -euo pipefail
umask 022

usage() {
  cat <<END
Usage: sudo $0 [--kit one-led|two-led] [--tv | --no-tv]

  --kit    The buttons and lights that are wired. Without it, no pin is touched.
  --tv     Show the TV view on HDMI, in place of the desktop or the login prompt.
  --no-tv  Stop showing it.

What you leave out stays as it was.
END
}

refuse() {
  echo "$*" >&2
  exit 2
}

say() { printf '\n== %s\n' "$*"; }

as_service() { runuser -u tableside -- env -C "$data" "$@"; }

read_options() {
  while (($#)); do
    case $1 in
    --kit) kit=${2:-missing} && if (($# > 1)); then shift; fi ;;
    --kit=*) kit=${1#*=} ;;
    --tv) tv=on ;;
    --no-tv) tv=off ;;
    -h | --help) usage && exit ;;
    *) refuse "$1 is not an option."$'\n'"$(usage)" ;;
    esac
    shift
  done
  [[ $kit =~ ^(one-led|two-led|)$ ]] || refuse "--kit takes one-led or two-led."
}

check_machine() {
  # uname says aarch64 on a 32-bit system too, since its kernel is 64-bit.
  [[ $(dpkg --print-architecture 2>/dev/null) == arm64 ]] ||
    refuse "This needs 64-bit Raspberry Pi OS. On another machine, run: pip install ."
  grep -Eq '^VERSION_CODENAME="?(bookworm|trixie)' "$root/etc/os-release" ||
    refuse "This needs Raspberry Pi OS Bookworm or Trixie. Write a new card with Raspberry Pi Imager."
  [[ $(id -u) == 0 ]] || refuse "Run it with sudo."
  mkdir -p "$opt/releases"
  exec 9>"$opt/lock"
  flock -n 9 || refuse "Another install is running."
}

add_packages() {
  say "System packages"
  local packages=(python3-venv python3-numpy python3-picamera2 python3-lgpio avahi-daemon)
  # Bookworm's cage does not start without xwayland, though it only recommends it.
  [[ $tv != on && $tv != kept ]] || packages+=(cage xwayland chromium fonts-dejavu-core fonts-noto-core fonts-noto-cjk)
  apt-get update -q
  # Upgrading these could break the copy that is running, with no way back.
  DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends --no-upgrade "${packages[@]}"
  # But no release can use a picamera2 from before 0.3.20.
  if dpkg --compare-versions "$(dpkg-query --show --showformat='${Version}' python3-picamera2)" lt 0.3.20; then
    DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends python3-picamera2
  fi
}

add_user() { # NAME GROUP...
  local name=$1 group
  shift
  getent passwd "$name" >/dev/null ||
    useradd --system --user-group --home-dir "/var/lib/$name" --shell /usr/sbin/nologin "$name"
  for group; do
    groupadd --system --force "$group"
    usermod --append --groups "$group" "$name"
  done
  mkdir -p "$root/var/lib/$name"
  chmod 700 "$root/var/lib/$name"
  chown "$name:" "$root/var/lib/$name"
}

# Beside the old release, which goes on serving.
build_release() {
  say "tableside"
  local python=$root/usr/bin/python3 numpy
  new=releases/$(basename "$(mktemp -d "$opt/releases/XXXXXX")")
  chmod 755 "$opt/$new"
  "$python" -m venv --system-site-packages "$opt/$new"
  # The system's picamera2 is compiled against the system's numpy, and fails on import under another.
  numpy=$("$python" -I -c 'import numpy; print(numpy.__version__)')
  "$opt/$new/bin/pip" install --no-cache-dir --only-binary :all: "$project" "numpy==$numpy"
  "$opt/$new/bin/python" -I -c 'import picamera2, cv2'
  cp -r "$project/systemd" "$opt/$new/systemd"
}

use_release() {
  install -D -m 644 -t "$root/etc/systemd/system" "$opt/$1"/systemd/*.{service,path}
  install -D -m 755 -t "$root/usr/local/bin" "$opt/$1/systemd/tableside"
  ln -sfn "$1" "$opt/next"
  mv -T "$opt/next" "$opt/current"
  sync
  systemctl daemon-reload
}

# The database and the settings lie at the top of the folder. An upgrade leaves backups and recordings alone.
set_aside() { # cp|mv FOLDER
  as_service rm -rf "$2"
  as_service mkdir "$2"
  as_service find . -maxdepth 1 -type f -exec "$1" -t "$2" {} +
}

name_kit() {
  if as_service grep -Eqs '^[^#]*\bkit *=' settings.toml; then
    as_service sed -Ei "s/^([^#]*\bkit *= *)[\"'][^\"']*[\"']/\1\"$kit\"/" settings.toml
  elif as_service grep -Eqs '^[^#]*\[ *panel *\]' settings.toml; then
    as_service sed -Ei "/^[^#]*\[ *panel *\]/a kit = \"$kit\"" settings.toml
  else
    printf '\n[panel]\nkit = "%s"\n' "$kit" | as_service tee -a settings.toml >/dev/null
  fi
}

switch_over() {
  say "The service"
  stage=stopped
  if [[ $old ]]; then
    systemctl stop tableside.service
    # A new release may change the database's format before it fails.
    set_aside cp before-upgrade
  fi
  stage=switched
  use_release "$new"
  [[ -z $kit ]] || name_kit
  pin=$(as_service "$opt/$new/bin/tableside" pin --data "$data" --if-missing)
  systemctl enable tableside.service
  # This waits until the new release says that it is ready.
  systemctl restart tableside.service
  stage=finished
  find "$opt/releases" -mindepth 1 -maxdepth 1 ! -path "$opt/$new" -exec rm -rf {} +
}

set_tv() {
  case $tv in
  on)
    add_user tableside-tv video render audio
    take_screen
    systemctl enable tableside-tv.service
    ;;
  off)
    systemctl disable --now tableside-tv.service
    [[ ! -s $opt/default-target ]] || systemctl set-default "$(<"$opt/default-target")"
    rm -f "$opt/default-target" "$root/etc/udev/rules.d/90-tableside-tv.rules"
    ;;
  *)
    [[ $tv != kept ]] || take_screen
    systemctl try-restart tableside-tv.service
    ;;
  esac
}

# A desktop would fight the TV view for the screen, and would leave the splash screen up for itself to end.
take_screen() {
  [[ -s $opt/default-target ]] || systemctl get-default >"$opt/default-target"
  systemctl set-default multi-user.target
  install -D -m 644 -t "$root/etc/udev/rules.d" "$project/systemd/90-tableside-tv.rules"
}

on_exit() {
  [[ $stage != finished ]] || return 0
  # It must finish even if the terminal has gone.
  set +e
  trap '' HUP INT PIPE TERM
  [[ $stage != switched ]] || journalctl --no-pager --lines 20 --unit tableside.service >&2
  if [[ $stage == switched && -z $old ]]; then
    printf '\n%s\ntableside is installed, but did not start. Run: tableside doctor\n' "$pin" >&2
    exit 1
  fi
  if [[ $stage == switched ]]; then
    systemctl stop tableside.service
    set_aside mv failed-upgrade && as_service cp -r before-upgrade/. .
    use_release "$old"
  fi
  [[ -z $new ]] || rm -rf "${opt:?}/$new"
  if [[ $stage != building ]] && ! systemctl start tableside.service; then
    echo "The upgrade failed, and the old release does not start either. Run: tableside doctor" >&2
  else
    echo "The install failed, for the reason above.${old:+ The old release and its data are as they were.}" >&2
  fi
  exit 1
}

project=$(realpath "$(dirname "$0")/..")
root=${DESTDIR-} # The tests install into a folder of their own.
opt=$root/opt/tableside data=$root/var/lib/tableside
kit='' tv='' new='' pin='' stage=building

read_options "$@"
check_machine
old=$(readlink "$opt/current" || true)
[[ $tv || ! -L $root/etc/systemd/system/multi-user.target.wants/tableside-tv.service ]] || tv=kept
trap on_exit EXIT
add_packages
add_user tableside video gpio
build_release
switch_over
install -D -m 644 "$project/systemd/wifi-powersave.conf" "$root/etc/NetworkManager/conf.d/tableside.conf"

say "Ready"
"$opt/current/bin/tableside" address
printf '\n%s\n\n"tableside pin" makes a new PIN, and "tableside doctor" checks the camera and the wiring.\n' "$pin"
set_tv
# Started now, it would take the screen that may be showing the PIN.
[[ $tv != on ]] || echo "The TV view opens when the Pi next starts. For now: sudo systemctl restart tableside-tv"
