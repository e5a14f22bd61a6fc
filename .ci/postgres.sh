# A throw-away PostgreSQL on a free loopback port. It refuses to run as root.
pg() {
  local folders=(/usr/lib/postgresql/*/bin)
  (cd "$work" && runuser -u postgres -- "${folders[-1]}/$1" "${@:2}")
}

# No test cuts its power, so nothing needs to reach the disk.
UNDURABLE='-c fsync=off -c full_page_writes=off -c wal_level=minimal -c max_wal_senders=0'

start_postgres() {
  local port
  port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })')
  install -d -o postgres "$work/postgres"
  pg initdb --no-sync -D "$work/postgres/data" -A trust -E UTF8 --locale=C.UTF-8 >/dev/null
  pg pg_ctl -D "$work/postgres/data" -l "$work/postgres/log" -w start \
    -o "-p $port -k $work/postgres -c listen_addresses=127.0.0.1 -c max_connections=300 $UNDURABLE"
  postgres_url=postgres://postgres@127.0.0.1:$port/postgres
}

stop_postgres() {
  if [[ -n ${postgres_url:-} ]]; then pg pg_ctl -D "$work/postgres/data" -m immediate -s stop; fi
}
