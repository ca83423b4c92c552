"""Write Pilotage plugins as plain functions.

In `plugin.py`, define one or more of these:

    def place(input: Placement) -> Iterable[Choice]
    def transform(input: Transform) -> Patch | None
    def select(input: CertificateRequest) -> Selection
    def weigh(input: Health) -> Iterable[int]

An optional `check(params)` refuses a policy by raising ValueError. `print` writes to the plugin's log.
Any exception holds the last good result, and its text reaches the Gateway's status.

Nothing here needs WebAssembly, so hooks can be tested with plain Python.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

Json = Any

EPOCH = "1970-01-01T00:00:00Z"
"""The value of a time that was never recorded."""


@dataclass
class Cluster:
    """The cluster that an object is delivered to, or a member of a test's fleet."""

    name: str
    labels: dict[str, str] = field(default_factory=dict)
    annotations: dict[str, str] = field(default_factory=dict)
    shared: bool = False
    """Whether the admin offers it to all tenants."""
    placed: bool = False
    """Whether the gateway was placed on it last time."""
    ready: bool = True
    """Whether its agent is alive."""
    properties: dict[str, str] = field(default_factory=dict)
    """What its agent reports, such as `allocatable-cpu`."""
    state: str = ""
    """Only `place` sees this and the next two, so they are set only in a test's fleet."""
    since: str = EPOCH
    gateways: list[str] = field(default_factory=list)

    def label(self, key: str) -> str | None:
        return self.labels.get(key)

    def annotation(self, key: str) -> str | None:
        return self.annotations.get(key)

    def property(self, key: str) -> str | None:
        return self.properties.get(key)


class Columns(dict[str, list[str | None]]):
    """One field of every cluster, by key. A key is fetched the first time that it is read."""

    def __init__(self, fleet: Fleet, name: str) -> None:
        self.fleet, self.name = fleet, name

    def __missing__(self, key: str) -> list[str | None]:
        if not isinstance(key, str):
            raise TypeError(f"a key of {self.name} must be a string, not {key!r}")
        column = self[key] = self.fleet.column(self.name, key)
        return column


class Fleet:
    """The source of the candidates' fields. It reads `clusters` in a test, and a subclass reads the host."""

    def __init__(self, clusters: Sequence[Cluster] = (), explain: bool = True) -> None:
        self.clusters, self.explain = clusters, explain
        self.labels, self.annotations = Columns(self, "labels"), Columns(self, "annotations")
        self.names, self.shared = Columns(self, "name"), Columns(self, "shared")
        self.placed, self.ready = Columns(self, "placed"), Columns(self, "ready")
        self.properties, self.states = Columns(self, "properties"), Columns(self, "state")
        self.since, self.gateways = Columns(self, "since"), Columns(self, "gateways")
        self.rejections: dict[int, str] = {}

    def column(self, name: str, key: str) -> list[str | None]:
        values = [getattr(cluster, name) for cluster in self.clusters]
        if name in ("labels", "annotations", "properties"):
            return [value.get(key) for value in values]
        if name == "gateways":
            return [",".join(sorted(names)) for names in values]
        return values if name in ("name", "state", "since") else [str(value).lower() for value in values]

    def label_keys(self) -> list[str]:
        return sorted({key for cluster in self.clusters for key in cluster.labels})


@dataclass(slots=True)
class Choice:
    """A cluster that the hook keeps, from `Candidate.choose`."""

    cluster: int
    score: float
    weight: int | None


class Candidate:
    """A cluster that a placement hook may choose. Only the fields that are read cost anything."""

    __slots__ = ("_fleet", "_index")

    def __init__(self, fleet: Fleet, index: int) -> None:
        self._fleet = fleet
        self._index = index

    @property
    def name(self) -> str:
        return self._fleet.names[""][self._index] or ""

    def label(self, key: str) -> str | None:
        return self._fleet.labels[key][self._index]

    @property
    def labels(self) -> dict[str, str]:
        """This fetches every label of the fleet: prefer `label`."""
        return {key: value for key in self._fleet.label_keys() if (value := self.label(key)) is not None}

    def annotation(self, key: str) -> str | None:
        return self._fleet.annotations[key][self._index]

    @property
    def shared(self) -> bool:
        return self._fleet.shared[""][self._index] == "true"

    @property
    def placed(self) -> bool:
        return self._fleet.placed[""][self._index] == "true"

    @property
    def ready(self) -> bool:
        return self._fleet.ready[""][self._index] == "true"

    @property
    def state(self) -> str:
        """The gateway's state there, as in status. It is empty if the gateway is not there."""
        return self._fleet.states[""][self._index] or ""

    @property
    def since(self) -> str:
        """When that state began, as in `2030-01-31T12:00:00Z`."""
        return self._fleet.since[""][self._index] or EPOCH

    @property
    def gateways(self) -> list[str]:
        """The names of the tenant's gateways there that are older than this one, sorted."""
        names = self._fleet.gateways[""][self._index]
        return names.split(",") if names else []

    # This method hides the decorator of the same name, so it has to follow every use of that.
    def property(self, key: str) -> str | None:
        return self._fleet.properties[key][self._index]

    def choose(self, score: float = 0, weight: int | None = None) -> Choice:
        """With a `count`, the higher score wins. The weight is the share of DNS answers, 0 to 255."""
        if weight is not None and not (isinstance(weight, int) and 0 <= weight <= 255):
            raise ValueError(f"a weight must be a whole number from 0 to 255, not {weight!r}")
        return Choice(self._index, float(score), weight)

    def reject(self, reason: str) -> None:
        """Records why the cluster is left out, for `pilotage explain`."""
        if self._fleet.explain:
            self._fleet.rejections.setdefault(self._index, str(reason))


