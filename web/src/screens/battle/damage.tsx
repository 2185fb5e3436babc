// The damage calculator: two creatures, a move, and what is around them.
import type { VNode } from "preact";

import { field, listField, route, setQuery } from "../../app/route";
import type { Report, Request } from "../../engine/project";
import type { Game } from "../../game/game";
import { useAnswer, useGame, useWork } from "../../game/hooks";
import { Icon } from "../../ui/icon";
import { RecordField, RecordsField, useRecords } from "../../ui/record-fields";
import { Answered, Empty, Failure, Loading } from "../../ui/states";
import { Switch } from "../../ui/switch";
import { t } from "../../words";
import { Combatant, type Role } from "./combatant";
import { DamageResult, shareOfHp } from "./damage-result";

type Meeting = Omit<Request<"damage">, "move">;

interface KnownMove {
  id: string;
  report: Report<"damage"> | undefined;
}

/** A move with more outcomes than this is worked out only once it is chosen. */
const MOST_PATHS_AT_A_GLANCE = 5000;

function stagesOf(role: Role): Record<string, number> {
  const stages = [...route.value.query].filter(([name]) => name.startsWith(`${role}.`));
  return Object.fromEntries(stages.map(([name, stage]) => [name.slice(role.length + 1), Number(stage)]));
}

function meetingOf(attacker: string, defender: string): Meeting {
  return {
    attacker,
    defender,
    attacker_stages: stagesOf("attacker"),
    defender_stages: stagesOf("defender"),
    attacker_used: listField("attacker_used"),
    defender_used: listField("defender_used"),
    attacker_option: field("attacker_option"),
    defender_option: field("defender_option"),
    weather: field("weather"),
    terrain: field("terrain"),
    battle_rules: listField("rules"),
    double: field("double") !== undefined,
    second: field("second") !== undefined,
  };
}

async function knownMoves(game: Game, meeting: Meeting): Promise<KnownMove[]> {
  const { members } = await game.ask("members", { creature: meeting.attacker });
  const glance = async (id: string): Promise<KnownMove> => {
    const request = { ...meeting, move: id, max_paths: MOST_PATHS_AT_A_GLANCE };
    // The reason is shown if the move is chosen.
    return { id, report: await game.ask("damage", request).catch(() => undefined) };
  };
  return Promise.all((members[0]?.creature.moves ?? []).map(glance));
}

function glanceAt(report: KnownMove["report"]): string {
  if (!report) return t("Choose it to see", "Elígelo para verlo");
  const range = report.normal ?? report.critical;
  return range ? shareOfHp(range, report.max_hp, 0) : t("No damage", "Sin daño");
}

function swapRoles(attacker: string, defender: string): void {
  const fields = [...route.value.query].filter(([name]) => /^(attacker|defender)/.test(name));
  const other = (role: string): Role => (role === "attacker" ? "defender" : "attacker");
  setQuery({
    ...Object.fromEntries(fields.map(([name]) => [name, undefined])),
    ...Object.fromEntries(fields.map(([name, value]) => [name.replace(/^[a-z]+/, other), value])),
    attacker: defender,
    defender: attacker,
    move: undefined,
  });
}

export function Damage(): VNode {
  const species = useRecords("species");
  const first = species.all[0]?.id;
  if (first === undefined && species.isLoading) return <Loading />;
  if (first === undefined) {
    return (
      <Empty icon="battle" title={t("This game has no species", "Este juego no tiene especies")}>
        {t(
          "Add one to pokemon.txt to try its moves.",
          "Añade una a pokemon.txt para probar sus movimientos.",
        )}
      </Empty>
    );
  }
  return <Calculator attacker={field("attacker") ?? first} defender={field("defender") ?? first} />;
}

function Calculator({ attacker, defender }: { attacker: string; defender: string }): VNode {
  const game = useGame();
  const moves = useRecords("moves");
  const meeting = meetingOf(attacker, defender);
  const known = useWork(JSON.stringify(meeting), () => knownMoves(game, meeting));
  const most = (one: KnownMove): number => one.report?.normal?.max ?? 0;
  const move = field("move") ?? known.report?.toSorted((one, other) => most(other) - most(one))[0]?.id;
  const critical = field("critical") !== undefined;
  const damage = useAnswer(
    "damage",
    move === undefined ? undefined : { ...meeting, move, explain: true, critical },
  );
  return (
    <div class="battle-calculator">
      <Combatant role="attacker" line={attacker} />
      <div class="stack awaits" aria-busy={damage.isLoading}>
        <section class="card stack" aria-label={t("The move and the field", "El movimiento y el campo")}>
          <div class="battle-known">
            {known.report?.map(({ id, report }) => (
              <button
                key={id}
                type="button"
                aria-pressed={id === move}
                onClick={() => setQuery({ move: id })}
              >
                <span class="clipped">{moves.nameOf(id)}</span>
                <small>{glanceAt(report)}</small>
              </button>
            ))}
          </div>
          <Surroundings move={move} />
          <div class="row">
            <Switch name="double" label={t("Double battle", "Combate doble")} />
            <Switch name="second" label={t("The defender has moved", "El defensor ya ha actuado")} />
            <button type="button" class="quiet push" onClick={() => swapRoles(attacker, defender)}>
              <Icon name="swap" /> {t("Swap the two", "Intercambiarlos")}
            </button>
          </div>
        </section>
        {move === undefined && known.error !== undefined && <Failure message={known.error} />}
        <Answered answer={damage}>{(report) => <DamageResult report={report} />}</Answered>
      </div>
      <Combatant role="defender" line={defender} />
    </div>
  );
}

function Surroundings({ move }: { move: string | undefined }): VNode {
  return (
    <div class="battle-around">
      <RecordField
        label={t("Move", "Movimiento")}
        kind="moves"
        value={move}
        onChange={(id) => setQuery({ move: id })}
      />
      <RecordField
        label={t("Weather", "Clima")}
        kind="weathers"
        value={field("weather")}
        none={t("None", "Ninguno")}
        onChange={(weather) => setQuery({ weather })}
      />
      <RecordField
        label={t("Terrain", "Campo")}
        kind="terrains"
        value={field("terrain")}
        none={t("None", "Ninguno")}
        onChange={(terrain) => setQuery({ terrain })}
      />
      <RecordsField
        label={t("Battle rules", "Reglas")}
        kind="BattleRule"
        ids={listField("rules")}
        onChange={(ids) => setQuery({ rules: ids.join(",") })}
      />
    </div>
  );
}
