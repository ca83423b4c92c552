// `pilotage plugin build` runs this script with Node.js in a project's folder, with the output's path as its argument.
// It calls componentize-js's API with the text of the WIT, because that tool's own command cannot read WIT from a path.

import { existsSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const NOT_INSTALLED = 127;

/** The project's own copy, or else the one whose command is on PATH. */
function findCompiler() {
  try {
    return import.meta.resolve("@bytecodealliance/componentize-js");
  } catch {
    const commands = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "componentize-js"));
    const command = commands.find((path) => existsSync(path)) ?? process.exit(NOT_INSTALLED);
    return new URL("componentize.js", pathToFileURL(realpathSync(command))).href;
  }
}

try {
  const { componentize } = await import(findCompiler());
  const world = readFileSync("wit/world.wit", "utf8").replace(/^\s*package .*?;/m, "");
  const { component } = await componentize({
    sourcePath: resolve("sdk/component.js"),
    witWorld: readFileSync("wit/policy.wit", "utf8") + world,
    worldName: "plugin",
    disableFeatures: ["stdio", "http", "fetch-event"],
  });
  writeFileSync(process.argv.at(-1), component);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
