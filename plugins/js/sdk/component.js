// The glue between the WIT contract and `plugin.js`. componentize-js looks up an object here for each export.

import { labelKeys, readColumn, reject } from "pilotage:policy/fleet@0.1.0";
import { log } from "pilotage:policy/host@0.1.0";

import * as exported from "../plugin.js";
import { Candidate, Certificate, Cluster, Fleet, Placement } from "./index.js";

const LOGGED_FRAMES = 10;
/** As many as a tenant can have clusters by default. */
const PREPARED_CANDIDATES = 10_000;

/** @type {Record<string, ((input: any) => any) | undefined>} */
const plugin = exported;

// This runs when the plugin is built, and every call starts from its result. So making these candidates burns no fuel.
const fleet = new Fleet({ readColumn, labelKeys }, false);
const prepared = Array.from({ length: PREPARED_CANDIDATES }, (_, index) => new Candidate(fleet, index));

/** @param {Uint32Array} indices In ascending order. */
function candidatesAt(indices) {
  const count = indices.length;
  if (count <= prepared.length && indices[count - 1] === count - 1) return prepared.slice(0, count);
  // Counted loops use a fraction of the fuel of iterators.
  const candidates = [];
  for (let i = 0; i < count; i++) candidates[i] = prepared[indices[i]] ?? new Candidate(fleet, indices[i]);
  return candidates;
}

/** @param {unknown} value */
function show(value) {
  if (typeof value !== "object" || value instanceof Error) return String(value);
  try {
    // Print only a candidate's name, because a candidate refers to the whole fleet.
    return JSON.stringify(value, (_, part) => (part instanceof Candidate ? part.name : part));
  } catch {
    return String(value);
  }
}

/** @param {unknown[]} values */
function print(...values) {
  for (const line of values.map(show).join(" ").split("\n")) log(line);
}

/**
 * Logs the plugin's part of the stack, and returns the text of the failure.
 * @param {unknown} error
 */
function describe(error) {
  if (!(error instanceof Error)) return show(error);
  const frames = [...(error.stack ?? "").matchAll(/^(.*?)@(?:\.?\/)*(.+:\d+):\d+$/gm)];
  const own = frames.filter(([, , place]) => !/(^|\/)(sdk\/|initializer\.js|self-hosted)/.test(place));
  for (const [, name, place] of own.slice(0, LOGGED_FRAMES)) log(`at ${name || "<anonymous>"} (${place})`);
  return own.length > 0 ? `${error} (${own[0][2]})` : String(error);
}

/**
 * Runs `work` on the plugin's function, so that the host learns what it prints and throws. Only a thrown string
 * reaches the host; anything else would trap.
 * @template T
 * @param {string} name @param {(hook: (input: any) => any) => T} work
 */
function call(name, work) {
  Object.assign(console, { log: print, info: print, debug: print, warn: print, error: print });
  const hook = plugin[name];
  if (!hook) throw `plugin.js exports no function ${name}; export it, or take its hook out of wit/world.wit`;
  try {
    return work((input) => {
      const result = hook(input);
      if (result instanceof Promise) throw `${name} must not be async, since a plugin has nothing to wait for`;
      return result;
    });
  } catch (error) {
    throw describe(error);
  }
}

export const placement = {
  /** @param {string} input @param {Uint32Array} indices */
  place: (input, indices) =>
    call("place", (place) => {
      const given = JSON.parse(input);
      fleet.explain = given.explain;
      const choices = place(new Placement(given.params, candidatesAt(indices), given.gateway, given.now));
      const mistake = "place must return an array of what cluster.choose() returns";
      if (!Array.isArray(choices)) throw mistake;
      for (let i = 0, count = choices.length; i < count; i++) {
        if (typeof choices[i]?.cluster !== "number") throw mistake;
      }
      fleet.rejections.forEach((reason, index) => reject(index, reason));
      return choices;
    }),
};

export const transform = {
  /** @param {string} input */
  transform: (input) =>
    call("transform", (hook) => {
      const given = JSON.parse(input);
      return JSON.stringify(hook({ ...given, cluster: new Cluster(given.cluster) }) ?? {});
    }),
};

export const certificate = {
  /** @param {string} input */
  select: (input) =>
    call("select", (select) => {
      const given = JSON.parse(input);
      const certificates = Array.from(given.certificates, (fields) => new Certificate(fields));
      return JSON.stringify(select({ ...given, certificates }) ?? null);
    }),
};

export const health = {
  /** @param {string} input */
  weigh: (input) =>
    call("weigh", (weigh) => {
      const given = JSON.parse(input);
      for (const endpoint of given.endpoints) {
        endpoint.cluster = new Cluster(endpoint.cluster);
        endpoint.latency = Number.parseFloat(endpoint.latency);
      }
      return JSON.stringify({ weights: weigh(given) });
    }),
};

export const params = {
  /** @param {string} text */
  check(text) {
    if (!plugin.check) return;
    call("check", (check) => {
      try {
        check(JSON.parse(text));
      } catch (error) {
        // A plain Error is a message for the policy's author, so the plugin's file and line are left out.
        throw error instanceof Error && error.name === "Error" ? error.message : error;
      }
    });
  },
};
