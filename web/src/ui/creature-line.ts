// A creature on one line, as the command line takes it: `SPECIES, level 30, item ITEM`. A form changes one part at a time.

function keyOf(part: string): string {
  return (part.trim().split(/[\s=]/)[0] ?? "").toLowerCase();
}

export function speciesOf(line: string): string {
  return (line.split(",")[0] ?? "").trim();
}

/** What the line says after a key, if it has that key. */
export function partOf(line: string, key: string): string | undefined {
  const parts = line.split(",").slice(1);
  const part = parts.findLast((other) => keyOf(other) === key.toLowerCase());
  return part?.trim().slice(key.length + 1);
}

/** The line with another value for a key. An empty or undefined value takes the key out. */
export function withPart(line: string, key: string, value: string | number | undefined): string {
  const [species = "", ...parts] = line.split(",").map((part) => part.trim());
  const kept = parts.filter((part) => keyOf(part) !== key.toLowerCase());
  const added = value === undefined || value === "" ? [] : [`${key} ${value}`];
  return [species, ...kept, ...added].join(", ");
}

/** A line for another species, which keeps only these keys. */
export function withSpecies(line: string, species: string, keys: string[]): string {
  return keys.reduce((changed, key) => withPart(changed, key, partOf(line, key)), species);
}

export function movesOf(line: string): string[] {
  return (partOf(line, "moves") ?? "").split(/[\s/]+/).filter(Boolean);
}
