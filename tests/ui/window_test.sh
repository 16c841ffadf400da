#!/usr/bin/env bash
# Drives the real window with xdotool, on a private X display. Usage: window_test.sh PROGRAM
set -euo pipefail
program=$1
command -v Xvfb >/dev/null && command -v xdotool >/dev/null || exit 77
work_directory=$(mktemp -d)
cd "$work_directory"
export HOME=$work_directory XDG_CONFIG_HOME=$work_directory/config
# D-Bus, which SDL loads on a real display, never frees its memory. The other tests detect leaks.
export ASAN_OPTIONS=detect_leaks=0
unset SDL_VIDEODRIVER WAYLAND_DISPLAY DISPLAY XDG_RUNTIME_DIR
trap 'kill -9 $(jobs -p) 2>/dev/null; rm -rf "$work_directory"' EXIT

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

wait_until() {
    for _ in $(seq 600); do
        "$@" && return
        sleep 0.1
    done
    fail "timed out waiting for: $*"
}

start_display() {
    rm -f display_number
    Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>display_number 2>/dev/null &
    display_pid=$!
    wait_until test -s display_number
    export DISPLAY=":$(cat display_number)"
}

has_title() { xdotool search --name "^$1 - Ecotone\$" >window_id; }
has_exited() { ! kill -0 "$1" 2>/dev/null; }
has_backup() { compgen -G 'config/ecotone/recovery/*/*/map.ecomap' >/dev/null; }

start_editor() {
    "$program" map.ecomap &
    editor_pid=$!
    wait_until has_title map.ecomap
    xdotool windowfocus --sync "$(cat window_id)"
}

quit_editor() {
    xdotool key ctrl+q
    wait_until has_exited $editor_pid
    wait $editor_pid || fail "the editor exited with status $?"
}

# Prints the window position of a cell of a 40x24 map that is zoomed to fit.
get_cell_position() { echo $((550 + ($1 * 2 - 39) * 1164 / 100)) $((394 + ($2 * 2 - 23) * 1164 / 100)); }
drag_mouse() {
    xdotool mousemove $(get_cell_position "$1" "$2") mousedown 1 \
        mousemove $(get_cell_position "$3" "$4") mouseup 1
}

# Saves, and compares the file with the result of the same `paint` command.
save_and_expect() {
    wait_until has_title 'map.ecomap\*'
    xdotool key ctrl+s
    "$program" paint expected.ecomap "$@" >/dev/null
    wait_until cmp -s map.ecomap expected.ecomap
    wait_until has_title map.ecomap
    wait_until eval '! has_backup'
}

# check_recovery ROW COMMAND: paints ROW, stops the editor with COMMAND, restarts it and recovers.
check_recovery() {
    local row=$1
    shift
    xdotool key 2 bracketleft bracketleft
    drag_mouse 3 "$row" 8 "$row"
    wait_until has_title 'map.ecomap\*'
    "$@"
    wait_until has_exited $editor_pid
    has_exited $display_pid && start_display
    start_editor
    xdotool key Return
    save_and_expect ground --line "3,$row,8,$row"
}

send_sigkill() { wait_until has_backup && kill -9 $editor_pid; }
send_sigterm() { kill -TERM $editor_pid; }
# A write to a closed display raises SIGPIPE, so the editor must survive that too.
send_sighup() { kill -PIPE $editor_pid && kill -HUP $editor_pid; }
close_display() { kill $display_pid && wait_until has_exited $display_pid; }

echo "With no display, the error lists the subcommands"
timeout 60 "$program" 2>error && fail "the editor started without a display"
grep -q 'needs a display.*export' error || fail "unexpected error: $(cat error)"

"$program" new map.ecomap --size 40x24 >/dev/null
cp map.ecomap expected.ecomap
start_display

echo "Choose wood, drag, undo, redo, save and quit"
start_editor
xdotool key 2 bracketleft bracketleft mousemove 1235 90 click 1
drag_mouse 10 12 29 12
drag_mouse 20 3 20 20
xdotool key ctrl+z ctrl+z ctrl+y
save_and_expect wood --line 10,12,29,12
quit_editor

echo "Reopen it, and paint water through the wood"
start_editor
xdotool key 1 bracketleft bracketleft
drag_mouse 15 9 15 15
save_and_expect water --line 15,9,15,15

echo "A change from the command line is reloaded"
"$program" paint expected.ecomap grass --at 35,20 >/dev/null
cp expected.ecomap next && mv next map.ecomap
sleep 2
drag_mouse 25 9 25 15
save_and_expect water --line 25,9,25,15

echo "Unsaved work survives kill -9, SIGTERM, SIGHUP and a closed display"
check_recovery 1 send_sigkill
check_recovery 3 send_sigterm
check_recovery 5 close_display
check_recovery 7 send_sighup
quit_editor

# check_layout LAYOUT ROW XDOTOOL_ARGUMENT...: the keys must choose terrain 2 and shrink the brush by two.
check_layout() {
    local row=$2
    setxkbmap "$1"
    shift 2
    start_editor
    xdotool "$@"
    drag_mouse 30 "$row" 35 "$row"
    save_and_expect ground --line "30,$row,35,$row"
    quit_editor
}

if command -v setxkbmap >/dev/null; then
    echo "The digit row and the brackets work on German and French keyboards"
    # X keycodes: 11, 14 and 17 are the keys 2, 5 and 8, 59 is the US comma, and 108 is AltGr.
    check_layout de 1 key 11 59 keydown 108 key 17 keyup 108
    check_layout fr 3 key 11 59 keydown 108 key 14 keyup 108
    setxkbmap us
fi

if command -v openbox >/dev/null; then
    echo "Under a window manager, the window reopens at the same position"
    openbox --startup 'touch has_window_manager' >/dev/null 2>&1 &
    wait_until test -e has_window_manager
    echo '{"show": {}, "position": [50, 60], "size": [1000, 600]}' >config/ecotone/settings.json
    for _ in 1 2; do
        start_editor
        xdotool key ctrl+g
        quit_editor
        grep -qF '"position": [50, 60]' config/ecotone/settings.json ||
            fail "the window moved: $(grep position config/ecotone/settings.json)"
    done
fi
