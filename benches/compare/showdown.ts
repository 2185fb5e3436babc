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
const singles = formatNamed("gen8customgame");
// It is loaded only when needed, so that it adds nothing to the start-up of singles.
let doublesFormat: typeof singles | undefined;
const doubles = () => (doublesFormat ??= formatNamed("gen8doublescustomgame"));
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

function formatNamed(name: string): { formatid: string; format: unknown } {
  const formatid = `${name}@@@!Team Preview,Dynamax Clause`;
  return { formatid, format: Dex.formats.get(formatid, true) };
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

interface Pair {
  size: number;
  teams: PokemonSet[][];
}

function read(path: string): Pair[] {
  const lines = readFileSync(path, "utf8").split("\n").filter(Boolean);
  return lines.map((line) => {
    const { size, sides } = JSON.parse(line) as { size: number; sides: { party: Member[] }[] };
    return { size, teams: sides.map((side) => side.party.map(convert)) };
  });
}

function start({ size, teams }: Pair, number: number): Quiet {
  const rules = size === 1 ? singles : doubles();
  const battle = new Quiet({ ...rules, seed: `1,2,3,${String(number % 65536)}` as "1,2" });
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

/** The same for each slot of a double battle, with a target at random where a move needs one. */
function chooseInDoubles(side: Side, dice: Dice): void {
  const request = side.activeRequest;
  if (!request || request.wait || request.teamPreview) return;
  side.clearChoice();
  while (!side.isChoiceDone()) {
    const slot = side.getChoiceIndex();
    const options: (() => unknown)[] = [];
    if (!request.forceSwitch) {
      request.active[slot].moves.forEach((move, at) => {
        if (!move.disabled) options.push(() => side.chooseMove(at + 1, aim(side, slot, move.target, dice)));
      });
    }
    if (request.forceSwitch || !request.active[slot].trapped) {
      side.pokemon.forEach((member, at) => {
        const isFree = at >= side.active.length && !member.fainted && !side.choice.switchIns.has(at);
        if (isFree) options.push(() => side.chooseSwitch(String(at + 1)));
      });
    }
    let isChosen = false;
    while (!isChosen && options.length > 0) {
      isChosen = Boolean(options.splice(dice.random(options.length), 1)[0]());
    }
    // With nobody left to come in, a slot stays empty.
    if (!isChosen && !side.choosePass()) throw new Error(`no legal choice: ${side.choice.error}`);
  }
}

/** What a battle knows of targets. The package does not publish the type of a side's battle. */
interface Aiming {
  actions: { targetTypeChoices(range: string): boolean };
  validTargetLoc(place: number, user: unknown, range: string): boolean;
}

/** A foe's place counts from 1, and an ally's from -1. A move that takes no target has 0. */
function aim(side: Side, slot: number, range: string | undefined, dice: Dice): number {
  const battle = side.battle as Aiming;
  if (range === undefined || !battle.actions.targetTypeChoices(range)) return 0;
  const places = [1, 2, -1, -2].filter((place) => battle.validTargetLoc(place, side.active[slot], range));
  return places[dice.random(places.length)];
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function play(pairs: Pair[], seconds: number): object {
  const [dice, began] = [new PRNG("4,3,2,1"), cpuSeconds()];
  let [battles, rounds] = [0, 0];
  while (cpuSeconds() - began < seconds) {
    const pair = pairs[battles % pairs.length];
    const battle = start(pair, battles);
    const chooseFor = pair.size === 1 ? choose : chooseInDoubles;
    while (!battle.ended && battle.turn < MAX_ROUNDS) {
      chooseFor(battle.p1, dice);
      chooseFor(battle.p2, dice);
      battle.commitChoices();
    }
    battles += 1;
    rounds += battle.turn;
  }
  return { battles, rounds, seconds: cpuSeconds() - began, unknown: [...unknown] };
}

function resolve({ teams }: Pair): object {
  const battle = new Quiet(singles);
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
  console.log(JSON.stringify(start({ size: 1, teams: [team, team] }, 0).turn));
}
