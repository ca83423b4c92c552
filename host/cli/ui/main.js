// The page's entry point. It polls the server for new revisions, and shows the view that the URL asks for.

import { asError, nextFleet, takeToken } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { grid, loadFilters, showFleet } from "./fleet.js";
import { openGateway, refreshGateway } from "./gateway.js";
import { message } from "./parts.js";
import { openPlayground, refreshPlayground } from "./playground.js";
import { currentRoute, go } from "./route.js";

const RETRY_MS = 2000;
const THEMES = ["auto", "light", "dark"];

/** @type {import("./types.js").Fleet | undefined} */
let fleet;

function navigate() {
  const { view, gateway, cluster, edit } = currentRoute();
  const shown = view === "playground" ? view : "fleet";
  for (const name of ["fleet", "playground"]) {
    byId(name, HTMLElement).hidden = !fleet || name !== shown;
    byId(`to-${name}`, HTMLElement).ariaCurrent = name === shown ? "page" : null;
  }
  if (!fleet) return;
  document.title = `${gateway ?? (shown === "fleet" ? "Fleet" : "Playground")} · Pilotage`;
  grid.select(gateway);
  openGateway(gateway, cluster);
  if (shown === "playground") openPlayground(edit);
}

/** Returns the grid to where it was before a reload. For any other address, it shows the gateway that is open. */
function restorePosition() {
  const { address, position } = JSON.parse(sessionStorage.getItem("position") ?? "{}");
  const { gateway, cluster } = currentRoute();
  if (address === location.href) grid.restore(position);
  else grid.reveal(gateway, cluster);
}

/** @param {string | null} staleReason Why the page may be out of date. */
function showSource(staleReason) {
  const notice = byId("notice", HTMLElement);
  notice.hidden = staleReason === null;
  if (notice.dataset.text !== staleReason) fill(notice, staleReason && message(staleReason));
  notice.dataset.text = staleReason ?? "";
  if (!fleet) return;
  const state = h(
    "b",
    { class: staleReason ? "warning" : "good" },
    staleReason ? "Out of date" : fleet.live ? "Live" : "Files",
  );
  fill(byId("source", HTMLElement), state, h("span", { title: fleet.source }, fleet.source));
}

async function follow() {
  let revision = 0;
  for (;;) {
    const next = await nextFleet(revision).catch(asError);
    if (next instanceof Error) {
      showSource(next.message);
      revision = 0;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    } else if (next) {
      const isFirst = !fleet;
      [fleet, revision] = [next, next.revision];
      showSource(next.stale);
      showFleet(next);
      refreshGateway();
      refreshPlayground(next);
      if (isFirst) {
        navigate();
        restorePosition();
      }
    }
  }
}

/** @param {string} theme */
function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
  byId("theme", HTMLElement).textContent = `Theme: ${theme}`;
  localStorage.setItem("theme", theme);
}

byId("theme", HTMLElement).addEventListener("click", () => {
  setTheme(THEMES[THEMES.indexOf(document.documentElement.dataset.theme ?? "") + 1] ?? "auto");
});
addEventListener("hashchange", () => {
  if (takeToken()) return location.reload();
  loadFilters();
  navigate();
  const { gateway, cluster } = currentRoute();
  // A gateway that was opened from the grid is in sight, and the keys may have moved on from it already.
  if (document.activeElement?.id !== "grid") grid.reveal(gateway, cluster);
});
addEventListener("pagehide", () => {
  if (fleet) sessionStorage.setItem("position", JSON.stringify({ address: location.href, position: grid.position }));
});
addEventListener("keydown", (event) => {
  if (byId("fleet", HTMLElement).hidden) return;
  const field = event.target instanceof HTMLInputElement && event.target.type === "search" ? event.target : null;
  if (event.key === "Escape" && !field?.value && currentRoute().gateway) go({});
  if (event.key === "/" && !field) {
    event.preventDefault();
    byId("find-gateways", HTMLElement).focus();
  }
});

setTheme(localStorage.getItem("theme") ?? "auto");
takeToken();
loadFilters();
navigate();
follow();
