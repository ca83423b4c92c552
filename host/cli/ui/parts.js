// The components that several views share.

import { button, fill, h } from "./dom.js";

/** Every state has a sign, so that colour is never the only way to recognise it. */
export const STATES = new Map([
  ["Programmed", { sign: "✓", tone: "good", meaning: "The data plane serves it" }],
  ["Chosen", { sign: "●", tone: "plain", meaning: "It would go here" }],
  ["Pending", { sign: "…", tone: "plain", meaning: "It is on its way" }],
  ["Rolling out", { sign: "↻", tone: "plain", meaning: "A change is going to its clusters in stages" }],
  ["Draining", { sign: "↓", tone: "leaving", meaning: "It serves until its replacements do" }],
  ["Held", { sign: "II", tone: "warning", meaning: "A failure keeps the last good result" }],
  ["Unreachable", { sign: "?", tone: "silent", meaning: "The agent is silent" }],
  ["Missing", { sign: "?", tone: "silent", meaning: "The cluster's Secret is gone" }],
  ["Unhealthy", { sign: "♡", tone: "bad", meaning: "It fails a host's probes" }],
  ["Conflict", { sign: "!", tone: "bad", meaning: "Another owner's object is in the way" }],
  ["Failed", { sign: "✕", tone: "bad", meaning: "The cluster or its data plane refuses it" }],
]);

/** @param {string} state */
export function mark(state) {
  const { sign, tone } = STATES.get(state) ?? { sign: "–", tone: "none" };
  return h("span", { class: `mark ${tone}`, "aria-hidden": true }, sign);
}

/** @param {string} state */
export function badge(state) {
  return h("span", { class: "badge" }, mark(state), state);
}

/** @param {number} count */
export function number(count) {
  return count.toLocaleString("en");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Returns a test for whether a text contains every word of the search.
 * @param {string} search
 * @returns {(text: string) => boolean}
 */
export function matcher(search) {
  const words = search
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  // A label must match as a whole word, or else region=eu would also find region=eu-north.
  const parts = words.map((word) => (/=./.test(word) ? ` ${word} ` : word));
  return (text) => parts.every((part) => ` ${text} `.toLowerCase().includes(part));
}

/**
 * Returns a button that turns a filter on or off.
 * @param {{name: string, count: number, pressed: boolean, title?: string, noun?: string}} chip
 * @param {() => void} toggle
 */
export function chip({ name, count, pressed, title = "", noun }, toggle) {
  const attributes = { class: "chip", "aria-pressed": pressed, "data-key": name, title };
  const amount = h("b", {}, noun ? counted(count, noun) : number(count));
  return button(attributes, toggle, STATES.has(name) && mark(name), name, " ", amount);
}

/**
 * Returns a message element. Lines after the first are preformatted, because a caret may point into them.
 * @param {string} text
 */
export function message(text) {
  const [first, ...rest] = text.split("\n");
  return h("div", { class: "message" }, first, rest.length > 0 && h("pre", {}, rest.join("\n")));
}

/**
 * @param {import("./types.js").Problem} problem
 * @param {import("./dom.js").Child} place What to show instead of the problem's file and line.
 */
export function problemCard(problem, place = null) {
  const file = problem.file && [problem.file, problem.line].filter(Boolean).join(":");
  const where = [problem.object, problem.field].filter(Boolean).join(" · ");
  return h(
    "div",
    { class: `problem ${problem.severity === "error" ? "bad" : "warning"}` },
    h("div", { class: "where" }, h("b", {}, problem.severity), h("span", {}, where), place ?? h("span", {}, file)),
    message(problem.message),
  );
}

/**
 * Shows the first items of a list that may have thousands, with a button that shows more.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} render
 * @param {{shown: number}} page How many items to show. The button raises it, so keep it between redraws.
 * @param {string} className
 */
export function paged(items, render, page, className = "") {
  const list = h("div", { class: className });
  const draw = () => {
    const left = items.length - page.shown;
    const more = () => {
      const first = page.shown;
      page.shown += Math.max(first, 50);
      draw();
      const next = list.children[first];
      if (!(next instanceof HTMLElement)) return;
      next.tabIndex = -1;
      next.focus();
    };
    const rest = left > 0 && button({ class: "more", "data-key": "more" }, more, `Show more (${number(left)} left)`);
    fill(list, items.slice(0, page.shown).map(render), rest);
  };
  draw();
  return list;
}
