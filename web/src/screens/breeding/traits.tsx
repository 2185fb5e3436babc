// A table of chances for each thing about an egg.
import type { ComponentChildren, VNode } from "preact";

import { link } from "../../app/route";
import type { Report } from "../../engine/project";
import { useRecords } from "../../ui/record-fields";
import { SpeciesSprite } from "../../ui/sprite";
import { number, t } from "../../words";
import { chanceText, genderName } from "./names";

type PairOdds = Report<"breed_odds">;

interface Row {
  name: ComponentChildren;
  chance: number;
}

/** More equally likely values than this share one row. */
const LONGEST_EVEN_RUN = 8;
/** Chances that differ by less than this are shown as equal. */
const ROUNDING = 1e-12;

/** The likeliest first. If many are the least likely, they share a row. */
function ranked(chances: Record<string, number> = {}, nameOf: (id: string) => ComponentChildren): Row[] {
  const rows = Object.entries(chances).map(([id, chance]) => ({ name: nameOf(id), chance }));
  rows.sort((one, other) => other.chance - one.chance);
  const least = rows.at(-1)?.chance ?? 0;
  const likelier = rows.filter((row) => row.chance > least + ROUNDING);
  const count = rows.length - likelier.length;
  if (count <= LONGEST_EVEN_RUN) return rows;
  return [...likelier, { name: t(`Each of ${count}`, `Cada opción de ${count}`), chance: least }];
}

export function Traits({ odds }: { odds: PairOdds }): VNode {
  const species = useRecords("species");
  const abilities = useRecords("abilities");
  const natures = useRecords("natures");
  const items = useRecords("items");
  const moves = useRecords("moves");
  const inDex = (kind: string, id: string, name: string): VNode => (
    <a href={link(["dex", kind, id])}>{name}</a>
  );
  const moveRows = (odds.move_origins ?? []).map(({ move, chance }, index) => ({
    name: (
      <>
        {inDex("moves", move, moves.nameOf(move))} <small>{odds.words?.move_origins[index]}</small>
      </>
    ),
    chance,
  }));
  const matchRows = (odds.iv_match_count ?? []).map((chance, count) => ({ name: count, chance }));
  const knowsAnIv = matchRows.slice(1).some((row) => row.chance > 0);
  const rare = (name: string, chance = 0): Row => {
    const eggs = number(1 / chance);
    const oneIn = chance > 0 && <small>{t(`1 in ${eggs}`, `1 de cada ${eggs}`)}</small>;
    return {
      name: (
        <>
          {name} {oneIn}
        </>
      ),
      chance,
    };
  };
  return (
    <>
      <div class="breeding-traits">
        <Chances
          title={t("Species", "Especie")}
          rows={ranked(odds.species, (id) => (
            <>
              <SpeciesSprite species={id} side="icon" /> {inDex("species", id, species.nameOf(id))}
            </>
          ))}
        />
        <Chances title={t("Gender", "Sexo")} rows={ranked(odds.gender, genderName)} />
        <Chances
          title={t("Ability", "Habilidad")}
          rows={ranked(odds.ability, (id) => inDex("abilities", id, abilities.nameOf(id)))}
        />
        <Chances title={t("Nature", "Naturaleza")} rows={ranked(odds.nature, natures.nameOf)} />
        <Chances title={t("Moves", "Movimientos")} rows={moveRows} />
        <Chances
          title={t("Rare eggs", "Huevos raros")}
          rows={[rare(t("Shiny", "Variocolor"), odds.shiny), rare(t("Pokérus", "Pokérus"), odds.pokerus)]}
        />
        <Chances title="Ball" rows={ranked(odds.ball, items.nameOf)} />
        <Chances
          title={t("Steps to hatch", "Pasos para eclosionar")}
          rows={ranked(odds.hatch_steps, (steps) => number(Number(steps)))}
        />
        {knowsAnIv && (
          <Chances
            title={t("IVs equal to a parent's", "IV iguales a los de un progenitor")}
            rows={matchRows.filter((row) => row.chance > 0)}
          />
        )}
      </div>
      <Ivs ivs={odds.ivs ?? {}} />
    </>
  );
}

function Chances({ title, rows }: { title: string; rows: Row[] }): VNode | null {
  if (rows.length === 0) return null;
  return (
    <section class="card" aria-label={title}>
      <h2>{title}</h2>
      <table class="breeding-chances">
        <tbody>
          {rows.map(({ name, chance }, index) => (
            <tr key={index} style={`--chance: ${100 * chance}%`}>
              <td>{name}</td>
              <td class="figure">{chanceText(chance)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Ivs({ ivs }: { ivs: Record<string, number[]> }): VNode {
  const stats = useRecords("stats");
  const tallest = Math.max(...Object.values(ivs).flat());
  return (
    <section class="card" aria-label={t("IVs", "IV")}>
      <h2>{t("IVs", "IV")}</h2>
      <table>
        <tbody>
          {Object.entries(ivs).map(([stat, chances]) => (
            <tr key={stat}>
              <th scope="row">{stats.nameOf(stat)}</th>
              <td>
                <span class="breeding-ivs" aria-hidden="true">
                  {chances.map((chance, iv) => (
                    <i
                      key={iv}
                      title={`${iv}: ${chanceText(chance)}`}
                      style={{ height: `${(100 * chance) / tallest}%` }}
                    />
                  ))}
                </span>
              </td>
              <td class="figure">{ivText(chances)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** The IVs that are likelier than the rest, and then the rest. */
function ivText(chances: number[]): string {
  const least = Math.min(...chances);
  const parts = chances.flatMap((chance, iv) =>
    chance > least + ROUNDING ? [`${iv}: ${chanceText(chance)}`] : [],
  );
  const each = chanceText(least);
  const top = chances.length - 1;
  if (parts.length === 0) return t(`0 to ${top}: ${each} each`, `de 0 a ${top}: ${each} cada uno`);
  if (least > 0) parts.push(t(`others: ${each} each`, `los demás: ${each} cada uno`));
  return parts.join(" · ");
}
