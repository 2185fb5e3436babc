// The form that comes before a battle is played or watched.
import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { field, go, listField, setQuery } from "../../app/route";
import { useAnswer, useGame } from "../../game/hooks";
import { partOf, speciesOf, withPart, withSpecies } from "../../ui/creature-line";
import { Dialog } from "../../ui/dialog";
import { Icon } from "../../ui/icon";
import { notifyFailure } from "../../ui/notices";
import { type Option, Picker } from "../../ui/picker";
import { policyNames } from "../../ui/policies";
import { RecordField, RecordsField, SelectField, useRecords, WholeNumberField } from "../../ui/record-fields";
import { SpeciesSprite } from "../../ui/sprite";
import { Answered, Empty, Failure } from "../../ui/states";
import { t } from "../../words";
import { linkWith, newSeed, policyOf, type Side, teamOf } from "./address";
import { levelText } from "./names";

type Part = "play" | "replay";

/** A side has at most this many slots. */
const MOST_WILD = 3;

export function Setup({ part }: { part: Part }): VNode {
  return (
    <Answered answer={useAnswer("battle_trainers", {})}>
      {({ trainers }) => {
        const options = trainers.map(({ id, name, team }) => {
          const level = Math.max(...team.party.map((member) => member.level));
          return { id, name, detail: `${levelText(level)} · ${id}` };
        });
        if (options.length > 0) return <Form part={part} trainers={options} />;
        return (
          <Empty icon="battle" title={t("This game has no trainers", "Este juego no tiene entrenadores")}>
            {t(
              "Add one to trainers.txt to try it in battle.",
              "Añade uno a trainers.txt para probarlo en combate.",
            )}
          </Empty>
        );
      }}
    </Answered>
  );
}

function Form({ part, trainers }: { part: Part; trainers: Option[] }): VNode {
  const isPlay = part === "play";
  const isWild = isPlay && field("wild") !== undefined;
  const first = field("first") ?? trainers.at(-1)?.id;
  const second = field("second") ?? (trainers.at(-2) ?? trainers[0])?.id;
  const start = isPlay ? { answers: "[]" } : { at: 0, answers: undefined, wild: undefined, bag: undefined };
  return (
    <div class="stack battle-setup">
      <div class="columns">
        <TeamCard part={part} side="first" trainers={trainers} trainer={first} />
        <TeamCard part={part} side="second" trainers={trainers} trainer={second} />
      </div>
      <section class="card battle-terms" aria-label={t("Terms", "Condiciones")}>
        {!isWild && (
          <SelectField
            label={t("Format", "Formato")}
            value={field("size") ?? "1"}
            options={[
              ["1", t("Single", "Individual")],
              ["2", t("Double", "Doble")],
              ["3", t("Triple", "Triple")],
            ]}
            onChange={(size) => setQuery({ size })}
          />
        )}
        <WholeNumberField
          label={t("Everyone's level", "Nivel de todos")}
          min={1}
          value={field("level")}
          placeholder={t("Their own", "El suyo")}
          onChange={(level) => setQuery({ level })}
        />
        <RecordsField
          label={t("Battle rules", "Reglas")}
          kind="BattleRule"
          ids={listField("rules")}
          onChange={(ids) => setQuery({ rules: ids.join(",") })}
        />
        <WholeNumberField
          label={t("Seed", "Semilla")}
          min={0}
          value={field("seed")}
          placeholder={t("At random", "Al azar")}
          onChange={(seed) => setQuery({ seed })}
        />
        <button
          type="button"
          class="primary"
          onClick={() => go(linkWith(part, { first, second, seed: field("seed") ?? newSeed(), ...start }))}
        >
          <Icon name="play" />
          {isPlay ? t("Start the battle", "Empezar el combate") : t("Watch the battle", "Ver el combate")}
        </button>
      </section>
      <p class="soft small">
        {t(
          "The seed decides the luck. The same teams, seed and choices always give the same battle.",
          "La semilla decide la suerte. Con los mismos equipos, semilla y decisiones, el combate siempre es el mismo.",
        )}
      </p>
    </div>
  );
}

interface TeamProps {
  part: Part;
  side: Side;
  trainers: Option[];
  trainer: string | undefined;
}

