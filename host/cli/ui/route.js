// The open view is stored in the URL's fragment, so that reloading, the back button and bookmarks work. The filters are
// in its query, which links between the views leave as it is.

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

export function currentFilters() {
  return new URLSearchParams(location.search);
}

/** @param {Record<string, string>} filters Those that are empty are left out. */
export function storeFilters(filters) {
  const query = String(new URLSearchParams(Object.entries(filters).filter(([, value]) => value !== "")));
  history.replaceState(null, "", `/${query && `?${query}`}${location.hash}`);
}

/** @param {Route} route */
export function go(route) {
  location.hash = link(route);
}
