// The panel of one gateway: its rollout, its policies, its clusters, its DNS records and its history.

import { gatewayDetails, LatestRequest } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { badge, chip, mark, matcher, message, number, paged, problemCard } from "./parts.js";
import { historyEntry, isNotable, revisionLine, rolloutCard } from "./rollout.js";
import { go, link } from "./route.js";

/** @import { Endpoint, Listener, GatewayDetails, ClusterReason } from "./types.js" */

const PAGE = 6;

const element = (/** @type {string} */ id) => byId(id, HTMLElement);
const panel = element("gateway");
const search = byId("find-verdicts", HTMLInputElement);
const requests = new LatestRequest();

/**
 * @typedef {object} Open
 * @property {string} id
 * @property {string} [cluster]
 * @property {GatewayDetails} [details]
 * @property {string} [group]
 * @property {{shown: number}} page
 * @property {{shown: number}} historyPage
 */

/** @type {Open | undefined} */
let open;
let isLoading = false;
let isStale = false;

search.addEventListener("input", drawClusters);
element("close").addEventListener("click", () => go({}));

/**
 * @param {string | undefined} id
 * @param {string | undefined} cluster The ID of a cluster to show at the top of the panel.
 */
export function openGateway(id, cluster) {
  const hadFocus = panel.contains(document.activeElement);
  panel.hidden = id === undefined;
  if (id === undefined) {
    open = undefined;
    requests.cancel();
    if (hadFocus) element("grid").focus();
  } else if (open?.id === id) {
    open.cluster = cluster;
    draw();
  } else {
    open = { id, cluster, page: { shown: PAGE }, historyPage: { shown: PAGE } };
    search.value = "";
    fill(element("gateway-name"), id);
    showOnly("Planning…");
    load();
  }
}

/** Reloads the panel. A running request finishes first, or on a busy hub no request would ever finish. */
export function refreshGateway() {
  if (isLoading) isStale = true;
  else load();
}

function load() {
  const asked = open;
  if (!asked) return;
  [isLoading, isStale] = [true, false];
  requests.run(
    (signal) => gatewayDetails(asked.id, signal),
    (answer) => {
      isLoading = false;
      if (answer instanceof Error) {
        asked.details = undefined;
        showOnly(answer.message);
      } else if (JSON.stringify(answer) !== JSON.stringify(asked.details)) {
        asked.details = answer;
        draw();
      }
      if (isStale) load();
    },
  );
}

/** @param {string} text */
function showOnly(text) {
  element("path").hidden = true;
  element("history").hidden = true;
  fill(element("gateway-state"));
  fill(element("summary"), h("p", { class: "empty" }, text));
}

function draw() {
  if (!open?.details) return;
  const { id, details, cluster: wanted } = open;
  const asked = details.clusters.find((cluster) => cluster.id === wanted);
  const unknownCluster = {
    name: wanted ?? "",
    group: "Unknown",
    why: "it is not among the clusters known for this gateway",
  };
  const placed = details.clusters.filter((cluster) => cluster.placed).length;
  element("path").hidden = false;
  search.hidden = details.clusters.length <= 2 * PAGE && search.value === "";
  fill(element("gateway-state"), badge(details.state));
  fill(element("summary"), summary(details, wanted ? (asked ?? unknownCluster) : undefined));
  fill(element("class"), `class ${details.class}`);
  fill(element("policies"), rules(id, details));
  fill(element("placed"), `on ${number(placed)} of ${number(details.clusters.length)}`);
  drawClusters();
  fill(element("listeners"), paged(details.listeners, listener, { shown: PAGE }));
  element("history").hidden = details.history.length === 0;
  fill(element("entries"), paged(details.history.toReversed(), historyEntry, open.historyPage, "card"));
}

/**
 * Returns the top of the panel. A hold is in the gateway's message, in a problem and in a failed rollout, and is shown
 * only where it has the most detail.
 * @param {GatewayDetails} details
 * @param {ClusterReason | undefined} asked
 */
