// The pictures of species, and the names and colours of types, for every component that shows one.
//
// - All that is wanted at one moment goes into one request, and is asked for again only after the game has changed.
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";

import type { Report } from "../engine/project";
import type { Game } from "../game/game";
import { useGame } from "../game/hooks";

type SpeciesPictures = Report<"pictures">["species"][string];

interface TypeLook {
  name: string;
  colour: string | undefined;
}

class Looks {
  /** A species that the game lacks has `undefined`. One that is not known yet has no entry. */
  readonly species = signal(new Map<string, SpeciesPictures | undefined>());
  readonly types = signal(new Map<string, TypeLook>());
  private revision = -1;
  private readonly asked = new Set<string>();
  /** The species of the request that is about to be sent, if one is. */
  private waiting: string[] | undefined;

  constructor(private readonly game: Game) {}

  want(revision: number, species?: string): void {
    if (revision !== this.revision) {
      this.revision = revision;
      this.asked.clear();
      this.nextRequest();
    }
    if (species === undefined || this.asked.has(species)) return;
    this.asked.add(species);
    this.nextRequest().push(species);
  }

  private nextRequest(): string[] {
    if (this.waiting) return this.waiting;
    const species: string[] = [];
    this.waiting = species;
    setTimeout(() => {
      this.waiting = undefined;
      // Names and stand-ins are still shown, and the screen's own request reports what has failed.
      this.ask(species).catch(() => (this.revision = -1));
    });
    return species;
  }

  private async ask(species: string[]): Promise<void> {
    const [pictures, types] = await Promise.all([
      this.game.ask("pictures", { species }),
      this.game.ask("records", { kind: "types" }),
    ]);
    this.types.value = new Map(
      types.records.map(({ id, name }) => [id, { name, colour: pictures.type_colours[id] }]),
    );
    const known = new Map(this.species.peek());
    for (const id of species) known.set(id, pictures.species[id]);
    this.species.value = known;
  }
}

const looksOfGames = new WeakMap<Game, Looks>();

/** The open game's looks. They come to hold every type, and `species` if it is given. */
export function useLooks(species?: string): Looks {
  const game = useGame();
  const looks = looksOfGames.get(game) ?? new Looks(game);
  looksOfGames.set(game, looks);
  const revision = game.revision.value;
  useEffect(() => looks.want(revision, species), [looks, revision, species]);
  return looks;
}
