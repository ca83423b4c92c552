// The grid. Only the visible cells are in the document, so a million cells cost no more than one screenful.

import { fill, h } from "./dom.js";
import { mark, number } from "./parts.js";
import { isNotable, progressOf, rolloutTag } from "./rollout.js";

/** @import { Cluster, Gateway } from "./types.js" */
/** @typedef {{state: string, isBehind: boolean}} Placed */
/** @typedef {{gateway: Gateway, cluster: Cluster | undefined, status: string} & Partial<Placed>} Cell */
/** @typedef {{top: number, left: number, gateway?: string, cluster?: string}} Position */

const ROW = 32;
const COLUMN = 32;
const OVERSCAN = 2;
const MIN_HEADER = 60;
const MAX_HEADER = 150;
/** The part of the grid's height that the clusters' names may take, so that a short window still shows rows. */
const HEADER_SHARE = 0.4;

/** @param {Gateway} gateway */
function statesOf(gateway) {
  const entries = Object.entries(gateway.cells);
  const behind = new Set(gateway.behind);
  return new Map(
    entries.flatMap(([state, columns]) => columns.map((column) => [column, { state, isBehind: behind.has(column) }])),
  );
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}

/**
 * Returns the visible indices of one axis, plus the active index, which a screen reader needs even off screen.
 * @param {{offset: number, length: number, step: number, count: number, active: number}} axis
 */
function visibleIndices({ offset, length, step, count, active }) {
  const first = Math.max(0, Math.floor(offset / step) - OVERSCAN);
  const end = Math.min(count, Math.ceil((offset + length) / step) + OVERSCAN);
  const indices = new Set(Array.from({ length: Math.max(0, end - first) }, (_, index) => first + index));
  if (active >= 0 && active < count) indices.add(active);
  return [...indices].sort((a, b) => a - b);
}

export class Grid {
  /** @type {Gateway[]} */ #rows = [];
  /** @type {Cluster[]} */ #columns = [];
  /** @type {WeakMap<Gateway, Map<number, Placed>>} */ #states = new WeakMap();
  /** Column -1 is the gateway's name. */ #active = { row: 0, column: -1 };
  /** @type {string | undefined} */ #selected;
  #sheet = h("div", { class: "sheet", role: "rowgroup" });
  /** @type {string[]} */ #headings = [];
  #longestHeading = 0;
  #headerHeight = 0;
  /** An element that is hidden reports no offsets, so the last ones are kept. */ #scrolled = { top: 0, left: 0 };
  /** @type {Position | undefined} Where to scroll once the grid is in sight. */ #destination;
  #isDrawScheduled = false;
  #element;
  #events;

