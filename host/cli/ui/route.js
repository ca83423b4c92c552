// The open view is stored in the URL's fragment, so that reloading, the back button and bookmarks work.

/** @typedef {{view?: string, gateway?: string, cluster?: string, edit?: string}} Route */

/** @returns {Route} */
export function currentRoute() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** @param {Route} route */
export function link(route) {
  const given = Object.entries(route).filter(([, value]) => value !== undefined);
  return `#${String(new URLSearchParams(given)).replaceAll("%2F", "/")}`;
}

/** @param {Route} route */
export function go(route) {
  location.hash = link(route);
}
