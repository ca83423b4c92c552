// The JSON that the server sends. The Rust side is in ../src/ui.

export interface Fleet {
  revision: number;
  live: boolean;
  /** The paths of the files, and the address of the hub's API server. */
  source: string;
  /** Why the latest reload failed, if it did. The other fields then hold the last good state. */
  stale: string | null;
  clusters: Cluster[];
  gateways: Gateway[];
  /** The ID of each policy, as Kind/namespace/name. */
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
  /** The indices of the gateway's clusters, by their state. */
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

export interface GatewayDetails {
  class: string;
  state: string;
  message: string;
  selector: string | null;
  policies: { id: string; effect: string }[];
  clusters: ClusterReason[];
  listeners: Listener[];
  problems: Problem[];
}

export interface ClusterReason {
  /** The same ID as the cluster's column in the grid. */
  id?: string;
  name: string;
  placed?: boolean;
  /** The cluster's state if it has the gateway, or else the placement step that rejected it. */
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
  /** The gateways that change or are held, up to the server's limit. */
  gateways: Move[];
}

export interface Move {
  id: string;
  held: boolean;
  summary: string;
  clusters: { name: string; change: "gained" | "lost" | "weight"; why: string }[];
  edits: { title: string; diff: string }[];
}
