import { searchable } from "../../words";
import type { Listing } from "./kinds";

/**
 * Makes a search of `entries`. It finds those that have every typed word in their name, ID, types or summary.
 * The very name comes first, then names that start so, then names that hold it, and then the rest.
 */
export function searchIn(entries: Listing[], typeName: (id: string) => string): (typed: string) => Listing[] {
  const prepared = entries.map((entry) => ({
    entry,
    name: searchable(entry.name),
    words: searchable([entry.name, entry.id, ...entry.types.map(typeName), entry.summary].join(" ")),
  }));
  return (typed) => {
    const wanted = searchable(typed.trim());
    if (wanted === "") return entries;
    const words = wanted.split(/\s+/);
    const rank = (name: string): number =>
      [name === wanted, name.startsWith(wanted), name.includes(wanted), true].indexOf(true);
    return prepared
      .filter((candidate) => words.every((word) => candidate.words.includes(word)))
      .sort((first, second) => rank(first.name) - rank(second.name))
      .map(({ entry }) => entry);
  };
}
