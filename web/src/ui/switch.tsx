import type { VNode } from "preact";

import { isSet, setQuery } from "../app/route";
import { CheckField } from "./record-fields";

/** A box to tick, which the address keeps under `name`. */
export function Switch({ name, label }: { name: string; label: string }): VNode {
  const turn = (isOn: boolean): void => setQuery({ [name]: isOn ? 1 : undefined });
  return <CheckField label={label} isOn={isSet(name)} onChange={turn} />;
}
