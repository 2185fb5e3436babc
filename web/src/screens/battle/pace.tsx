// How fast the lines of a battle come.
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { preference } from "../../app/preference";
import { t } from "../../words";

const MILLISECONDS = { slow: 1400, normal: 750, fast: 250 };
type Pace = keyof typeof MILLISECONDS;

const pace = preference<Pace>("battle-pace", ["slow", "normal", "fast"], "normal");

/** While `isRunning`, goes on from the frame `at` when it has been shown for long enough. */
export function useProjector(isRunning: boolean, at: number, setAt: (at: number) => void): void {
  const delay = MILLISECONDS[pace.value];
  // A plain effect ends only after the next paint. Until then its timer could undo a pause or a jump.
  useLayoutEffect(() => {
    if (!isRunning) return;
    const timer = setTimeout(() => setAt(at + 1), delay);
    return () => clearTimeout(timer);
  }, [isRunning, at, delay]);
}

export function PaceField(): VNode {
  return (
    <select
      aria-label={t("Speed", "Velocidad")}
      value={pace.value}
      onChange={(event) => (pace.value = event.currentTarget.value as Pace)}
    >
      <option value="slow">{t("Slow", "Lento")}</option>
      <option value="normal">{t("Normal speed", "Velocidad normal")}</option>
      <option value="fast">{t("Fast", "Rápido")}</option>
    </select>
  );
}
