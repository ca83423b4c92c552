# shellcheck shell=bash
# The browser that tests the page of `pilotage ui`, and the checks of its source.

TYPESCRIPT=7.1.2
BIOME=2.6.11

provide_browser() {
    has chromedriver || apt_install chromium chromium-driver fonts-dejavu-core fonts-inter ||
        die "cannot find chromedriver. On Debian: apt-get install chromium chromium-driver"
}

install_page_linters() {
    npm install --prefix "$1" --no-audit --no-fund --ignore-scripts --loglevel error \
        "typescript@$TYPESCRIPT" "@biomejs/biome@$BIOME"
}

lint_page() {
    local name=page-linters-$TYPESCRIPT-$BIOME
    provide_node
    install_once "$name" install_page_linters || die "cannot install tsc and biome with npm"
    (cd host/cli/ui && "$TOOLS/$name/node_modules/.bin/tsc" && "$TOOLS/$name/node_modules/.bin/biome" ci --error-on-warnings --colors=off)
}