function TeamCard({ part, side, trainers, trainer }: TeamProps): VNode {
  const game = useGame();
  const species = useRecords("species");
  const [draft, setDraft] = useState<string>();
  const isPlayer = part === "play" && side === "first";
  const isFoe = part === "play" && side === "second";
  const isWild = isFoe && field("wild") !== undefined;
  const ownText = field(`${side}_team`);
  const isOwn = !isWild && ownText !== undefined;
  const titles = {
    play: { first: t("You", "Tú"), second: t("Your foe", "Tu rival") },
    replay: { first: t("First side", "Primer bando"), second: t("Second side", "Segundo bando") },
  };
  const noWild = isFoe ? { wild: undefined } : {};

  async function writeTeam(): Promise<void> {
    const trainers = trainer === undefined ? [] : [trainer];
    const text = ownText ?? (await game.ask("team_export", { trainers })).text;
    // The heading names the team, which is no longer the trainer's.
    setDraft(ownText ?? text.replace(/^===.*===/, `=== ${titles[part][side]} ===`));
  }

  return (
    <section class="card stack" aria-label={titles[part][side]}>
      <div class="row">
        <h2>{titles[part][side]}</h2>
        <button
          type="button"
          class="push"
          aria-pressed={!isOwn && !isWild}
          onClick={() => setQuery({ [`${side}_team`]: undefined, ...noWild })}
        >
          {t("A trainer", "Un entrenador")}
        </button>
        <button type="button" aria-pressed={isOwn} onClick={() => void writeTeam().catch(notifyFailure)}>
          {isOwn ? t("Edit the team", "Editar el equipo") : t("Your own team", "Un equipo propio")}
        </button>
        {isFoe && (
          <button
            type="button"
            aria-pressed={isWild}
            disabled={species.all.length === 0}
            onClick={() => setQuery({ wild: field("wild") ?? `${species.all[0]?.id ?? ""}, level 5` })}
          >
            {t("Wild", "Salvaje")}
          </button>
        )}
      </div>
      {!isOwn && !isWild && (
        <Picker
          label={t("Trainer", "Entrenador")}
          options={trainers}
          value={trainer}
          onChange={(id) => setQuery({ [side]: id })}
        />
      )}
      {isWild ? <WildCreatures /> : <Team team={teamOf(side) ?? trainer} />}
      {isPlayer ? (
        <RecordsField
          label={t("More items for your bag", "Más objetos para tu bolsa")}
          kind="items"
          counts
          ids={listField("bag")}
          onChange={(ids) => setQuery({ bag: ids.join(",") })}
        />
      ) : (
        <SelectField
          label={t("How it chooses", "Cómo elige")}
          value={policyOf(side)}
          options={Object.entries(policyNames())}
          onChange={(policy) => setQuery({ [`${side}_policy`]: policy })}
        />
      )}
      {draft !== undefined && (
        <TeamDialog
          text={draft}
          onClose={() => setDraft(undefined)}
          onDone={(text) => setQuery({ [`${side}_team`]: text, ...noWild })}
        />
      )}
    </section>
  );
}

function Team({ team }: { team: ReturnType<typeof teamOf> }): VNode {
  const species = useRecords("species");
  return (
    <Answered answer={useAnswer("members", { team })}>
      {({ members }) => (
        <ul class="battle-team">
          {members.map(({ species: id, creature }, index) => (
            <li key={index}>
              <SpeciesSprite species={id} size={80} />
              <span class="clipped">{creature.name ?? species.nameOf(creature.species)}</span>
              <small>{levelText(creature.level)}</small>
            </li>
          ))}
        </ul>
      )}
    </Answered>
  );
}

function TeamDialog(props: { text: string; onDone: (text: string) => void; onClose: () => void }): VNode {
  const [text, setText] = useState(props.text);
  const { error } = useAnswer("members", { team: { file: t("team", "equipo"), text } });

  function finish(): void {
    props.onDone(text);
    props.onClose();
  }

  return (
    <Dialog
      title={t("Your own team", "Un equipo propio")}
      onClose={props.onClose}
      actions={
        <button type="button" class="primary" disabled={error !== undefined} onClick={finish}>
          {t("Use this team", "Usar este equipo")}
        </button>
      }
    >
      <label class="field">
        <span>
          {t("Change this team, or paste one from Showdown", "Cambia este equipo o pega uno de Showdown")}
        </span>
        <textarea
          class="battle-team-text"
          rows={16}
          spellcheck={false}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      {error !== undefined && <Failure message={error} />}
    </Dialog>
  );
}

function WildCreatures(): VNode {
  const lines = listField("wild", "|");
  const setLines = (changed: string[]): void => setQuery({ wild: changed.join("|") });
  return (
    <>
      {lines.map((line, index) => (
        <div key={index} class="battle-wild">
          <SpeciesSprite species={speciesOf(line)} size={64} />
          <RecordField
            label={t("Species", "Especie")}
            kind="species"
            value={speciesOf(line)}
            onChange={(id) => setLines(lines.with(index, withSpecies(line, id, ["level"])))}
          />
          <WholeNumberField
            label={t("Level", "Nivel")}
            min={1}
            value={partOf(line, "level")}
            onChange={(level) => setLines(lines.with(index, withPart(line, "level", level)))}
          />
          {index > 0 ? (
            <button
              type="button"
              aria-label={t("Remove it", "Quitarlo")}
              onClick={() => setLines(lines.toSpliced(index, 1))}
            >
              <Icon name="close" />
            </button>
          ) : (
            <button
              type="button"
              aria-label={t("Add another", "Añadir otro")}
              disabled={lines.length >= MOST_WILD}
              onClick={() => setLines([...lines, line])}
            >
              <Icon name="plus" />
            </button>
          )}
        </div>
      ))}
    </>
  );
}
