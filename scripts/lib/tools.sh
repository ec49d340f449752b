# shellcheck shell=bash
# Finds the programs that tests need, and installs the missing ones where apt is available.

# apt_install PACKAGE HOW_ELSE
apt_install() {
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo -n)
  if command -v apt-get > /dev/null && "${as_root[@]}" true 2> /dev/null; then
    echo "Installing $1"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$1" > /dev/null
  else
    echo "$1 is missing. Install it with 'sudo apt-get install $1'${2:+ or $2}, then run this again." >&2
    exit 1
  fi
}

need_toolchains() {
  command -v cargo > /dev/null || { echo "Rust 1.95 or later is missing: see https://rustup.rs" >&2; exit 1; }
  command -v npm > /dev/null || { echo "Node.js 20.19 or later is missing: see https://nodejs.org" >&2; exit 1; }
  cargo fmt --version > /dev/null 2>&1 || rustup component add rustfmt
  cargo clippy --version > /dev/null 2>&1 || rustup component add clippy
  if [ ! -e web/node_modules/.package-lock.json ] || [ web/package-lock.json -nt web/node_modules/.package-lock.json ]; then
    npm --prefix web ci --include=dev --no-audit --no-fund
  fi
}

find_browser() {
  command -v chromium || command -v chromium-browser || command -v google-chrome ||
    command -v "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
}

# Sets GUTGUIDE_TEST_BROWSER.
need_browser() {
  if [ -z "${GUTGUIDE_TEST_BROWSER:-}" ]; then
    find_browser > /dev/null || apt_install chromium "set GUTGUIDE_TEST_BROWSER to a Chrome or Chromium program"
    GUTGUIDE_TEST_BROWSER=$(find_browser)
  fi
  export GUTGUIDE_TEST_BROWSER
}

# Sets the variables that web/e2e/support/webdriver.ts reads. Without apt, a missing browser's tests are skipped.
need_other_engines() {
  local tools=${CARGO_TARGET_DIR:-$PWD/target}/tools
  if command -v apt-get > /dev/null; then
    command -v WebKitWebDriver > /dev/null || apt_install webkit2gtk-driver
    command -v Xvfb > /dev/null || apt_install xvfb
    find_firefox > /dev/null || apt_install firefox-esr "set GUTGUIDE_TEST_FIREFOX to a Firefox program"
  fi
  GUTGUIDE_TEST_WEBKIT_DRIVER=$(command -v WebKitWebDriver) || echo "Skipped: WebKit, which needs WebKitWebDriver."
  if GUTGUIDE_TEST_FIREFOX=$(find_firefox); then
    cargo install --quiet --locked --debug --root "$tools" geckodriver@0.37.1
    GUTGUIDE_TEST_GECKODRIVER=$(realpath "$tools/bin/geckodriver")
  else
    echo "Skipped: Firefox, which was not found."
  fi
  export GUTGUIDE_TEST_WEBKIT_DRIVER GUTGUIDE_TEST_FIREFOX GUTGUIDE_TEST_GECKODRIVER
}

find_firefox() {
  command -v "${GUTGUIDE_TEST_FIREFOX:-firefox-esr}" || command -v firefox ||
    command -v /Applications/Firefox.app/Contents/MacOS/firefox
}

# Sets GUTGUIDE_TEST_PYTHON to a Python that can run and lint tests/smtp/server.py.
need_mail_server() {
  export GUTGUIDE_TEST_PYTHON=${GUTGUIDE_TEST_PYTHON:-/usr/bin/python3}
  for module in aiosmtpd pyflakes; do
    "$GUTGUIDE_TEST_PYTHON" -c "import $module" 2> /dev/null ||
      apt_install "python3-$module" "set GUTGUIDE_TEST_PYTHON to a Python that has $module"
  done
  command -v openssl > /dev/null || apt_install openssl
}

find_initdb() {
  command -v initdb || find /usr/lib/postgresql -name initdb 2> /dev/null | sort -V | tail -n 1 | grep .
}

# Starts a throwaway PostgreSQL on loopback and sets postgres_url. stop_postgres removes it.
start_postgres() {
  find_initdb > /dev/null || apt_install postgresql "'brew install postgresql'"
  postgres_bin=$(dirname "$(realpath "$(find_initdb)")")
  postgres_dir=$(mktemp -d)
  # PostgreSQL refuses to run as root.
  as_postgres=(env)
  if [ "$(id -u)" = 0 ]; then
    chown nobody "$postgres_dir"
    as_postgres=(runuser -u nobody -- env -C /)
  fi
  local port
  port=$(free_port)
  "${as_postgres[@]}" "$postgres_bin/initdb" -D "$postgres_dir/data" -U gutguide -A trust -E UTF8 --no-locale --no-sync > /dev/null
  # A script, so that a test can stop and start the server too.
  {
    echo '#!/usr/bin/env bash'
    printf '%q ' "${as_postgres[@]}" "$postgres_bin/pg_ctl" -s -m fast -D "$postgres_dir/data" -l "$postgres_dir/log" \
      -o "-h 127.0.0.1 -p $port -k $postgres_dir -c fsync=off -c max_connections=400"
    echo '"$@"'
  } > "$postgres_dir/control"
  chmod +x "$postgres_dir/control"
  "$postgres_dir/control" start
  # shellcheck disable=SC2034
  postgres_url="postgres://gutguide@127.0.0.1:$port"
}

stop_postgres() {
  "$postgres_dir/control" stop || true
  rm -rf "$postgres_dir"
}

free_port() {
  node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })'
}
