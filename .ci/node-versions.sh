# Changes the version of Node under the checkout, as a user would, and does the main job with each.
NODE_VERSIONS=(22 24)

install_node_versions() {
  for version in "${NODE_VERSIONS[@]}"; do
    micromamba create -y -q --no-pyc -p "$work/node$version" -c conda-forge "nodejs=$version"
  done
}

try_node_versions() {
  export CC=$PWD/.ci/cc SQLITE_OBJECT=$work/addon/Release/obj.target/sqlite3/gen/sqlite3/sqlite3.o
  for version in "${NODE_VERSIONS[@]}"; do
    (
      export PATH="$work/node$version/bin:$PATH" npm_config_nodedir="$work/node$version" CFLAGS=-O0 CXXFLAGS=-O0
      [[ $(node --version) == "v$version."* ]]
      npm run --silent build
      qpdf --check "$(node bin/chancela.js demo --out "$work/demo$version")"
    )
  done
}
