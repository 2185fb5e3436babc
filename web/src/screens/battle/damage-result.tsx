// What one use of a move does: its figures, their spread, and how the formula comes to them.
import type { VNode } from "preact";

import { field, link, setQuery } from "../../app/route";
import type { Report } from "../../engine/project";
import { useGame } from "../../game/hooks";
import { CheckField, useRecords } from "../../ui/record-fields";
import { number, percent, t } from "../../words";
import { spaced, stepName, variableName } from "./names";

type Damage = Report<"damage">;
type Range = NonNullable<Damage["normal"]>;
type Explanation = NonNullable<Damage["explanation"]>;
type Factor = Explanation["strikes"][number][number];

function span(least: string, most: string): string {
  return least === most ? least : `${least}–${most}`;
}

export function shareOfHp(range: Range, fullHp: number, decimals: number): string {
  return span(percent(range.min / fullHp, decimals), percent(range.max / fullHp, decimals));
}

export function DamageResult({ report }: { report: Damage }): VNode {
  const moves = useRecords("moves");
  const usual = report.normal ?? report.critical;
  const lacking = report.gaps.map((gap) => gap.id);
  return (
    <>
      <section class="card stack" aria-label={t("Result", "Resultado")}>
        <div class="battle-headline" role="status">
          <p>
            <a href={link(["dex", "moves", report.move])}>{moves.nameOf(report.move)}</a>
            <strong data-figure="damage">
              {usual
                ? `${span(number(usual.min), number(usual.max))} ${t("HP", "PS")}`
                : t("No damage", "Sin daño")}
            </strong>
            <small>
              {t(
                `The defender has ${report.hp} of ${report.max_hp}`,
                `El defensor tiene ${report.hp} de ${report.max_hp}`,
              )}
            </small>
          </p>
          <p>
            {t("Chance to knock out", "Probabilidad de debilitar")}
            <strong data-figure="knockout">{percent(report.knockout, 2)}</strong>
          </p>
        </div>
        {!report.exact && (
          <p class="callout warning">
            {t("Not exact. The rules do not cover: ", "No es exacto. Las reglas no cubren: ")}
            {lacking.join(", ")}
          </p>
        )}
        {usual && <Spread report={report} />}
        <Outcomes report={report} />
      </section>
      {report.explanation && (
        <Working explanation={report.explanation} canBeCritical={Boolean(report.critical)} />
      )}
    </>
  );
}

