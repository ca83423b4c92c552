"""The glue between the WIT contract and `plugin.py`. componentize-py looks up a class here for each export."""

import io
import json
import sys
from collections.abc import Callable
from typing import Any

from componentize_py_types import Err
from wit_world.imports import fleet, host

import pilotage_sdk as sdk
import plugin

LOGGED_FRAMES = 10


class NotInPlugins(BaseException):
    """Raised where the interpreter would trap with no message. It is no `Exception`, so libraries do not catch it."""


class Refusal(Exception):
    """A failure that is reported by its message alone, with no traceback."""


def guard_files(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "import":
        raise ImportError(f"{arguments[0]} was not loaded when the plugin was built; import it at the top of the file")
    if event == "open":
        raise NotInPlugins("plugins have no files; read them at the top of the file, which runs when it is built")


class Log(io.TextIOBase):
    """Replaces stdout and stderr, and sends each line to the host's log."""

    pending = ""

    def write(self, text: str) -> int:
        *lines, self.pending = (self.pending + text).split("\n")
        for line in lines:
            host.log(encodable(line))
        return len(text)


def encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def describe(error: BaseException) -> str:
    """Logs the plugin's frames, and returns the failure's text. The `traceback` module would try to read files."""
    project = plugin.__file__.removesuffix("plugin.py")
    places = []
    step = error.__traceback__
    while step:
        code = step.tb_frame.f_code
        if code.co_filename.startswith(project) and "/pilotage_sdk/" not in code.co_filename:
            places.append((f"{code.co_filename.removeprefix(project)}:{step.tb_lineno}", code.co_name))
        step = step.tb_next
    for place, function in reversed(places[-LOGGED_FRAMES:]):
        host.log(encodable(f"at {function} ({place})"))
    return f"{type(error).__name__}: {error}" + (f" ({places[-1][0]})" if places else "")


def exported(method: Callable[..., Any]) -> Callable[..., Any]:
    """Passes what the plugin prints and raises to the host. An instance serves one call, so nothing is restored."""

    def call(*arguments: Any) -> Any:
        sys.addaudithook(guard_files)
        log = sys.stdout = sys.stderr = Log()
        try:
            try:
                return method(*arguments)
            finally:
                if log.pending:
                    log.write("\n")
        except Refusal as refusal:
            raise Err(encodable(str(refusal))) from None
        except BaseException as error:
            raise Err(encodable(describe(error))) from None

    return call


def hook(name: str) -> Any:
    if not hasattr(plugin, name):
        raise Refusal(f"plugin.py has no function {name}; define it, or take its hook out of wit/world.wit")
    return getattr(plugin, name)


class HostFleet(sdk.Fleet):
    keys: list[str] | None = None

    def column(self, name: str, key: str) -> list[str | None]:
        column = fleet.read_column(name, key)
        values = [None, *column.values]
        return [values[code] for code in column.codes]

    def label_keys(self) -> list[str]:
        if self.keys is None:
            self.keys = fleet.label_keys()
        return self.keys


def cluster_of(it: sdk.Json) -> sdk.Cluster:
    properties = it["properties"]
    return sdk.Cluster(it["name"], it["labels"], it["annotations"], it["shared"], it["placed"], it["ready"], properties)


def unexpected(function: str, wanted: str, result: object) -> Refusal:
    return Refusal(f"{function} must return {wanted}, not {type(result).__name__}")


class Placement:
    @exported
    def place(self, input: str, candidates: list[int]) -> list[sdk.Choice]:
        given = json.loads(input)
        source = HostFleet(explain=given["explain"])
        clusters = [sdk.Candidate(source, index) for index in candidates]
        result = hook("place")(sdk.Placement(given["params"], clusters, given["gateway"], given.get("now")))
        choices = list(result) if hasattr(result, "__iter__") else [result]
        for choice in choices:
            if type(choice) is not sdk.Choice:
                raise unexpected("place", "a list of what cluster.choose() returns", choice)
        for index, reason in source.rejections.items():
            fleet.reject(index, encodable(reason))
        return choices


class Transform:
    @exported
    def transform(self, input: str) -> str:
        given = json.loads(input)
        cluster = cluster_of(given["cluster"])
        request = sdk.Transform(given["params"], cluster, given["object"], given["gateway"], given.get("now"))
        match hook("transform")(request):
            case None:
                return "{}"
            case sdk.MergePatch(patch):
                return json.dumps({"mergePatch": patch}, allow_nan=False)
            case sdk.JsonPatch(operations):
                return json.dumps({"jsonPatch": operations}, allow_nan=False)
            case other:
                raise unexpected("transform", "a MergePatch, a JsonPatch or None", other)


class Certificate:
    @exported
    def select(self, input: str) -> str:
        given = json.loads(input)
        certificates = [
            sdk.Certificate(it["name"], it["dnsNames"], it["notAfter"], it["issuer"], it["keyType"], it["notBefore"])
            for it in given["certificates"]
        ]
        request = sdk.CertificateRequest(
            given["params"], given["host"], given["zone"], certificates, given["listener"], given["gateway"]
        )
        request.now = given.get("now")
        match hook("select")(request):
            case sdk.Issue(names, None):
                return json.dumps({"issue": names})
            case sdk.Issue(names, issuer):
                return json.dumps({"issue": names, "issuerRef": issuer})
            case sdk.Use(name):
                return json.dumps({"use": name})
            case other:
                raise unexpected("select", "an Issue or a Use", other)


class Health:
    @exported
    def weigh(self, input: str) -> str:
        given = json.loads(input)
        endpoints = [
            sdk.Endpoint(
                cluster=cluster_of(it["cluster"]),
                healthy=it["healthy"],
                address=it["address"],
                weight=it["weight"],
                attached_routes=it["attachedRoutes"],
                published=it["published"],
                since=it["since"],
                flaps=it["flaps"],
                latency=float(it["latency"].removesuffix("s")),
            )
            for it in given["endpoints"]
        ]
        weights = hook("weigh")(
            sdk.Health(given["params"], given["host"], endpoints, given["gateway"], given.get("now"))
        )
        if not hasattr(weights, "__iter__"):
            raise unexpected("weigh", "a list of weights", weights)
        return json.dumps({"weights": list(weights)}, allow_nan=False)


class Params:
    @exported
    def check(self, params: str) -> None:
        if hasattr(plugin, "check"):
            try:
                plugin.check(json.loads(params))
            except ValueError as error:
                # This message is for the policy's author, so the plugin's file and line are left out.
                raise Refusal(error) from None
