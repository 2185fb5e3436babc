// A battle is all in the address: its teams, its seed and the player's answers. So a link gives the same battle.
import { field, link, listField, numberField, type Query, route } from "../../app/route";
import type { Report, Request } from "../../engine/project";
import type { Policy } from "../../ui/policies";
import { t } from "../../words";

export type Side = "first" | "second";
export type Film = NonNullable<Report<"battle_watch">["film"]>;
export type Frame = Film["frames"][number];
export type PlayAnswer = NonNullable<Request<"battle_play">["answers"]>[number];

/** The address of one of the screen's parts, with this place's fields and these changes. */
export function linkWith(part: string, changes: Query): string {
  return link(["battle", part], { ...Object.fromEntries(route.value.query), ...changes });
}

/** A side's own team if it has one, or else its trainer. */
export function teamOf(side: Side): Request<"battle_play">["player"] {
  const text = field(`${side}_team`);
  const file = side === "first" ? t("Team 1", "Equipo 1") : t("Team 2", "Equipo 2");
  return text === undefined ? field(side) : { file, text };
}

export function policyOf(side: Side): Policy {
  // The engine refuses a name that is no policy.
  return (field(`${side}_policy`) ?? "trainer") as Policy;
}

export function answers(): PlayAnswer[] {
  try {
    const parsed: unknown = JSON.parse(field("answers") ?? "[]");
    return Array.isArray(parsed) ? (parsed as PlayAnswer[]) : [];
  } catch {
    // A link that was cut short still gives the start of its battle.
    return [];
  }
}

function terms(): NonNullable<Request<"battle_play">["terms"]> {
  return { size: numberField("size"), level: numberField("level"), battle_rules: listField("rules") };
}

export function playRequest(): Request<"battle_play"> {
  const wild = listField("wild", "|");
  const isWild = wild.length > 0;
  return {
    player: teamOf("first"),
    foe: isWild ? undefined : teamOf("second"),
    wild,
    bag: listField("bag"),
    policy: policyOf("second"),
    seed: numberField("seed"),
    terms: isWild ? { ...terms(), size: undefined } : terms(),
    answers: answers(),
    screen: true,
  };
}

export function watchRequest(): Request<"battle_watch"> {
  const policy: [Policy, Policy] = [policyOf("first"), policyOf("second")];
  return {
    lineup: { first: teamOf("first"), second: teamOf("second"), terms: terms() },
    seed: numberField("seed"),
    battle: numberField("battle"),
    policy,
    why: policy.includes("trainer"),
    film: true,
  };
}

/** Short enough to read out to somebody. */
const SEEDS = 100_000;

export function newSeed(): number {
  return Math.floor(Math.random() * SEEDS);
}
