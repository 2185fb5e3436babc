import type { VNode } from "preact";

/** A box for searching a list. It shows its label while it is empty. */
export function SearchField(props: {
  label: string;
  value: string;
  onInput: (typed: string) => void;
}): VNode {
  return (
    <input
      type="search"
      aria-label={props.label}
      placeholder={props.label}
      value={props.value}
      onInput={(event) => props.onInput(event.currentTarget.value)}
    />
  );
}
