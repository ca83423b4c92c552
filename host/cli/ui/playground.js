// The playground: a YAML editor, next to what applying that YAML would change.

import { LatestRequest, manifest, trial } from "./api.js";
import { button, byId, fill, h } from "./dom.js";
import { Editor } from "./editor.js";
import { badge, counted, number, paged, problemCard } from "./parts.js";
import { go, link } from "./route.js";

/** @import { Fleet, Move, Problem, Trial } from "./types.js" */

const NEW = "new";
/** The file name under which the server reports problems in the editor's text. */
const FILE = "playground";
const TYPING_MS = 120;

const view = byId("playground", HTMLElement);
const subjects = byId("subject", HTMLSelectElement);
const verdict = byId("verdict", HTMLElement);
const outcome = byId("outcome", HTMLElement);
const copy = byId("copy", HTMLButtonElement);
const [loads, trials] = [new LatestRequest(), new LatestRequest()];

/** The edited text of each object, so that switching to another object loses no edit. */
const drafts = /** @type {Map<string, string>} */ (new Map());
/** @type {Fleet | undefined} */
let fleet;
/** @type {string | undefined} */
let subject;
let shown = "";
let isStale = false;
let timer = 0;

const editor = new Editor(byId("yaml", HTMLTextAreaElement), byId("painted", HTMLElement), () => {
  if (subject) drafts.set(subject, editor.text);
  loads.cancel();
  trials.cancel();
  outcome.ariaBusy = "true";
  copy.textContent = "Copy";
  clearTimeout(timer);
  timer = setTimeout(runTrial, TYPING_MS);
});

subjects.addEventListener("change", () => go({ view: "playground", edit: subjects.value }));
byId("revert", HTMLElement).addEventListener("click", () => {
  if (subject) drafts.delete(subject);
  openPlayground(subject);
});
copy.addEventListener("click", async () => {
  await navigator.clipboard.writeText(editor.text);
  copy.textContent = "Copied";
});

/** @param {string | undefined} wanted */
export function openPlayground(wanted) {
  const id = wanted ?? subject ?? fleet?.policies[0] ?? NEW;
  subject = id;
  listSubjects();
  trials.cancel();
  outcome.ariaBusy = "true";
  loads.run(
    async (signal) => drafts.get(id) ?? (id === NEW ? template() : manifest(id, signal)),
    (text) => {
      editor.text = text instanceof Error ? "" : text;
      if (text instanceof Error) show(text);
      else runTrial();
    },
  );
}

/** @param {Fleet} next */
export function refreshPlayground(next) {
  const isSameList = String(fleet?.policies) === String(next.policies);
  fleet = next;
  if (!isSameList) listSubjects();
  // Let a running trial finish first. On a busy hub, restarting it at each revision would never give a result.
  isStale = outcome.ariaBusy === "true";
  if (view.hidden || isStale) return;
  // Reload text that the user has not edited. An outdated copy would look like an edit that undoes the latest change.
  if (subject && drafts.has(subject)) runTrial();
  else openPlayground(subject);
}

function listSubjects() {
  const ids = new Set([...(fleet?.policies ?? []), subject ?? NEW, NEW]);
  const option = (/** @type {string} */ id) =>
    h("option", { value: id }, id === NEW ? "New PlacementPolicy" : id.replace("/", " "));
  fill(subjects, [...ids].map(option));
  subjects.value = subject ?? NEW;
}

function template() {
  const { namespace = "default", name = "web" } = fleet?.gateways[0] ?? {};
  return `apiVersion: pilotage.dev/v1alpha1
kind: PlacementPolicy
metadata:
  name: trial
  namespace: ${JSON.stringify(namespace)}
spec:
  targetRefs: [{name: ${JSON.stringify(name)}}]
  cel:
    filter: cluster.ready
  count: 2
`;
}

/** Names the object whose gateways the text concerns, for when the text itself cannot be read. */
function subjectId() {
  return subject === undefined || subject === NEW ? `Gateway/${fleet?.gateways[0]?.id ?? ""}` : subject;
}

function runTrial() {
  outcome.ariaBusy = "true";
  isStale = false;
  trials.run(
    (signal) => trial(editor.text, subjectId(), signal),
    (answer) => {
      show(answer);
      if (isStale && fleet) refreshPlayground(fleet);
    },
  );
}

/** @param {Trial | Error} answer */
function show(answer) {
  outcome.ariaBusy = null;
  if (answer instanceof Error) {
    shown = "";
    verdict.textContent = "No answer";
    fill(outcome, h("p", { class: "problem bad" }, answer.message));
    return;
  }
  editor.markLines(answer.problems.flatMap((problem) => (problem.file === FILE && problem.line) || []));
  if (shown === JSON.stringify(answer)) return;
  shown = JSON.stringify(answer);
  verdict.textContent = headline(answer);
  const isEmpty = answer.gateways.length + answer.problems.length === 0;
  const hint = "Edit the YAML, and see here which gateways would gain or lose a cluster, and what else would change.";
  const isTruncated = answer.gateways.length < Math.max(answer.changed, answer.held);
  fill(
    outcome,
    paged(answer.problems, problem, { shown: 5 }),
    paged(answer.gateways, move, { shown: 20 }),
    isEmpty && h("p", { class: "muted" }, hint),
    isTruncated &&
      h("p", { class: "muted" }, `These are the first ${number(answer.gateways.length)}; pilotage diff shows all.`),
  );
}

/** @param {Trial} answer */
function headline({ complete, changed, held }) {
  if (!complete) return "The YAML cannot be read";
  const parts = [
    changed > 0 && `${counted(changed, "gateway")} would change`,
    held > 0 && `${counted(held, "gateway")} would be held`,
  ];
  return parts.filter(Boolean).join(", and ") || "Nothing would change";
}

/** @param {Problem} found */
function problem(found) {
  const line = found.file === FILE && found.line;
  return problemCard(found, line ? button({}, () => editor.goToLine(line), `line ${line}`) : null);
}

const CHANGES = { gained: ["+", "good", "Gains"], lost: ["−", "bad", "Loses"], weight: ["±", "plain", "Weight"] };

/** @param {Move} gateway */
function move({ id, held, summary, clusters, stages, edits }) {
  /** @param {Move["clusters"][number]} cluster */
  const cluster = ({ name, change, why }) => {
    const [sign, tone, word] = CHANGES[change];
    const mark = h("span", { class: `mark ${tone}`, role: "img", "aria-label": word }, sign);
    return h("div", { class: "item" }, mark, h("div", {}, h("b", {}, name), " ", h("span", { class: "muted" }, why)));
  };
  /** @param {string} text */
  const line = (text) => h("div", { class: { "+": "good", "-": "bad" }[text.charAt(0)] }, text);
  /** @param {Move["edits"][number]} edit */
  const edit = ({ title, diff }) => {
    const details = h("details", {}, h("summary", {}, title), h("pre", {}, diff.trimEnd().split("\n").map(line)));
    details.open = edits.length <= 2;
    return details;
  };
  /** @param {[number, string]} numbered */
  const stage = ([index, text]) => h("p", {}, h("span", { class: "muted" }, `Stage ${index + 1}: `), text);
  const title = h("div", {}, h("a", { href: link({ gateway: id }) }, id), h("div", { class: "muted" }, summary));
  return h(
    "section",
    { class: "card move" },
    h("div", { class: "item" }, title, held && badge("Held")),
    paged(clusters, cluster, { shown: 8 }),
    stages.length > 0 &&
      h("div", { class: "planned" }, h("b", {}, "Rollout"), paged([...stages.entries()], stage, { shown: 8 })),
    edits.map(edit),
  );
}
