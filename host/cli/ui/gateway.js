// One gateway's path: from its policies to its clusters to DNS.

import { gatewayPath, Latest } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { badge, chip, mark, matcher, message, number, paged, problemCard } from "./parts.js";
import { go, link } from "./route.js";

/** @import { Endpoint, Listener, Path, Verdict } from "./types.js" */

const PAGE = 6;

const part = (/** @type {string} */ id) => byId(id, HTMLElement);
const panel = part("gateway");
const search = byId("find-verdicts", HTMLInputElement);
const requests = new Latest();

/** @type {{id: string, cluster?: string, path?: Path, group?: string, page: {shown: number}} | undefined} */
let open;
let isAsking = false;
let isStale = false;

search.addEventListener("input", drawClusters);
part("close").addEventListener("click", () => go({}));

/**
 * @param {string | undefined} id
 * @param {string | undefined} cluster The one to tell of first.
 */
export function openGateway(id, cluster) {
  const hadFocus = panel.contains(document.activeElement);
  panel.hidden = id === undefined;
  if (id === undefined) {
    open = undefined;
    requests.cancel();
    if (hadFocus) part("grid").focus();
  } else if (open?.id === id) {
    open.cluster = cluster;
    draw();
  } else {
    open = { id, cluster, page: { shown: PAGE } };
    search.value = "";
    fill(part("gateway-name"), id);
    showOnly("Planning…");
    ask();
  }
}

/** Lets a request that is under way end, or a busy hub would never let one. */
export function refreshGateway() {
  if (isAsking) isStale = true;
  else ask();
}

function ask() {
  const asked = open;
  if (!asked) return;
  [isAsking, isStale] = [true, false];
  requests.run(
    (signal) => gatewayPath(asked.id, signal),
    (answer) => {
      isAsking = false;
      if (answer instanceof Error) {
        asked.path = undefined;
        showOnly(answer.message);
      } else if (JSON.stringify(answer) !== JSON.stringify(asked.path)) {
        asked.path = answer;
        draw();
      }
      if (isStale) ask();
    },
  );
}

/** @param {string} text */
function showOnly(text) {
  part("path").hidden = true;
  fill(part("gateway-state"));
  fill(part("summary"), h("p", { class: "empty" }, text));
}

function draw() {
  if (!open?.path) return;
  const { id, path, cluster: wanted } = open;
  const asked = path.clusters.find((cluster) => cluster.id === wanted);
  const stranger = { name: wanted ?? "", group: "Unknown", why: "it is not among the clusters known for this gateway" };
  const placed = path.clusters.filter((cluster) => cluster.placed).length;
  part("path").hidden = false;
  search.hidden = path.clusters.length <= 2 * PAGE && search.value === "";
  fill(part("gateway-state"), badge(path.state));
  fill(
    part("summary"),
    // A hold is among the problems, in full.
    !path.problems.some((problem) => path.message.includes(problem.message)) && message(path.message),
    wanted && h("div", { class: "card asked" }, verdict(asked ?? stranger)),
    paged(path.problems, (problem) => problemCard(problem), { shown: 3 }),
  );
  fill(part("class"), `class ${path.class}`);
  fill(part("policies"), rules(id, path));
  fill(part("placed"), `on ${number(placed)} of ${number(path.clusters.length)}`);
  drawClusters();
  fill(part("listeners"), paged(path.listeners, listener, { shown: PAGE }));
}

/**
 * @param {string} id
 * @param {Path} path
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
  if (!shown?.path) return;
  const isFound = matcher(search.value);
  const found = shown.path.clusters.filter((cluster) => isFound(cluster.name));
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
    wanted.length > 0 ? paged(wanted, verdict, shown.page, "card") : h("p", { class: "muted" }, "No cluster.");
  fill(part("verdicts"), h("fieldset", { class: "chips", "aria-label": "Filter by reason" }, chips), list);
}

/** @param {Verdict} cluster */
function verdict({ name, group, why }) {
  return h(
    "div",
    { class: "item verdict" },
    mark(group),
    h("div", {}, h("b", {}, name), " ", h("span", { class: "muted" }, why)),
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
