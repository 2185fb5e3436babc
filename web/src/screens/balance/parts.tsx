// Small pieces of the results.
import type { ComponentChildren, VNode } from "preact";

import { percent, t } from "../../words";

/** A share from 0 to 1, as a figure and a bar. */
export function Share({ share, decimals }: { share: number; decimals?: number }): VNode {
  return (
    <span class="balance-share">
      <span>{percent(share, decimals)}</span>
      <span class="balance-bar">
        <span style={{ width: `${100 * share}%` }} />
      </span>
    </span>
  );
}

export function range([low, high]: [number, number], decimals = 0): string {
  return `${percent(low, decimals)} – ${percent(high, decimals)}`;
}

/** A value before and after, or only once if it is the same. */
export function shift(before: string, after: string): string {
  return before === after ? after : `${before} → ${after}`;
}

/** A table whose first columns are words, and whose others are figures. */
export function Figures(props: {
  label: string;
  words: string[];
  figures: string[];
  children: ComponentChildren;
}): VNode {
  return (
    <table aria-label={props.label}>
      <thead>
        <tr>
          {props.words.map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
          {props.figures.map((heading) => (
            <th key={heading} class="figure">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{props.children}</tbody>
    </table>
  );
}

export function Inexact(): VNode {
  const why = t("It uses an effect that the rules lack.", "Usa un efecto que falta en las reglas.");
  return (
    <span class="tag warning" title={why}>
      {t("not exact", "no exacto")}
    </span>
  );
}

export function MayBeLuck(): VNode {
  return <span class="tag">{t("may be luck", "puede ser azar")}</span>;
}

/** The most rows in a table of changes. */
export const CHANGES_SHOWN = 40;

/** The card of a comparison with the saved game. Its children are shown if `count` things changed. */
export function Changes(props: {
  count: number;
  added: string[];
  removed: string[];
  children: ComponentChildren;
}): VNode {
  return (
    <div class="card stack">
      <h2>{t("What your edits change", "Qué cambia con tus ediciones")}</h2>
      <p class="soft small">
        {t(
          "The saved game and the edited one played the same battles, with the same dice.",
          "El juego guardado y el editado han jugado los mismos combates, con los mismos dados.",
        )}{" "}
        {props.count > CHANGES_SHOWN &&
          t(
            `These are the ${CHANGES_SHOWN} clearest changes.`,
            `Estos son los ${CHANGES_SHOWN} cambios más claros.`,
          )}
      </p>
      {props.count > 0 ? (
        props.children
      ) : (
        <p>{t("No battle ends differently.", "Ningún combate acaba distinto.")}</p>
      )}
      {props.added.length > 0 && (
        <p>
          {t("Only with your edits:", "Solo con tus cambios:")} {props.added.join("; ")}
        </p>
      )}
      {props.removed.length > 0 && (
        <p>
          {t("Only in the saved game:", "Solo en el juego guardado:")} {props.removed.join("; ")}
        </p>
      )}
    </div>
  );
}
