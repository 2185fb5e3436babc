// Drives Pokémon Showdown for compare.py, and prints one JSON value.
//
//   start                 loads all that a battle needs, and ends
//   play TEAMS SECONDS    warms up for SECONDS of CPU time, then measures as long again
//   teams TEAMS           the same teams with their stats worked out, for poke-engine

import { readFileSync } from "node:fs";
import showdown from "pokemon-showdown";

const { Battle, Dex, PRNG } = showdown;
type Side = InstanceType<typeof Battle>["p1"];
type Dice = InstanceType<typeof PRNG>;
type Stats = Record<string, number | undefined>;

interface Member {
  species: string;
  form?: number;
  level: number;
  gender?: string;
  nature?: string;
  ability?: string | null;
  item?: string | null;
  moves: string[];
  happiness?: number;
  ivs?: Stats;
  evs?: Stats;
}

interface PokemonSet {
  name: string;
  species: string;
  level: number;
  gender: string;
  nature: string;
  ability: string;
  item: string;
  moves: string[];
  happiness?: number;
  ivs: Stats;
  evs: Stats;
}

/** The IDs that Showdown spells another way. */
const SPELLINGS: Record<string, string | undefined> = {
  NIDORANfE: "nidoranf",
  NIDORANmA: "nidoranm",
  ASONECHILLINGNEIGH: "asoneglastrier",
  ASONEGRIMNEIGH: "asonespectrier",
};
const MAX_ROUNDS = 1000;
const dex = Dex.forGen(8);
const formatid = "gen8customgame@@@!Team Preview,Dynamax Clause";
const format = Dex.formats.get(formatid, true);
// The package publishes no types for formats, IDs and stat tables.
const toID = Dex.toID as (name: string) => string;
const unknown = new Set<string>();

/** A battle that writes no log. */
class Quiet extends Battle {
  override add = (): void => undefined;
  override addMove = (): void => undefined;
  override addSplit = (): void => undefined;
  override attrLastMove = (): void => undefined;
  override retargetLastMove = (): void => undefined;
  override debug = (): void => undefined;
}

function known(entry: { exists: boolean; name: string }): string {
  if (!entry.exists && entry.name) unknown.add(entry.name);
  return entry.exists ? entry.name : "";
}

function stats(of: Stats = {}): Stats {
  const [hp, atk, def] = [of.HP ?? 0, of.ATTACK ?? 0, of.DEFENSE ?? 0];
  return { hp, atk, def, spa: of.SPECIAL_ATTACK ?? 0, spd: of.SPECIAL_DEFENSE ?? 0, spe: of.SPEED ?? 0 };
}

function convert(member: Member): PokemonSet {
  const base = dex.species.get(SPELLINGS[member.species] ?? member.species);
  if (!base.exists) throw new Error(`Showdown has no species ${member.species}; use teams of the stock game`);
  const form = dex.species.get(base.formeOrder?.[member.form ?? 0]);
  return {
    name: "",
    species: (form.exists && !form.battleOnly ? form : base).name,
    level: member.level,
    gender: { male: "M", female: "F" }[member.gender ?? ""] ?? "N",
    nature: member.nature ?? "",
    ability: known(dex.abilities.get(SPELLINGS[member.ability ?? ""] ?? member.ability ?? "")) || "No Ability",
    item: known(dex.items.get(member.item ?? "")),
    moves: member.moves.map((move) => known(dex.moves.get(move))).filter(Boolean),
    happiness: member.happiness,
    ivs: stats(member.ivs),
    evs: stats(member.evs),
  };
}

function read(path: string): PokemonSet[][][] {
  const lines = readFileSync(path, "utf8").split("\n").filter(Boolean);
  const sides = (line: string) => (JSON.parse(line) as { sides: { party: Member[] }[] }).sides;
  return lines.map((line) => sides(line).map((side) => side.party.map(convert)));
}

function start(teams: PokemonSet[][], number: number): Quiet {
  const battle = new Quiet({ formatid, format, seed: `1,2,3,${String(number % 65536)}` as "1,2" });
  // A battle edits the sets that it is given.
  const copy = (side: number) => ({ team: teams[side].map((set) => ({ ...set })) });
  battle.setPlayer("p1", copy(0));
  battle.setPlayer("p2", copy(1));
  return battle;
}

/** Chooses evenly among the legal moves and switches. */
function choose(side: Side, dice: Dice): void {
  const request = side.activeRequest;
  if (!request || request.wait || request.teamPreview) return;
  const options: string[] = [];
  if (!request.forceSwitch) {
    request.active[0].moves.forEach((move, at) => {
      if (!move.disabled) options.push(`move ${String(at + 1)}`);
    });
  }
  if (request.forceSwitch || !request.active[0].trapped) {
    side.pokemon.forEach((member, at) => {
      if (at > 0 && !member.fainted) options.push(`switch ${String(at + 1)}`);
    });
  }
  // A request hides some traps and disabled moves until they are tried.
  while (options.length > 0) {
    if (side.choose(options.splice(dice.random(options.length), 1)[0])) return;
  }
  throw new Error(`no legal choice: ${side.choice.error}`);
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function play(pairs: PokemonSet[][][], seconds: number): object {
  const [dice, began] = [new PRNG("4,3,2,1"), cpuSeconds()];
  let [battles, rounds] = [0, 0];
  while (cpuSeconds() - began < seconds) {
    const battle = start(pairs[battles % pairs.length], battles);
    while (!battle.ended && battle.turn < MAX_ROUNDS) {
      choose(battle.p1, dice);
      choose(battle.p2, dice);
      battle.commitChoices();
    }
    battles += 1;
    rounds += battle.turn;
  }
  return { battles, rounds, seconds: cpuSeconds() - began, unknown: [...unknown] };
}

function resolve(teams: PokemonSet[][]): object {
  const battle = new Quiet({ formatid, format });
  const member = (set: PokemonSet) => {
    const species = dex.species.get(set.species);
    return {
      species: toID(species.name),
      level: set.level,
      types: species.types,
      weight: species.weightkg,
      ability: toID(set.ability),
      item: toID(set.item),
      stats: battle.spreadModify(species.baseStats, set) as Stats,
      moves: set.moves.map((name) => [toID(name), dex.moves.get(name).pp]),
    };
  };
  return teams.map((team) => team.map(member));
}

const [command, path, seconds] = process.argv.slice(2);
if (command === "play") {
  const pairs = read(path);
  play(pairs, Number(seconds));
  console.log(JSON.stringify(play(pairs, Number(seconds))));
} else if (command === "teams") {
  console.log(JSON.stringify(read(path).map(resolve)));
} else {
  const team = [convert({ species: "PIKACHU", level: 5, moves: ["TACKLE"] })];
  console.log(JSON.stringify(start([team, team], 0).turn));
}
