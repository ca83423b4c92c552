// The placement rule of the benchmarks.

const REGIONS = new Set(["region-1", "region-2", "region-3", "region-4", "region-5"]);

export function place({ candidates }) {
  const isWanted = (cluster) =>
    REGIONS.has(cluster.label("region")) && cluster.label("tier") !== "tier-0" && cluster.label("env") === "env-1";
  return candidates.filter(isWanted).map((cluster) => cluster.choose());
}
