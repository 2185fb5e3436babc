// A pair, and the exact odds of its eggs.
import type { VNode } from "preact";

import { field, link, setQuery } from "../../app/route";
import type { Report } from "../../engine/project";
import type { Game } from "../../game/game";
import { useGame, useWork } from "../../game/hooks";
import { partOf, speciesOf, withPart } from "../../ui/creature-line";
import { CheckField, RecordField, RecordsField, SelectField, WholeNumberField } from "../../ui/record-fields";
import { Answered, Empty } from "../../ui/states";
import { number, t } from "../../words";
import { bag } from "./address";
import { chanceText, genderName } from "./names";
import { Parent } from "./parent";
import { Traits } from "./traits";

type PairOdds = Report<"breed_odds">;

/** The engine wants a gender where the species has two, and no other than its own where it has one. */
async function withFittingGender(game: Game, line: string, usual: string): Promise<string> {
  const species = speciesOf(line);
  // The line was typed with its gender beside the species, as in `SPECIES:f`.
  if (/[:(]/.test(species)) return line;
  const { members } = await game.ask("members", { creature: species });
  const hasChoice = members[0]?.genders.length !== 1;
  return withPart(line, "gender", hasChoice ? (partOf(line, "gender") ?? usual) : undefined);
}

/** The egg that the user wants, in the engine's terms. */
function wanted(): string | undefined {
  const terms = ["gender", "nature", "ability", "move", "perfect"].flatMap((key) => {
    const value = field(`want_${key}`);
    return value === undefined ? [] : [`${key}=${value}${key === "perfect" ? "+" : ""}`];
  });
  if (field("want_shiny") !== undefined) terms.push("shiny");
  return terms.length > 0 ? terms.join(",") : undefined;
}

export function Odds({ species }: { species: string }): VNode {
  const game = useGame();
  const first = field("first") ?? species;
  const second = field("second") ?? species;
  const rest = { want: wanted(), player: { items: bag() }, words: true };
  const answer = useWork(JSON.stringify([first, second, rest]), async () => {
    const parents = await Promise.all([
      withFittingGender(game, first, "female"),
      withFittingGender(game, second, "male"),
    ]);
    return game.ask("breed_odds", { parents, ...rest });
  });
  return (
    <div class="breeding-odds">
      <div class="stack">
        <Parent
          title={t("First parent", "Primer progenitor")}
          line={first}
          usualGender="female"
          onChange={(line) => setQuery({ first: line })}
        />
        <Parent
          title={t("Second parent", "Segundo progenitor")}
          line={second}
          usualGender="male"
          onChange={(line) => setQuery({ second: line })}
        />
        <div class="card">
          <RecordsField
            label={t("Items that the player carries", "Objetos que lleva el jugador")}
            kind="items"
            ids={bag()}
            onChange={(ids) => setQuery({ bag: ids.join(",") })}
          />
        </div>
      </div>
      <div class="stack awaits" aria-busy={answer.isLoading}>
        <Answered answer={answer}>
          {(report) =>
            report.reason ? (
              <Empty icon="breeding" title={t("They cannot breed", "No pueden criar")}>
                <p>{report.reason}</p>
                <a class="button" href={link(["breeding", "partners"], { species: speciesOf(first) })}>
                  {t("Find a partner for the first", "Buscar pareja para el primero")}
                </a>
              </Empty>
            ) : (
              <p class="callout good">{report.words?.courtship}</p>
            )
          }
        </Answered>
        {!answer.report?.reason && <Wanted want={answer.report?.want} />}
        {answer.report && !answer.report.reason && <Traits odds={answer.report} />}
      </div>
    </div>
  );
}

function Wanted({ want }: { want: PairOdds["want"] }): VNode {
  const title = t("The egg you want", "El huevo que buscas");
  const any = t("Any", "Cualquiera");
  const record = (key: string, kind: string, label: string): VNode => (
    <RecordField
      label={label}
      kind={kind}
      value={field(`want_${key}`)}
      none={any}
      onChange={(id) => setQuery({ [`want_${key}`]: id })}
    />
  );
  return (
    <section class="card stack" aria-label={title}>
      <div class="row">
        <h2>{title}</h2>
        <p class="push" role="status">
          <WantedChance want={want} />
        </p>
      </div>
      <div class="breeding-wanted">
        <SelectField
          label={t("Gender", "Sexo")}
          value={field("want_gender") ?? ""}
          options={[
            ["", any],
            ["female", genderName("female")],
            ["male", genderName("male")],
          ]}
          onChange={(gender) => setQuery({ want_gender: gender })}
        />
        {record("nature", "natures", t("Nature", "Naturaleza"))}
        {record("ability", "abilities", t("Ability", "Habilidad"))}
        {record("move", "moves", t("Move", "Movimiento"))}
        <WholeNumberField
          label={t("Perfect IVs", "IV perfectos")}
          min={0}
          value={field("want_perfect")}
          placeholder={t("At least…", "Al menos…")}
          onChange={(count) => setQuery({ want_perfect: count })}
        />
        <CheckField
          label={t("Shiny", "Variocolor")}
          isOn={field("want_shiny") !== undefined}
          onChange={(isOn) => setQuery({ want_shiny: isOn ? 1 : undefined })}
        />
      </div>
    </section>
  );
}

function WantedChance({ want }: { want: PairOdds["want"] }): VNode {
  if (!want) {
    return (
      <span class="soft">{t("Describe it to get its chance.", "Descríbelo para ver su probabilidad.")}</span>
    );
  }
  if (want.expected_eggs === null) {
    return <strong>{t("These parents never lay it.", "Esta pareja nunca lo pone.")}</strong>;
  }
  const eggs = number(want.expected_eggs, 1);
  const steps = want.expected_steps === null ? "∞" : number(want.expected_steps);
  return (
    <>
      <strong>{chanceText(want.chance)}</strong>
      {t(
        ` · 1 egg in ${eggs}, or about ${steps} steps without hatching`,
        ` · 1 huevo de cada ${eggs}, o unos ${steps} pasos sin la eclosión`,
      )}
    </>
  );
}
