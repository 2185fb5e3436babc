// What the screen keeps in the address.
import { link, listField, type Query } from "../../app/route";
import { withPart } from "../../ui/creature-line";

/** The items that the player carries. */
export function bag(): string[] {
  return listField("bag");
}

export function parentLine(parent: { species: string; gender: string; item?: string | null }): string {
  return withPart(withPart(parent.species, "gender", parent.gender), "item", parent.item ?? undefined);
}

export function oddsLink(first: string, second: string, more?: Query): string {
  return link(["breeding", "odds"], { first, second, ...more });
}