function summary({ message: note, attention, problems, rollout }, asked) {
  const failure = rollout?.step === "Failed" ? rollout.waiting?.message : undefined;
  const isFailure = (/** @type {string} */ text) => failure !== undefined && text.includes(failure);
  /** @param {string} text */
  const isProblem = (text) =>
    problems.some(({ object, field, message }) => text.includes(field ? `${object}: ${field}: ` : message));
  const ownLines = note.split("\n").filter((line) => !isFailure(line));
  const cards = problems.filter((problem) => !isFailure(problem.message));
  const showsAttention =
    attention !== null && !note.includes(attention) && !isProblem(attention) && !isFailure(attention);
  return [
    !isProblem(note) && ownLines.length > 0 && message(ownLines.join("\n")),
    showsAttention && h("p", { class: "problem warning" }, attention),
    isNotable(rollout) && rolloutCard(rollout),
    asked && h("div", { class: "card asked" }, clusterReason(asked)),
    paged(cards, (problem) => problemCard(problem), { shown: 3 }),
  ];
}

/**
 * @param {string} id
 * @param {GatewayDetails} details
 */
function rules(id, { selector, policies }) {
  /** @type {(edit: string, kind: string, name: string, effect: string) => HTMLElement} */
  const rule = (edit, kind, name, effect) =>
    h(
      "div",
      { class: "item" },
      h("div", {}, h("b", {}, name), h("div", { class: "muted" }, `${kind} · ${effect}`)),
      h(
        "a",
        { href: link({ view: "playground", edit }), "aria-label": `Try an edit of ${name}`, "data-key": edit },
        "Try an edit",
      ),
    );
  const items = policies.map((policy) => {
    const [kind = "", ...key] = policy.id.split("/");
    return rule(policy.id, kind, key.join("/"), policy.effect);
  });
  if (selector !== null) items.unshift(rule(`Gateway/${id}`, "Annotation", selector, "selects the candidates"));
  return items.length > 0 ? items : h("p", { class: "item muted" }, "No annotation or policy applies.");
}

function drawClusters() {
  const shown = open;
  if (!shown?.details) return;
  const isFound = matcher(search.value);
  const found = shown.details.clusters.filter((cluster) => isFound(cluster.name));
  /** @type {Map<string, number>} */
  const counts = new Map(shown.group ? [[shown.group, 0]] : []);
  for (const { group } of found) counts.set(group, (counts.get(group) ?? 0) + 1);
  const chips = [...counts].map(([name, count]) =>
    chip({ name, count, pressed: name === shown.group }, () => {
      shown.group = name === shown.group ? undefined : name;
      drawClusters();
    }),
  );
  const wanted = found.filter((cluster) => !shown.group || cluster.group === shown.group);
  const list =
    wanted.length > 0 ? paged(wanted, clusterReason, shown.page, "card") : h("p", { class: "muted" }, "No cluster.");
  fill(element("verdicts"), h("fieldset", { class: "chips", "aria-label": "Filter by reason" }, chips), list);
}

/** @param {ClusterReason} cluster */
function clusterReason({ name, group, why, delivered }) {
  return h(
    "div",
    { class: delivered?.behind ? "item verdict behind" : "item verdict" },
    mark(group),
    h("div", {}, h("b", {}, name), " ", h("span", { class: "muted" }, why), delivered && revisionLine(delivered)),
    h("span", { class: "muted" }, group),
  );
}

/** @param {Listener} listener */
function listener({ name, hostname, note, endpoints }) {
  /** @param {Endpoint} endpoint */
  const row = ({ cluster, address, weight, share: part = 0, withheld, message: seen }) => {
    const percent = `${Math.round(1000 * part) / 10}%`;
    const why = [withheld, seen].filter(Boolean).join(": ");
    const share = weight > 0 ? [h("progress", { max: 1, value: part, "aria-hidden": true }), percent] : why;
    return h("div", { class: "item endpoint" }, h("b", {}, cluster), h("code", {}, address), h("span", {}, share));
  };
  const title = h(
    "div",
    {},
    h("b", {}, hostname ?? "Any host"),
    h("div", { class: "muted" }, `Listener ${name} · ${note}`),
  );
  return h("div", { class: "card" }, h("div", { class: "item" }, title), paged(endpoints, row, { shown: PAGE }));
}
