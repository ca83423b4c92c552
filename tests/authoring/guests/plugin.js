// The four examples in one plugin, since each build costs a compilation. `params.do` makes it misbehave.

import * as health from "./health.js";
import * as placement from "./placement.js";
import * as transformation from "./transform.js";

export { select } from "./certificate.js";
export const { transform } = transformation;
export const { weigh } = health;

export function check(params) {
  for (const [key, example] of Object.entries({ regions: placement, ports: transformation, percent: health })) {
    if (key in params) example.check(params);
  }
}

export function place(input) {
  const [cluster] = input.candidates;
  switch (input.params.do) {
    case "fail":
      console.log("about to fail on", cluster.name);
      throw new Error("no luck");
    case "describe": {
      const [flags, gateway] = [[cluster.shared, cluster.placed, cluster.ready], input.gateway.metadata.name];
      console.log(cluster.name, ...Object.keys(cluster.labels), cluster.annotation("note"), ...flags, gateway);
      return [cluster.choose({ score: 1.5, weight: 7 })];
    }
    case "observe":
      console.log(cluster.property("nodes"), `[${cluster.state}]`, cluster.since, cluster.gateways.length, input.now);
      return [cluster.choose()];
    case "overweigh":
      return [cluster.choose({ weight: 256 })];
    case "return-names":
      return [cluster.name];
    case "promise":
      return Promise.resolve([]);
    case "read-clock":
      console.log("the year is", new Date().getUTCFullYear());
      return [cluster.choose()];
    case "loop":
      for (;;);
  }
  return placement.place(input);
}
