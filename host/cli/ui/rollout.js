// The components that show a gateway's rollout, its clusters' revisions and its history.

import { h } from "./dom.js";
import { message } from "./parts.js";

/** @import { Delivered, HistoryEntry, Rollout } from "./types.js" */

const STEPS = new Map([
  ["Starting", "Starting"],
  ["LeavingDns", "Leaving DNS"],
  ["Trying", "Trying the revision"],
  ["Probing", "Probing"],
  ["Soaking", "Soaking"],
  ["AwaitingApproval", "Awaiting approval"],
  ["Finishing", "Finishing"],
  ["Complete", "Complete"],
  ["Failed", "Failed"],
]);

/** The words for a cluster's DNS state. Any other state is the reason why the cluster is withheld. */
const DNS_STATES = new Map([
  ["Published", "in DNS"],
  ["Irreplaceable", "in DNS, as nothing can replace it"],
  ["Leaving", "leaving DNS"],
  ["Rollout", "out of DNS for the rollout"],
]);

/** @param {Rollout | null} rollout */
export function isRollingOut(rollout) {
  return rollout !== null && rollout.step !== "Complete" && rollout.step !== "Failed";
}

/**
 * Whether there is more to say of a rollout than that it is over.
 * @param {Rollout | null} rollout
 * @returns {rollout is Rollout}
 */
export function isNotable(rollout) {
  return rollout !== null && (rollout.step !== "Complete" || rollout.undo === true);
}

/** @param {Rollout} rollout */
function tone({ step, undo }) {
  if (step === "Failed") return "bad";
  return step === "AwaitingApproval" || undo ? "warning" : "plain";
}

/** @param {Rollout} rollout */
function stepOf({ step, undo }) {
  if (undo) return step === "Complete" ? "Undone" : `Undoing: ${STEPS.get(step)?.toLowerCase() ?? step}`;
  return STEPS.get(step) ?? step;
}

/** @param {Rollout} rollout */
function hasStage({ step, stage }) {
  return stage > 0 && step !== "Complete";
}

/**
 * Says in a few words how far a rollout has come.
 * @param {Rollout} rollout
 */
export function progressOf(rollout) {
  const stage = hasStage(rollout) ? ` in stage ${rollout.stage} of ${rollout.stages}` : "";
  return `rollout: ${stepOf(rollout).toLowerCase()}${stage}`;
}

/**
 * Returns the sign of a rollout in its gateway's row.
 * @param {Rollout} rollout
 */
export function rolloutTag(rollout) {
  const sign = rollout.step === "Failed" ? "✕" : rollout.undo ? "↩" : "↻";
  const stage = hasStage(rollout) && ` ${rollout.stage}/${rollout.stages}`;
  return h("span", { class: `tag ${tone(rollout)}`, title: progressOf(rollout) }, sign, stage);
}

/** @param {Rollout} rollout */
export function rolloutCard(rollout) {
  const { name, stage, stages, clusters = [], cause, waiting, commands } = rollout;
  /** @type {(term: string, ...details: import("./dom.js").Child[]) => HTMLElement[]} */
  const fact = (term, ...details) => [h("dt", {}, term), h("dd", {}, ...details)];
  const bars = Array.from({ length: stages }, (_, index) =>
    h("span", { class: index + 1 < stage ? "good" : index + 1 === stage ? tone(rollout) : "none" }),
  );
  const shown = clusters.slice(0, 5).join(", ") + (clusters.length > 5 ? ` and ${clusters.length - 5} more` : "");
  return h(
    "section",
    { class: `card rollout ${tone(rollout)}`, "aria-label": "Rollout" },
    h("h3", {}, "Rollout ", h("code", {}, name), h("span", { class: "tag" }, stepOf(rollout))),
    hasStage(rollout) && h("div", { class: "stages", "aria-hidden": true }, bars),
    h(
      "dl",
      {},
      hasStage(rollout) && fact("Stage", `${stage} of ${stages}`, shown && `: ${shown}`),
      cause ? fact("Cause", cause) : null,
      waiting && fact(rollout.step === "Failed" ? "Failure" : "Wait", message(waiting.message)),
    ),
    commands.map(({ purpose, line }) =>
      h("p", { class: "command" }, h("span", { class: "muted" }, purpose), h("code", {}, line)),
    ),
  );
}

/**
 * Shows a cluster's revision, and whether it is in DNS.
 * @param {Delivered} delivered
 */
export function revisionLine({ revision, behind, dns }) {
  const state = dns && (DNS_STATES.get(dns) ?? `out of DNS: ${dns}`);
  return h(
    "div",
    { class: "revision" },
    revision && h("code", { title: "Its revision" }, revision),
    behind && h("span", { class: "tag silent", title: "It lacks the latest revision" }, "behind"),
    state && h("span", { class: dns === "Published" ? "muted" : "tag warning" }, state),
  );
}

/** @param {HistoryEntry} entry */
export function historyEntry({ time, kind, message: change, cause, edits = [] }) {
  const date = new Date(time);
  const when = Number.isNaN(date.getTime())
    ? time
    : date.toLocaleString("en", { dateStyle: "medium", timeStyle: "long" });
  const lines = edits.map(({ object, field, old = "none", new: later = "none" }) =>
    h("div", { class: "muted" }, h("code", {}, field ? `${object} ${field}: ${old} → ${later}` : object)),
  );
  return h(
    "div",
    { class: "item entry" },
    h(
      "div",
      {},
      h("div", { class: "muted" }, h("time", { datetime: time, title: time }, when), ` · ${kind}`),
      h("b", {}, change),
      cause && h("div", {}, cause),
      lines,
    ),
  );
}
