# shellcheck shell=bash
# Makes container images from programs of this machine, so that nothing has to be pulled and no Docker is needed.

# add_program ROOT PROGRAM: copies a program to /usr/local/bin of an image's root, and its libraries to their places.
add_program() {
    local library
    install -D "$2" "$1/usr/local/bin/${2##*/}"
    for library in $(ldd "$2" 2>/dev/null | grep -o '/[^ ]*'); do
        install -D "$library" "$1$library"
    done
}

# pack_image ROOT NAME CONFIG ARCHIVE: writes an image of one layer, in the format of `docker save`.
pack_image() {
    local parts layer architecture
    parts=$(temporary_folder image)
    chmod 755 "$1"
    tar --create --file "$parts/layer.tar" --directory "$1" --owner 0 --group 0 .
    layer=$(sha256sum "$parts/layer.tar")
    architecture=$(dpkg --print-architecture)
    printf '{"architecture": "%s", "os": "linux", "config": %s, "rootfs": {"type": "layers", "diff_ids": ["sha256:%s"]}}' \
        "$architecture" "$3" "${layer%% *}" >"$parts/config.json"
    printf '[{"Config": "config.json", "RepoTags": ["%s"], "Layers": ["layer.tar"]}]' "$2" >"$parts/manifest.json"
    tar --create --file "$4" --directory "$parts" manifest.json config.json layer.tar
    rm -rf "$parts" "$1"
}

# pilotage_image ARCHIVE: like the Dockerfile's image, it has the binary, its libraries, CA certificates and no shell.
pilotage_image() {
    local root
    root=$(temporary_folder root)
    add_program "$root" "$(type -P pilotage)"
    install -D -m 644 /etc/ssl/certs/ca-certificates.crt "$root/etc/ssl/certs/ca-certificates.crt"
    pack_image "$root" localhost/pilotage:test '{"User": "65532:65532", "Entrypoint": ["/usr/local/bin/pilotage"]}' "$1"
}

# tools_image ARCHIVE: the image of the data plane, the application and the client. By default it only waits.
tools_image() {
    local root program
    root=$(temporary_folder root)
    for program in busybox dig traefik; do
        add_program "$root" "$(type -P "$program")"
    done
    for program in $(busybox --list); do
        [ -e "$root/usr/local/bin/$program" ] || ln -s busybox "$root/usr/local/bin/$program"
    done
    mkdir -m 1777 "$root/tmp"
    pack_image "$root" localhost/tools:test '{"Env": ["PATH=/usr/local/bin"], "Cmd": ["sleep", "1000d"]}' "$1"
}

provide_image_programs() {
    provide_dig
    if ! install_once busybox-static unpack_deb busybox-static || ! install_once traefik-3.7 from_conda_forge traefik=3.7; then
        die "cannot install busybox-static from Debian and traefik from conda-forge"
    fi
    PATH="$TOOLS/busybox-static/bin:$TOOLS/busybox-static/usr/bin:$PATH:$TOOLS/traefik-3.7/bin"
}
