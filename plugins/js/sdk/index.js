// Write Pilotage plugins as plain functions. From `plugin.js`, export one or more of these:
//
//   place(input: Placement): Choice[]
//   transform(input: Transform): Patch
//   select(input: CertificateRequest): Selection
//   weigh(input: Health): number[]
//
// An optional `check(params)` refuses a policy by throwing. `console.log` writes to the plugin's log. Any
// exception holds the last good result, and its text reaches the Gateway's status.
//
// Nothing here needs WebAssembly, so hooks can be tested with plain Node.js.

/** The value of a time that was never recorded. */
const EPOCH = "1970-01-01T00:00:00Z";

/** The cluster that an object is delivered to, or a member of a test's fleet. */
export class Cluster {
  /**
   * @param {{name: string, labels?: Record<string, string>, annotations?: Record<string, string>,
   *   shared?: boolean, placed?: boolean, ready?: boolean, properties?: Record<string, string>,
   *   state?: string, since?: string, gateways?: string[]}} fields
   */
  constructor({ name, labels = {}, annotations = {}, shared = false, placed = false, ready = true, ...rest }) {
    this.name = name;
    this.labels = labels;
    this.annotations = annotations;
    /** Whether the admin offers it to all tenants. */
    this.shared = shared;
    /** Whether the gateway was placed on it last time. */
    this.placed = placed;
    /** Whether its agent is alive. */
    this.ready = ready;
    /** What its agent reports, such as `allocatable-cpu`. */
    this.properties = rest.properties ?? {};
    /** Only `place` sees this and the next two, so they are set only in a test's fleet. */
    this.state = rest.state ?? "";
    this.since = rest.since ?? EPOCH;
    this.gateways = rest.gateways ?? [];
  }

  /** @param {string} key */
  label(key) {
    return Object.hasOwn(this.labels, key) ? this.labels[key] : undefined;
  }

  /** @param {string} key */
  annotation(key) {
    return Object.hasOwn(this.annotations, key) ? this.annotations[key] : undefined;
  }

  /** @param {string} key */
  property(key) {
    return Object.hasOwn(this.properties, key) ? this.properties[key] : undefined;
  }
}

/**
 * The source of the candidates' fields: the host, or the clusters of a test. In a column, the code 0 means that the
 * cluster has no value, and any other code n means values[n - 1].
 * @typedef {"name" | "shared" | "placed" | "ready" | "state" | "since" | "gateways"} PlainField
 * @typedef {"labels" | "annotations" | "properties" | PlainField} Field
 * @typedef {{values: (string | undefined)[], codes: ArrayLike<number>}} Column
 * @typedef {{readColumn(field: Field, key: string): Column, labelKeys(): string[]}} Source
 */

/** Reads the fleet by column. A column is fetched the first time that any cluster's value in it is read. */
export class Fleet {
  // These are plain objects and not Maps. The engine has no JIT, so each call and each Map lookup costs thousands of
  // units of fuel for every cluster.
  /** @type {Record<string, Column>} */
  labels = Object.create(null);
  /** @type {Record<string, Column>} */
  annotations = Object.create(null);
  /** @type {Record<string, Column>} */
  properties = Object.create(null);
  /** @type {Record<string, Column>} */
  fields = Object.create(null);
  /** @type {string[] | undefined} */
  labelKeys;
  /** @type {Map<number, string>} */
  rejections = new Map();

  /** @param {Source} source @param {boolean} explain */
  constructor(source, explain) {
    this.source = source;
    this.explain = explain;
  }

  /** @param {PlainField} field @param {number} index */
  read(field, index) {
    const column = (this.fields[field] ??= this.fetch(field, ""));
    return column.values[column.codes[index]];
  }

  /**
   * A column whose codes index straight into its values.
   * @param {Field} field @param {string} key
   */
  fetch(field, key) {
    if (typeof key !== "string") throw new TypeError(`a key of ${field} must be a string, not ${key}`);
    const { values, codes } = this.source.readColumn(field, key);
    return { values: /** @type {Column["values"]} */ ([undefined]).concat(values), codes };
  }
}

/** @typedef {{cluster: number, score: number, weight: number | undefined}} Choice From `Candidate.choose`. */

/** A cluster that a placement hook may choose. Only the fields that are read cost anything. */
export class Candidate {
  /** @param {Fleet} fleet @param {number} index */
  constructor(fleet, index) {
    this.fleet = fleet;
    this.index = index;
  }

  get name() {
    return this.fleet.read("name", this.index) ?? "";
  }

  /** @param {string} key */
  label(key) {
    const column = (this.fleet.labels[key] ??= this.fleet.fetch("labels", key));
    return column.values[column.codes[this.index]];
  }

  /** This fetches every label of the fleet: prefer `label`. */
  get labels() {
    const keys = (this.fleet.labelKeys ??= this.fleet.source.labelKeys());
    return Object.fromEntries(keys.map((key) => [key, this.label(key)]).filter(([, value]) => value !== undefined));
  }

  /** @param {string} key */
  annotation(key) {
    const column = (this.fleet.annotations[key] ??= this.fleet.fetch("annotations", key));
    return column.values[column.codes[this.index]];
  }

  /** @param {string} key */
  property(key) {
    const column = (this.fleet.properties[key] ??= this.fleet.fetch("properties", key));
    return column.values[column.codes[this.index]];
  }

  /** The gateway's state there, as in status. It is empty if the gateway is not there. */
  get state() {
    return this.fleet.read("state", this.index) ?? "";
  }

  /** When that state began, as in `2030-01-31T12:00:00Z`. */
  get since() {
    return this.fleet.read("since", this.index) ?? EPOCH;
  }

