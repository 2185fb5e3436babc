import { type Signal, signal } from "@preact/signals";

/** A choice of the user's that the browser remembers. */
export function preference<Value extends string>(name: string, values: Value[], usual: Value): Signal<Value> {
  const key = `rulepack.${name}`;
  const stored = values.find((value) => value === localStorage.getItem(key));
  const choice = signal(stored ?? usual);
  choice.subscribe((value) => {
    // The usual value follows the system, so it is not stored.
    if (value === usual) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
  });
  return choice;
}