@dataclass
class Placement:
    """The input of `place`."""

    params: Json
    candidates: list[Candidate]
    """The clusters to choose from, sorted by name."""
    gateway: Json = field(default_factory=dict)
    now: str | None = None
    """The time, rounded down to the policy's `tick`, as in `2030-01-31T12:00:00Z`. Without a tick there is none."""

    @staticmethod
    def of(params: Json, clusters: Iterable[Cluster]) -> Placement:
        """An input for a test, with all of `clusters` as candidates."""
        fleet = Fleet(sorted(clusters, key=lambda cluster: cluster.name))
        return Placement(params, [Candidate(fleet, index) for index in range(len(fleet.clusters))])

    def names(self, choices: Iterable[Choice]) -> list[str]:
        """The names of the chosen clusters, for a test."""
        by_index = {candidate._index: candidate.name for candidate in self.candidates}
        return [by_index[choice.cluster] for choice in choices]

    def rejections(self) -> dict[str, str]:
        """The reasons given to `Candidate.reject` by cluster name, for a test."""
        return {c.name: c._fleet.rejections[c._index] for c in self.candidates if c._index in c._fleet.rejections}


@dataclass
class Transform:
    """The input of `transform`."""

    params: Json
    cluster: Cluster
    object: Json
    """The object, as earlier transforms left it."""
    gateway: Json = field(default_factory=dict)
    now: str | None = None
    """The time, rounded down to the policy's `tick`, as in `2030-01-31T12:00:00Z`. Without a tick there is none."""


@dataclass
class MergePatch:
    """A JSON Merge Patch (RFC 7386): `None` removes a field, and a list is replaced whole."""

    patch: Json


@dataclass
class JsonPatch:
    """The operations of a JSON Patch (RFC 6902)."""

    operations: list[Json]


Patch = MergePatch | JsonPatch


@dataclass
class Certificate:
    """A TLS Secret of the tenant's. Its key never reaches a plugin."""

    name: str
    dns_names: list[str]
    not_after: str
    """As in `2030-01-31T12:00:00Z`. Later times sort later."""
    issuer: str = ""
    key_type: str = ""
    """`RSA`, `ECDSA`, `Ed25519` or `Other`."""
    not_before: str = EPOCH

    def covers(self, host: str) -> bool:
        """Whether the certificate is valid for this host. A `*` in its names stands for exactly one label."""
        return host in self.dns_names or f"*.{host.partition('.')[2]}" in self.dns_names


@dataclass
class CertificateRequest:
    """The input of `select`."""

    params: Json
    host: str
    zone: str
    certificates: list[Certificate] = field(default_factory=list)
    listener: Json = field(default_factory=dict)
    gateway: Json = field(default_factory=dict)
    now: str | None = None
    """The time, rounded down to the policy's `tick`, as in `2030-01-31T12:00:00Z`. Without a tick there is none."""


@dataclass
class Issue:
    """The hub should have a certificate issued for these names."""

    names: list[str]
    issuer_ref: dict[str, str] | None = None
    """The issuer, as in a policy's `issuerRef`, in place of the policy's own."""


@dataclass
class Use:
    """The listener uses the entry of `CertificateRequest.certificates` with this name."""

    name: str


Selection = Issue | Use


@dataclass
class Endpoint:
    """One address of one cluster."""

    cluster: Cluster
    healthy: bool = True
    address: str = ""
    weight: int = 100
    """The cluster's placement weight, split among its addresses."""
    attached_routes: int = 1
    published: bool = False
    """Whether it is in DNS now."""
    since: str = EPOCH
    """When its verdict last changed."""
    flaps: int = 0
    """How often its verdict has changed in the last hour."""
    latency: float = 0.0
    """How many seconds its probe takes, in coarse steps. It is zero until one has passed."""


@dataclass
class Health:
    """The input of `weigh`, which returns a weight for each endpoint, in order. 0 withdraws it."""

    params: Json
    host: str
    endpoints: list[Endpoint]
    gateway: Json = field(default_factory=dict)
    now: str | None = None
    """The time, rounded down to the policy's `tick`, as in `2030-01-31T12:00:00Z`. Without a tick there is none."""