function Outcomes({ report }: { report: Damage }): VNode {
  const hits = [
    { name: t("Hit", "Golpe"), range: report.normal },
    { name: t("Critical hit", "Golpe crítico"), range: report.critical },
  ];
  const failures = [
    { name: t("Miss", "Falla"), chance: report.miss },
    { name: t("No damage", "Sin daño"), chance: report.no_damage },
  ];
  const headings = [
    t("Chance", "Probabilidad"),
    t("Damage", "Daño"),
    t("Of full HP", "Del total de PS"),
    t("Knocks out", "Debilita"),
  ];
  return (
    <table>
      <thead>
        <tr>
          <td />
          {headings.map((heading) => (
            <th key={heading} scope="col" class="figure">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {hits.map(
          ({ name, range }) =>
            range && (
              <tr key={name}>
                <th scope="row">{name}</th>
                <td class="figure">{percent(range.chance, 2)}</td>
                <td class="figure">{span(number(range.min), number(range.max))}</td>
                <td class="figure">{shareOfHp(range, report.max_hp, 1)}</td>
                <td class="figure">{percent(range.knockout, 2)}</td>
              </tr>
            ),
        )}
        {failures.map(
          ({ name, chance }) =>
            chance > 0 && (
              <tr key={name}>
                <th scope="row">{name}</th>
                <td class="figure">{percent(chance, 2)}</td>
                <td colSpan={3} />
              </tr>
            ),
        )}
      </tbody>
    </table>
  );
}

/** With more values than this, neighbours share a column. */
const MOST_COLUMNS = 90;

/** A column for each amount of damage, as tall as it is likely. */
function Spread({ report }: { report: Damage }): VNode {
  const blows = report.blows.filter((blow) => blow.hits > 0);
  const least = blows[0]?.damage ?? 0;
  const most = blows.at(-1)?.damage ?? 0;
  const width = Math.ceil((most - least + 1) / MOST_COLUMNS);
  const columns = Array.from({ length: Math.floor((most - least) / width) + 1 }, (_, index) => {
    const from = least + index * width;
    const inside = blows.filter((blow) => blow.damage >= from && blow.damage < from + width);
    const chance = inside.reduce((sum, blow) => sum + blow.chance, 0);
    const knockout = inside.reduce((sum, blow) => sum + (blow.hp_left === 0 ? blow.chance : 0), 0);
    return { from, chance, knockout };
  });
  const tallest = Math.max(...columns.map((column) => column.chance));
  const label = t(
    `The spread of damage, from ${least} to ${most}`,
    `El reparto del daño, de ${least} a ${most}`,
  );
  return (
    <figure class="battle-spread">
      <div role="img" aria-label={label}>
        {columns.map(({ from, chance, knockout }) => (
          <span key={from} title={`${span(number(from), number(from + width - 1))}: ${percent(chance, 2)}`}>
            <i class="battle-fatal" style={{ height: `${(100 * knockout) / tallest}%` }} />
            <i style={{ height: `${(100 * (chance - knockout)) / tallest}%` }} />
          </span>
        ))}
      </div>
      <figcaption class="small soft">
        <span>{number(least)}</span>
        <span>
          <i /> {t("Survives", "Aguanta")} <i class="battle-fatal" /> {t("Faints", "Se debilita")}
        </span>
        <span>{number(most)}</span>
      </figcaption>
    </figure>
  );
}

function Working({
  explanation,
  canBeCritical,
}: {
  explanation: Explanation;
  canBeCritical: boolean;
}): VNode {
  const { strikes, events, blow } = explanation;
  const title =
    blow.hits > 0
      ? t(`How it comes to ${blow.damage}`, `Cómo se llega a ${blow.damage}`)
      : t("What happens", "Qué ocurre");
  // Equal strikes in a row are shown once.
  const runs: { factors: Factor[]; times: number }[] = [];
  for (const factors of strikes) {
    const last = runs.at(-1);
    if (last && JSON.stringify(last.factors) === JSON.stringify(factors)) last.times += 1;
    else runs.push({ factors, times: 1 });
  }
  return (
    <section class="card stack" aria-label={t("Explanation", "Explicación")}>
      <div class="row">
        <h2>{title}</h2>
        {canBeCritical && (
          <span class="push">
            <CheckField
              label={t("With a critical hit", "Con golpe crítico")}
              isOn={field("critical") !== undefined}
              onChange={(isOn) => setQuery({ critical: isOn ? 1 : undefined })}
            />
          </span>
        )}
      </div>
      {runs.map(({ factors, times }, index) => (
        <table key={index}>
          {strikes.length > 1 && (
            <caption>
              {times === 1 ? t("One hit", "Un golpe") : t(`${times} hits`, `${times} golpes`)}
            </caption>
          )}
          <tbody>
            {factors.map((factor, row) => (
              <FactorRow key={row} factor={factor} />
            ))}
          </tbody>
        </table>
      ))}
      <p class="soft">{events.flatMap((event) => event.text ?? []).join(" ")}</p>
    </section>
  );
}

function FactorRow({ factor }: { factor: Factor }): VNode {
  const game = useGame();
  const { file, line, source, times, old } = factor;
  const value = number(factor.new, 4);
  const change = typeof old === "number" ? `${number(old, 4)} → ${value}` : value;
  const place = `${file.split("/").at(-1) ?? file}:${line}`;
  const canOpen = game.outline.value.files.some((other) => other.file === file);
  // An effect's handler is named as in `[Item,ID] On Hook`.
  const [, kind, id] = /^\[(\w+),(\w+)\]/.exec(source) ?? [];
  return (
    <tr>
      <th scope="row">{variableName(factor.name)}</th>
      <td class="figure">{typeof times === "number" ? `× ${number(times, 4)}` : change}</td>
      <td>{kind && id ? <Effect key={kind} kind={kind} id={id} /> : stepName(source)}</td>
      <td class="small">{canOpen ? <a href={link(["editor"], { file, line })}>{place}</a> : place}</td>
    </tr>
  );
}

function Effect({ kind, id }: { kind: string; id: string }): VNode {
  const name = useRecords(kind).nameOf(id);
  return <strong>{name === id ? spaced(id) : name}</strong>;
}
