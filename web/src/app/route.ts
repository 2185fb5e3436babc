// Where the user is. It is all in the address's hash, such as `#/dex/species/REEDLET?tab=moves`, so Back and reloading work.
import { signal } from "@preact/signals";

export interface Route {
  /** The screen, and then any place within it. */
  path: string[];
  query: URLSearchParams;
}

/** A value that is undefined or empty is left out of the address. */
export type Query = Record<string, string | number | undefined>;

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    // An address that was typed by hand can have a bare `%`.
    return part;
  }
}

function routeInAddress(): Route {
  const [path = "", query] = location.hash.slice(1).split("?");
  return { path: path.split("/").filter(Boolean).map(decoded), query: new URLSearchParams(query) };
}

export const route = signal(routeInAddress());

let followedHash = location.hash;

function followAddress(): void {
  if (location.hash === followedHash) return;
  followedHash = location.hash;
  route.value = routeInAddress();
}

addEventListener("hashchange", followAddress);

/** A value of this place's query. */
export function field(name: string): string | undefined {
  return route.value.query.get(name) ?? undefined;
}

/** A value of the query that is a number. A field for numbers may write one as `1e3`. */
export function numberField(name: string): number | undefined {
  const typed = field(name) ?? "";
  const value = Number(typed);
  return typed !== "" && Number.isFinite(value) ? value : undefined;
}

/** Whether the query has this name, as it does for a box that is ticked. */
export function isSet(name: string): boolean {
  return route.value.query.has(name);
}

/** A value of the query that is a list. */
export function listField(name: string, separator = ","): string[] {
  return (field(name) ?? "").split(separator).filter(Boolean);
}

/** The `href` of a place. */
export function link(path: string[], query: Query = {}): string {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined && value !== "") search.set(name, String(value));
  }
  const place = `#/${path.map(encodeURIComponent).join("/")}`;
  return search.size > 0 ? `${place}?${search.toString()}` : place;
}

/** Goes to a place, as a click on a link to it does. */
export function go(href: string): void {
  location.hash = href;
  followAddress();
}

/** Changes some values of this place's query. It is no step for Back, so it suits the fields of a form. */
export function setQuery(changes: Query): void {
  // The user has just left this place, and the browser is yet to say so.
  if (location.hash !== followedHash) return;
  const { path, query } = route.peek();
  history.replaceState(null, "", link(path, { ...Object.fromEntries(query), ...changes }));
  followAddress();
}
