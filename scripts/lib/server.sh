# shellcheck shell=bash
# start_server BINARY [FLAG...] starts a throwaway site on a free loopback port and sets server_url,
# server_pid and server_dir. It is stopped, and its data removed by stop_server.

start_server() {
  server_dir=$(mktemp -d)
  GUTGUIDE_FETCH_MODELS=off "$1" serve --listen 127.0.0.1:0 --data-dir "$server_dir/data" "${@:2}" \
    > "$server_dir/log" 2>&1 &
  server_pid=$!
  for _ in $(seq 600); do
    server_url=$(sed -n 's/^Gut Guide is running at //p' "$server_dir/log")
    [ -z "$server_url" ] || return 0
    kill -0 "$server_pid" 2> /dev/null || break
    sleep 0.05
  done
  cat "$server_dir/log" >&2
  return 1
}

stop_server() {
  kill "${server_pid:-}" 2> /dev/null || true
  wait "${server_pid:-}" 2> /dev/null || true
  rm -rf "${server_dir:-}"
}