  /** The names of the tenant's gateways there that are older than this one, sorted. */
  get gateways() {
    const names = this.fleet.read("gateways", this.index);
    return names ? names.split(",") : [];
  }

  get shared() {
    return this.fleet.read("shared", this.index) === "true";
  }

  get placed() {
    return this.fleet.read("placed", this.index) === "true";
  }

  get ready() {
    return this.fleet.read("ready", this.index) === "true";
  }

  /**
   * With a `count`, the higher score wins. The weight is the share of DNS answers, 0 to 255.
   * @param {{score?: number, weight?: number}} [options]
   * @returns {Choice}
   */
  choose(options = {}) {
    if (typeof options !== "object") throw new TypeError("choose takes an object, as in choose({ score: 1 })");
    const { score = 0, weight } = options;
    if (typeof score !== "number") throw new TypeError(`a score must be a number, not a ${typeof score}`);
    if (weight !== undefined && (weight & 255) !== weight) {
      throw new RangeError(`a weight must be a whole number from 0 to 255, not ${weight}`);
    }
    return { cluster: this.index, score, weight };
  }

  /**
   * Records why the cluster is left out, for `pilotage explain`.
   * @param {string} reason
   */
  reject(reason) {
    if (this.fleet.explain && !this.fleet.rejections.has(this.index)) {
      this.fleet.rejections.set(this.index, String(reason));
    }
  }
}

/** The input of `place`. */
export class Placement {
  /**
   * @param {any} params @param {Candidate[]} candidates Sorted by name. @param {any} gateway
   * @param {string} [now] The time, rounded down to the policy's `tick`. Every hook's input has it if there is a tick.
   */
  constructor(params, candidates, gateway = {}, now = undefined) {
    this.now = now;
    this.params = params;
    this.candidates = candidates;
    this.gateway = gateway;
  }

  /**
   * An input for a test, with all of `clusters` as candidates.
   * @param {any} params @param {Cluster[]} clusters
   */
  static of(params, clusters) {
    const sorted = clusters.toSorted((a, b) => (a.name < b.name ? -1 : 1));
    /** @type {Source} */
    const source = {
      readColumn: (field, key) => ({
        values: sorted.map((cluster) => {
          if (field === "labels") return cluster.label(key);
          if (field === "properties") return cluster.property(key);
          if (field === "gateways") return cluster.gateways.toSorted().join(",");
          return field === "annotations" ? cluster.annotation(key) : String(cluster[field]);
        }),
        codes: sorted.map((_, index) => index + 1),
      }),
      labelKeys: () => [...new Set(sorted.flatMap((cluster) => Object.keys(cluster.labels)))].toSorted(),
    };
    const fleet = new Fleet(source, true);
    return new Placement(params, Array.from(sorted.keys(), (index) => new Candidate(fleet, index)));
  }

  /**
   * The names of the chosen clusters, for a test.
   * @param {Choice[]} choices
   */
  names(choices) {
    return choices.map((choice) => this.candidates.find(({ index }) => index === choice.cluster)?.name);
  }

  /** The reasons given to `Candidate.reject` by cluster name, for a test. */
  rejections() {
    const rejected = this.candidates.filter(({ fleet, index }) => fleet.rejections.has(index));
    return Object.fromEntries(rejected.map(({ name, fleet, index }) => [name, fleet.rejections.get(index)]));
  }
}

/**
 * The input of `transform`, and its result: a JSON Merge Patch (RFC 7386), a JSON Patch (RFC 6902) or nothing.
 * @typedef {{params: any, cluster: Cluster, object: any, gateway?: any, now?: string}} Transform
 * @typedef {{mergePatch: object} | {jsonPatch: object[]} | undefined} Patch
 */

/** A TLS Secret of the tenant's. Its key never reaches a plugin. */
export class Certificate {
  /**
   * @param {{name: string, dnsNames: string[], notBefore?: string, notAfter: string, issuer?: string,
   *   keyType?: string}} fields
   */
  constructor({ name, dnsNames, notBefore = EPOCH, notAfter, issuer = "", keyType = "" }) {
    this.name = name;
    this.dnsNames = dnsNames;
    this.notBefore = notBefore;
    /** As in `2030-01-31T12:00:00Z`. Later times sort later. */
    this.notAfter = notAfter;
    this.issuer = issuer;
    /** `RSA`, `ECDSA`, `Ed25519` or `Other`. */
    this.keyType = keyType;
  }

  /**
   * Whether the certificate is valid for this host. A `*` in its names stands for exactly one label.
   * @param {string} host
   */
  covers(host) {
    return this.dnsNames.includes(host) || this.dnsNames.includes(host.replace(/^[^.]*/, "*"));
  }
}

/**
 * The input of `select`, and its result: names to have issued, or the name of one of `certificates`.
 * @typedef {{params: any, host: string, zone: string, certificates: Certificate[], listener?: any, gateway?: any,
 *   now?: string}} CertificateRequest
 * @typedef {{issue: string[], issuerRef?: {group?: string, kind?: string, name?: string}} | {use: string}} Selection
 */

/**
 * The input of `weigh`, which returns a weight for each endpoint, in order. 0 withdraws it. An endpoint's `since` is
 * when its verdict last changed, `flaps` counts the changes of the last hour, and `latency` is in seconds.
 * @typedef {{cluster: Cluster, address: string, healthy: boolean, weight: number, attachedRoutes: number,
 *   published: boolean, since: string, flaps: number, latency: number}} Endpoint
 * @typedef {{params: any, host: string, endpoints: Endpoint[], gateway?: any, now?: string}} Health
 */
