// The fleet view: the grid and its filters.

import { byId, fill, h } from "./dom.js";
import { Grid } from "./grid.js";
import { chip, counted, matcher, number, paged, problemCard, STATES } from "./parts.js";
import { isNotable, isRollingOut, progressOf } from "./rollout.js";
import { currentFilters, go, storeFilters } from "./route.js";

/** @import { Fleet, Gateway } from "./types.js" */
/** @import { Cell } from "./grid.js" */

/**
 * The states of a whole gateway. A gateway can have one with no cluster at all, or with every cluster serving.
 * @type {Map<string, (gateway: Gateway) => boolean>}
 */
const GATEWAY_STATES = new Map([
  ["Held", ({ state }) => state === "Held"],
  ["Rolling out", ({ rollout }) => isRollingOut(rollout)],
]);

const findGateways = byId("find-gateways", HTMLInputElement);
const findClusters = byId("find-clusters", HTMLInputElement);
const onlyUsed = byId("only-used", HTMLInputElement);
const onlyTroubled = byId("only-troubled", HTMLInputElement);

/** @type {Fleet | undefined} */
let fleet;
/** @type {Set<string>} */
let wantedStates = new Set();
const problemsPage = { shown: 20 };

export const grid = new Grid(byId("grid", HTMLElement), {
  open: ({ gateway, cluster }) => go({ gateway: gateway.id, cluster: cluster?.id }),
  point: (cell) => {
    byId("pointed", HTMLElement).textContent = cell ? describe(cell) : "";
  },
});

for (const input of [findGateways, findClusters, onlyUsed, onlyTroubled]) input.addEventListener("input", filter);

/** @param {Cell} cell */
function describe({ gateway, cluster, status }) {
  if (cluster) return `${gateway.id} on ${cluster.name}: ${status}`;
  const { id, rollout, attention, message } = gateway;
  return `${id}: ${isNotable(rollout) ? progressOf(rollout) : (attention ?? message)}`;
}

/** Applies the filters that the controls show, and stores them in the URL. */
function filter() {
  storeFilters({
    gateways: findGateways.value,
    clusters: findClusters.value,
    used: onlyUsed.checked ? "1" : "",
    attention: onlyTroubled.checked ? "1" : "",
    states: [...wantedStates].join(),
  });
  draw();
}

/** Applies the filters that the URL has. */
export function loadFilters() {
  const filters = currentFilters();
  findGateways.value = filters.get("gateways") ?? "";
  findClusters.value = filters.get("clusters") ?? "";
  onlyUsed.checked = filters.has("used");
  onlyTroubled.checked = filters.has("attention");
  wantedStates = new Set((filters.get("states") ?? "").split(",").filter((name) => STATES.has(name)));
  draw();
}

/** @param {Fleet} next */
export function showFleet(next) {
  fleet = next;
  draw();
  const problems = byId("problems", HTMLDetailsElement);
  const [summary, list] = problems.children;
  problems.hidden = next.problems.length === 0;
  if (summary) summary.textContent = counted(next.problems.length, "problem");
  if (list)
    fill(
      list,
      paged(next.problems, (problem) => problemCard(problem), problemsPage),
    );
}

/** @param {Gateway} gateway */
function needsAttention({ state, cells, attention, rollout }) {
  if (attention !== null || rollout?.step === "AwaitingApproval") return true;
  return [state, ...Object.keys(cells)].some((it) => it !== "Programmed" && it !== "Chosen");
}

/** @param {Gateway} gateway */
function isWantedWhole(gateway) {
  return [...wantedStates].some((name) => GATEWAY_STATES.get(name)?.(gateway));
}

/**
 * Returns the columns in which a gateway has one of the wanted states.
 * @param {Gateway} gateway
 */
function wantedCells(gateway) {
  const entries = Object.entries(gateway.cells);
  const wantsAll = wantedStates.size === 0 || isWantedWhole(gateway);
  return entries.flatMap(([state, columns]) => (wantsAll || wantedStates.has(state) ? columns : []));
}

function draw() {
  if (!fleet) return;
  const [isGateway, isCluster] = [matcher(findGateways.value), matcher(findClusters.value)];
  let rows = fleet.gateways.filter((it) => isGateway(`${it.id} ${it.policy ?? ""}`));
  if (onlyTroubled.checked) rows = rows.filter(needsAttention);
  let columns = fleet.clusters.filter((it) => isCluster([it.id, ...it.labels].join(" ")));
  const found = new Set(columns.map((cluster) => cluster.index));
  drawStates(rows, found);

  if (wantedStates.size > 0) {
    rows = rows.filter((row) => isWantedWhole(row) || wantedCells(row).some((column) => found.has(column)));
  }
  if (wantedStates.size > 0 || onlyUsed.checked) {
    const used = new Set(rows.flatMap(wantedCells));
    columns = columns.filter((cluster) => used.has(cluster.index));
  }
  grid.show(rows, columns);
  fill(byId("pointed", HTMLElement));

  /** @type {(shown: unknown[], all: unknown[], noun: string) => string} */
  const share = (shown, all, noun) =>
    (shown.length < all.length ? `${number(shown.length)} of ` : "") + counted(all.length, noun);
  byId("count", HTMLOutputElement).value =
    `${share(rows, fleet.gateways, "gateway")}, ${share(columns, fleet.clusters, "cluster")}`;
  const empty = byId("no-rows", HTMLElement);
  empty.hidden = rows.length > 0;
  empty.textContent = fleet.gateways.length > 0 ? "No gateway matches these filters." : "There is no gateway here yet.";
}

/**
 * Draws the legend. Each entry counts the cells or the gateways in one state, and is a filter for that state.
 * @param {Gateway[]} rows
 * @param {Set<number>} columns
 */
function drawStates(rows, columns) {
  const chips = [...STATES].map(([name, { meaning }]) => {
    const hasState = GATEWAY_STATES.get(name);
    let count = 0;
    for (const row of rows) {
      if (hasState) count += Number(hasState(row));
      else for (const column of row.cells[name] ?? []) count += Number(columns.has(column));
    }
    const toggle = () => {
      if (!wantedStates.delete(name)) wantedStates.add(name);
      filter();
    };
    const pressed = wantedStates.has(name);
    return (
      (count > 0 || pressed) && chip({ name, count, pressed, title: meaning, noun: hasState && "gateway" }, toggle)
    );
  });
  const none = !chips.some(Boolean) && h("span", { class: "muted" }, "Nothing is placed");
  fill(byId("states", HTMLElement), chips, none);
}
