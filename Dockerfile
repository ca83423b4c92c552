# One image for the hub, the agent and the command line.
FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    cargo build --locked --profile dist --package pilotage && cp target/dist/pilotage /pilotage

# The C library and CA certificates, and no shell.
FROM gcr.io/distroless/cc-debian13:nonroot
COPY --from=build /pilotage /usr/local/bin/pilotage
COPY LICENSE /usr/share/doc/pilotage/LICENSE
USER 65532:65532
ENTRYPOINT ["/usr/local/bin/pilotage"]