  /**
   * @param {HTMLElement} element
   * @param {{open: (cell: Cell) => void, point: (cell: Cell | undefined) => void}} events
   */
  constructor(element, events) {
    this.#element = element;
    this.#events = events;
    element.append(this.#sheet);
    element.addEventListener("scroll", () => this.#scheduleDraw(), { passive: true });
    element.addEventListener("keydown", (event) => this.#onKeyDown(event));
    element.addEventListener("mousemove", (event) => events.point(this.#cell(this.#positionUnder(event))));
    element.addEventListener("mouseleave", () => events.point(undefined));
    // Use mousedown, because a click is lost if an update replaces the cell while the button is down.
    element.addEventListener("mousedown", (event) => {
      const place = this.#positionUnder(event);
      const cell = this.#cell(place);
      if (!place || !cell || event.button !== 0) return;
      this.#active = place;
      this.#scheduleDraw();
      events.open(cell);
    });
    new ResizeObserver(() => this.#scheduleDraw()).observe(element);
  }

  /**
   * @param {Gateway[]} rows
   * @param {Cluster[]} columns
   */
  show(rows, columns) {
    const was = this.#cell(this.#active);
    const row = rows.findIndex((gateway) => gateway.id === was?.gateway.id);
    const column = columns.findIndex((cluster) => cluster.id === was?.cluster?.id);
    this.#active = { row: Math.max(0, row), column };
    this.#rows = rows;
    this.#columns = columns;
    // Two namespaces can each have a cluster of the same name. Such clusters are headed by their full ID.
    const byName = Map.groupBy(columns, (cluster) => cluster.name);
    this.#headings = columns.map(({ id, name }) => (byName.get(name)?.length === 1 ? name : id));
    this.#longestHeading = this.#headings.reduce((most, heading) => Math.max(most, heading.length), 0);
    this.#element.setAttribute("aria-rowcount", String(rows.length + 1));
    this.#element.setAttribute("aria-colcount", String(columns.length + 1));
    const sizes = {
      row: ROW,
      column: COLUMN,
      rows: rows.length * ROW,
      columns: columns.length * COLUMN,
    };
    for (const [name, pixels] of Object.entries(sizes)) this.#sheet.style.setProperty(`--${name}`, `${pixels}px`);
    this.#draw();
  }

  /** @param {string | undefined} id The gateway that is open. */
  select(id) {
    this.#selected = id;
    this.#scheduleDraw();
  }

  /** @returns {Position} */
  get position() {
    const cell = this.#cell(this.#active);
    return this.#destination ?? { ...this.#scrolled, gateway: cell?.gateway.id, cluster: cell?.cluster?.id };
  }

  /** @param {Position} position */
  restore(position) {
    const row = this.#rows.findIndex(({ id }) => id === position.gateway);
    this.#active = { row: Math.max(0, row), column: this.#columns.findIndex(({ id }) => id === position.cluster) };
    this.#destination = position;
    this.#draw();
  }

  /**
   * Makes a cell the active one, and scrolls to it.
   * @param {string | undefined} gateway
   * @param {string | undefined} cluster
   */
  reveal(gateway, cluster) {
    const row = this.#rows.findIndex(({ id }) => id === gateway);
    if (row < 0) return;
    this.#active = { row, column: this.#columns.findIndex(({ id }) => id === cluster) };
    this.#draw();
    this.#scrollToActive();
  }

  /**
   * @param {{row: number, column: number} | undefined} place
   * @returns {Cell | undefined}
   */
  #cell(place) {
    const gateway = place && this.#rows[place.row];
    if (!gateway) return undefined;
    const cluster = this.#columns[place.column];
    if (!this.#states.has(gateway)) this.#states.set(gateway, statesOf(gateway));
    const placed = cluster && this.#states.get(gateway)?.get(cluster.index);
    const status = placed ? placed.state + (placed.isBehind ? ", behind" : "") : "not placed";
    return { gateway, cluster, status, ...placed };
  }

  /** The width of the gateways' names, which the style sheet sets. */
  get #nameWidth() {
    return this.#sheet.querySelector(".corner")?.getBoundingClientRect().width ?? 0;
  }

  /** @param {MouseEvent} event */
  #positionUnder(event) {
    const row = event.target instanceof Element && event.target.closest(".row");
    if (!row) return undefined;
    const x = event.clientX - this.#element.getBoundingClientRect().left - this.#nameWidth;
    const column = x < 0 ? -1 : Math.floor((x + this.#element.scrollLeft) / COLUMN);
    return { row: Number(row.ariaRowIndex) - 2, column: column < this.#columns.length ? column : -1 };
  }

  /** @param {KeyboardEvent} event */
  #onKeyDown(event) {
    const element = this.#element;
    const { row, column } = this.#active;
    const cell = this.#cell(this.#active);
    if (!cell || event.altKey) return;
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      this.#events.open(cell);
      return;
    }
    const page = Math.max(1, Math.floor((element.clientHeight - this.#headerHeight) / ROW));
    const far = event.ctrlKey || event.metaKey;
    /** @type {Record<string, [number, number]>} */
    const moves = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, event.shiftKey ? this.#nextPlaced(-1) : column - 1],
      ArrowRight: [row, event.shiftKey ? this.#nextPlaced(1) : column + 1],
      PageUp: [row - page, column],
      PageDown: [row + page, column],
      Home: [far ? 0 : row, -1],
      End: [far ? Infinity : row, Infinity],
    };
    const move = moves[event.key];
    if (!move) return;
    event.preventDefault();
    this.#active = {
      row: clamp(move[0], 0, this.#rows.length - 1),
      column: clamp(move[1], -1, this.#columns.length - 1),
    };
    if (this.#active.column < 0) element.scrollLeft = 0;
    this.#scrollToActive();
    this.#events.point(this.#cell(this.#active));
  }

  #scrollToActive() {
    const element = this.#element;
    const [top, left] = [this.#active.row * ROW, this.#active.column * COLUMN];
    element.scrollTop = clamp(element.scrollTop, top + ROW + this.#headerHeight - element.clientHeight, top);
    // The gateway's name is in sight however far the grid is scrolled sideways, so a click on it must not scroll.
    if (this.#active.column >= 0) {
      element.scrollLeft = clamp(element.scrollLeft, left + COLUMN + this.#nameWidth - element.clientWidth, left);
    }
    this.#draw();
  }

  /** @param {1 | -1} step */
  #nextPlaced(step) {
    const { row, column: from } = this.#active;
    for (let column = from + step; column >= 0 && column < this.#columns.length; column += step) {
      if (this.#cell({ row, column })?.state) return column;
    }
    return from;
  }

  #scheduleDraw() {
    if (this.#isDrawScheduled) return;
    this.#isDrawScheduled = true;
    requestAnimationFrame(() => {
      this.#isDrawScheduled = false;
      this.#draw();
    });
  }

  #draw() {
    const { clientHeight, clientWidth } = this.#element;
    const room = Math.min(MAX_HEADER, Math.floor(clientHeight * HEADER_SHARE));
    this.#headerHeight = clamp(this.#longestHeading * 6 + 30, MIN_HEADER, room);
    this.#sheet.style.setProperty("--head", `${this.#headerHeight}px`);
    if (this.#destination && clientHeight > 0) {
      this.#element.scrollTo(this.#destination);
      this.#destination = undefined;
    }
    const { scrollTop, scrollLeft } = this.#element;
    if (clientHeight > 0) this.#scrolled = { top: scrollTop, left: scrollLeft };
    const { row, column } = this.#active;
    const rows = visibleIndices({
      offset: scrollTop,
      length: clientHeight,
      step: ROW,
      count: this.#rows.length,
      active: row,
    });
    const count = this.#columns.length;
    const columns = visibleIndices({ offset: scrollLeft, length: clientWidth, step: COLUMN, count, active: column });
    const corner = h("div", { class: "corner", role: "columnheader", "aria-colindex": 1 }, "Gateway");
    const head = h("div", { class: "head", role: "row", "aria-rowindex": 1 }, corner);
    head.append(...columns.map((index) => this.#heading(index)));
    fill(
      this.#sheet,
      head,
      rows.map((index) => this.#row(index, columns)),
    );
    // The ID differs for each cell, because a screen reader speaks only when this attribute changes.
    this.#element.setAttribute("aria-activedescendant", `cell-${row}-${column}`);
  }

  /**
   * @param {HTMLElement} element
   * @param {number} column
   */
  #inColumn(element, column) {
    element.ariaColIndex = String(column + 2);
    element.style.setProperty("--x", `${column * COLUMN}px`);
    return element;
  }

  /** @param {number} column */
  #heading(column) {
    const { id, ready, taints, labels } = /** @type {Cluster} */ (this.#columns[column]);
    const title = [id, ready ? "" : "Its agent is silent", ...taints, ...labels].filter(Boolean).join("\n");
    const sign = ready ? taints.length > 0 && "⊘ " : "? ";
    const heading = h(
      "div",
      { class: "cluster", role: "columnheader", title },
      h("span", {}, sign, this.#headings[column]),
    );
    heading.classList.toggle("current", column === this.#active.column);
    return this.#inColumn(heading, column);
  }

  /**
   * @param {number} row
   * @param {number[]} columns
   */
  #row(row, columns) {
    const gateway = /** @type {Gateway} */ (this.#rows[row]);
    const placed = Object.values(gateway.cells).reduce((sum, cells) => sum + cells.length, 0);
    /** @param {number} column */
    const identity = (column) =>
      row === this.#active.row && column === this.#active.column
        ? { id: `cell-${row}-${column}`, "data-active": "" }
        : {};
    const rollout = isNotable(gateway.rollout) && gateway.rollout;
    const name = h(
      "div",
      {
        class: "name",
        role: "rowheader",
        "aria-colindex": 1,
        "aria-label": `${gateway.id}: ${gateway.state}${rollout ? `, ${progressOf(rollout)}` : ""}`,
        ...identity(-1),
      },
      mark(gateway.state),
      h("span", { class: "text" }, h("span", { class: "muted" }, `${gateway.namespace}/`), gateway.name),
      rollout && rolloutTag(rollout),
      gateway.attention &&
        gateway.state !== "Held" &&
        h("span", { class: "tag warning", title: gateway.attention }, "!"),
      h("span", { class: "muted tally" }, number(placed)),
    );
    const cells = columns.map((column) => {
      const { state, status, isBehind } = /** @type {Cell} */ (this.#cell({ row, column }));
      const own = identity(column);
      if (!state && !own.id) return null;
      const label = `${gateway.id} on ${this.#headings[column]}: ${status}`;
      const cell = h("div", { class: "cell", role: "gridcell", "aria-label": label, ...own }, state && mark(state));
      cell.classList.toggle("behind", isBehind === true);
      return this.#inColumn(cell, column);
    });
    const attributes = {
      class: "row",
      role: "row",
      "aria-rowindex": row + 2,
      "aria-selected": gateway.id === this.#selected,
    };
    const element = h("div", attributes, name, cells);
    element.style.top = `${this.#headerHeight + row * ROW}px`;
    return element;
  }
}
