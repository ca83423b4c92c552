# Ends a sandbox's processes when its start fails, its owner dies or its folder is deleted.
# Arguments: the list of started processes, and the owner or "". Both are "PID START", as in identity.rs.
# Standard output is the socket that reserves the ports: nothing may be written to it.

list=$1
owner=$2
# Keep the list open, because the folder may be gone by the time the list is read.
exec 3<"$list"
boot=
read -r boot 2>/dev/null </proc/sys/kernel/random/boot_id

running() {
    pid=${1%% *}
    start=${1#* }
    if [ -r /proc/self/stat ]; then
        read -r stat 2>/dev/null <"/proc/$pid/stat" || return 1
        # shellcheck disable=SC2086
        set -- ${stat##*) }
        [ "$1" != Z ] && [ "${20}@$boot" = "$start" ]
    else
        # shellcheck disable=SC2046
        set -- $(LC_ALL=C TZ=UTC /bin/ps -o state= -o lstart= -p "$pid")
        case ${1:-Z} in Z*) return 1 ;; esac
        shift
        [ "$*" = "$start" ]
    fi
}

# The watchdog is the first process on its own list.
folder_is_ours() {
    read -r first _ 2>/dev/null <"$list" && [ "$first" = $$ ]
}

# The starting program sends a line once the sandbox is up. If the input ends first, that program has died.
if read -r _; then
    while folder_is_ours && { [ -z "$owner" ] || running "$owner"; }; do
        sleep 1
    done
fi

while read -r process <&3; do
    if [ "${process%% *}" != $$ ] && running "$process"; then
        kill -s KILL -- "-${process%% *}"
    fi
done
