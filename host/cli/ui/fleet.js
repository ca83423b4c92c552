// The fleet view: the grid and its filters.

import { byId, fill, h } from "./dom.js";
import { Grid } from "./grid.js";
import { chip, counted, matcher, number, paged, problemCard, STATES } from "./parts.js";
import { go } from "./route.js";

/** @import { Fleet, Gateway } from "./types.js" */

const findGateways = byId("find-gateways", HTMLInputElement);
const findClusters = byId("find-clusters", HTMLInputElement);
const onlyUsed = byId("only-used", HTMLInputElement);
const onlyTroubled = byId("only-troubled", HTMLInputElement);

/** @type {Fleet | undefined} */
let fleet;
/** @type {Set<string>} */
const wantedStates = new Set();
const problemsPage = { shown: 20 };

export const grid = new Grid(byId("grid", HTMLElement), {
  open: ({ gateway, cluster }) => go({ gateway: gateway.id, cluster: cluster?.id }),
  point: (cell) => {
    const about = cell?.cluster
      ? ` on ${cell.cluster.name}: ${cell.state ?? "not placed"}`
      : `: ${cell?.gateway.message}`;
    byId("pointed", HTMLElement).textContent = cell ? cell.gateway.id + about : "";
  },
});

for (const input of [findGateways, findClusters, onlyUsed, onlyTroubled]) input.addEventListener("input", draw);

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
function needsAttention({ state, cells }) {
  return [state, ...Object.keys(cells)].some((it) => it !== "Programmed" && it !== "Chosen");
}

/**
 * Returns the columns in which a gateway has one of the wanted states.
 * @param {Gateway} gateway
 */
function wantedCells(gateway) {
  const entries = Object.entries(gateway.cells);
  return entries.flatMap(([state, columns]) => (wantedStates.size === 0 || wantedStates.has(state) ? columns : []));
}

function draw() {
  if (!fleet) return;
  const [isGateway, isCluster] = [matcher(findGateways.value), matcher(findClusters.value)];
  let rows = fleet.gateways.filter((it) => isGateway(`${it.id} ${it.policy ?? ""}`));
  if (onlyTroubled.checked) rows = rows.filter(needsAttention);
  let columns = fleet.clusters.filter((it) => isCluster([it.id, ...it.labels].join(" ")));
  const found = new Set(columns.map((cluster) => cluster.index));
  drawStates(rows, found);

  if (wantedStates.size > 0) rows = rows.filter((row) => wantedCells(row).some((column) => found.has(column)));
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
 * Draws the legend. Each entry counts the cells in one state, and is a filter for that state.
 * @param {Gateway[]} rows
 * @param {Set<number>} columns
 */
function drawStates(rows, columns) {
  const chips = [...STATES].map(([name, { meaning }]) => {
    let count = 0;
    for (const row of rows) {
      for (const column of row.cells[name] ?? []) count += Number(columns.has(column));
    }
    const toggle = () => {
      if (!wantedStates.delete(name)) wantedStates.add(name);
      draw();
    };
    const pressed = wantedStates.has(name);
    return (count > 0 || pressed) && chip({ name, count, pressed, title: meaning }, toggle);
  });
  const none = !chips.some(Boolean) && h("span", { class: "muted" }, "Nothing is placed");
  fill(byId("states", HTMLElement), chips, none);
}
