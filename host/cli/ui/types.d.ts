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
  /** The indices of the clusters that lack the latest revision. */
  behind: number[];
  rollout: Rollout | null;
  /** Why the gateway needs attention, where its states do not show that. */
  attention: string | null;
}

export interface Rollout {
  name: string;
  step: string;
  undo?: boolean;
  /** The current stage, from 1, or 0 before the first. */
  stage: number;
  stages: number;
  /** The clusters of the current stage. */
  clusters?: string[];
  cause?: string;
  /** What the rollout waits for, or why it failed. */
  waiting?: { message: string };
  commands: { purpose: string; line: string }[];
}

export interface HistoryEntry {
  time: string;
  kind: string;
  message: string;
  cause?: string;
  edits?: { object: string; field?: string; old?: string; new?: string }[];
}

export interface Delivered {
  revision: string;
  behind: boolean;
  /** Published, or why the cluster is not. It is empty if the cluster is in no record. */
  dns: string;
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
  attention: string | null;
  rollout: Rollout | null;
  /** Oldest first. */
  history: HistoryEntry[];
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
  /** What the hub reports of a cluster that has the gateway. */
  delivered?: Delivered;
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
  /** False if the text cannot be read, so that every gateway stays as it is. */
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
  stages: string[];
  edits: { title: string; diff: string }[];
}
