# Installs the tarball outside the checkout, and does the main job with it.
ADDON=node_modules/better-sqlite3/build

# Takes all that is needed from the checkout, which has compiled the SQLite addon already.
pack() {
  mkdir "$work/installed"
  npm pack --silent --pack-destination "$work/installed" >/dev/null
  cp -r "$ADDON" "$work/addon"
}

try_package() {
  cd "$work/installed"
  echo '{ "private": true }' >package.json
  npm install --ignore-scripts --prefer-offline --no-audit --no-fund ./chancela-*.tgz
  node --input-type=module -e "import { Chancela, verifyWebhook } from 'chancela/client'"
  test -f node_modules/chancela/dist/client/index.d.ts
  cp -r "$work/addon" "$ADDON"
  pdf=$(node_modules/.bin/chancela demo --out demo)
  qpdf --check "$pdf"
  test -d node_modules/chancela/dist/web
}
