# shellcheck shell=bash
# The compilers of Go, Python and JavaScript plugins, and the linters of those languages.

GO=1.26
COMPONENTIZE_PY=0.25
COMPONENTIZE_JS=0.23

# Only the folder `only` goes on PATH, so that the environment's Python does not hide the user's.
install_python_tools() {
    python3 -m venv "$1" && "$1/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile \
        "componentize-py==$COMPONENTIZE_PY.*" ruff mypy &&
        mkdir "$1/only" && ln -s ../bin/componentize-py ../bin/ruff ../bin/mypy "$1/only"
}

install_js_tools() {
    mkdir "$1" && npm install --prefix "$1" --silent --no-audit --no-fund \
        "@bytecodealliance/componentize-js@$COMPONENTIZE_JS" typescript@5 oxlint@1
}

# conda-forge has Rust's source, but not its library for the WASI targets. This builds that, on Debian's wasi-libc.
build_rust_for_wasi() {
    local target libraries
    from_conda_forge "rust=$CONDA_RUST rust-src=$CONDA_RUST" "$1" && unpack_deb wasi-libc "$1/libc" &&
        "$1/bin/cargo" new --quiet --lib --vcs none "$1/empty" || return
    for target in wasm32-wasip1 wasm32-wasip2; do
        libraries=$1/lib/rustlib/$target/lib
        (cd "$1/empty" && RUSTC_BOOTSTRAP=1 RUSTC=$1/bin/rustc RUSTFLAGS='-Copt-level=1 -Cembed-bitcode=yes' \
            "$1/bin/cargo" build --quiet --release -Zbuild-std=std,panic_abort --target "$target" --target-dir target) &&
            mkdir -p "$libraries" && cp -R "$1/libc/usr/lib/wasm32-wasi" "$libraries/self-contained" &&
            cp "$1/empty/target/$target/release/deps/"*.rlib "$libraries" || return
    done
}

# Tells the tests which rustc has the targets wasm32-wasip1 and wasm32-wasip2.
provide_rust_for_wasi() {
    export WASI_RUSTC=${RUSTC:-rustc}
    has_target "$WASI_RUSTC" wasm32-wasip1 && has_target "$WASI_RUSTC" wasm32-wasip2 && return
    install_once "rust-for-wasi-$CONDA_RUST" build_rust_for_wasi ||
        die "Rust cannot build for WASI here. Run: rustup target add wasm32-wasip1 wasm32-wasip2"
    WASI_RUSTC=$TOOLS/rust-for-wasi-$CONDA_RUST/bin/rustc
}

provide_go() {
    if ! has go; then
        install_once "go-$GO" from_conda_forge "go-nocgo=$GO" ||
            die "cannot find go. Put it on PATH, or install micromamba, mamba or conda and run this again"
        PATH="$PATH:$TOOLS/go-$GO/bin"
    fi
}

# Puts the compilers and the linters on PATH, and tells the tests which rustc builds plugins.
provide_guest_tools() {
    provide_wasm_target
    export WASM_RUSTC
    provide_go
    if ! has componentize-py || ! has ruff || ! has mypy; then
        install_once "componentize-py-$COMPONENTIZE_PY" install_python_tools ||
            die "cannot install componentize-py, which needs Python with venv. On Debian: apt-get install python3-venv"
        PATH="$PATH:$TOOLS/componentize-py-$COMPONENTIZE_PY/only"
    fi
    provide_node
    if ! has componentize-js || ! has tsc || ! has oxlint; then
        install_once "componentize-js-$COMPONENTIZE_JS" install_js_tools ||
            die "cannot install componentize-js with npm"
        PATH="$PATH:$TOOLS/componentize-js-$COMPONENTIZE_JS/node_modules/.bin"
    fi
}

# The files that talk to the host are compiled only for WebAssembly, and the unit tests only for this machine.
check_go() (
    ! gofmt -l plugins/go tests/authoring | grep . &&
        cd plugins/go/examples &&
        GOOS=wasip1 GOARCH=wasm go vet ./... pilotage.dev/sdk/... &&
        go test ./...
)

# Each example is checked as `pilotage plugin new` lays it out: beside the SDK.
lint_guests() (
    work=$(temporary_folder guests)
    trap 'rm -rf "$work"' EXIT
    ruff check --no-cache plugins/python tests/authoring --config plugins/python/ruff.toml &&
        ruff format --no-cache --check plugins/python tests/authoring --config plugins/python/ruff.toml &&
        oxlint --deny-warnings plugins/js tests/authoring &&
        componentize-py --quiet --wit-path plugins/wit --world placement-plugin bindings "$work/bindings" || exit
    for example in plugins/python/examples/*; do
        MYPYPATH=plugins/python:$work/bindings mypy --strict --follow-imports=silent --cache-dir "$work/mypy" \
            plugins/python/pilotage_sdk "$example"/*.py || exit
    done
    for example in plugins/js/examples/*; do
        cp -R "$example" "$work" && cp -R plugins/js/sdk "$work/${example##*/}" || exit
    done
    tsc --noEmit --allowJs --checkJs --strict --target es2023 --module esnext --moduleResolution bundler \
        plugins/js/contract.d.ts "$work"/*/sdk/component.js
)
