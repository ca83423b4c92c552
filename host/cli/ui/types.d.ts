// What the server sends. The other side is in ../src/ui.

export interface Fleet {
  revision: number;
  live: boolean;
  /** The API server's address, or the paths. */
  source: string;
  /** Why this is the last good state rather than the present one. */
  stale: string | null;
  clusters: Cluster[];
  gateways: Gateway[];
  /** Each as Kind/namespace/name. */
  policies: string[];
  problems: Problem[];
}

export interface Cluster {
  index: number;
  id: string;
  name: string;
  ready: boolean;
  labels: string[];
  taints: string[];
}

export interface Gateway {
  id: string;
  namespace: string;
  name: string;
  state: string;
  message: string;
  policy: string | null;
  /** The indices of its clusters, by state. */
  cells: Record<string, number[]>;
}

export interface Problem {
  severity: "error" | "warning";
  file: string | null;
  line: number | null;
  object: string | null;
  field: string | null;
  message: string;
}

export interface Path {
  class: string;
  state: string;
  message: string;
  selector: string | null;
  policies: { id: string; effect: string }[];
  clusters: Verdict[];
  listeners: Listener[];
  problems: Problem[];
}

export interface Verdict {
  /** As in the grid. */
  id?: string;
  name: string;
  placed?: boolean;
  /** Its state if it has the gateway, or else the step that left it out. */
  group: string;
  why: string;
}

export interface Listener {
  name: string;
  hostname: string | null;
  note: string;
  endpoints: Endpoint[];
}

export interface Endpoint {
  cluster: string;
  address: string;
  weight: number;
  share?: number;
  withheld?: string;
  message?: string;
}

export interface Trial {
  /** False if the text cannot be read, so that nothing is known. */
  complete: boolean;
  problems: Problem[];
  changed: number;
  held: number;
  /** The first of those that change or are held. */
  gateways: Move[];
}

export interface Move {
  id: string;
  held: boolean;
  summary: string;
  clusters: { name: string; change: "gained" | "lost" | "weight"; why: string }[];
  edits: { title: string; diff: string }[];
}
