// How a form changes one value of a record.
import type { Request } from "../engine/project";
import type { Game } from "./game";

/** Edits the value's line, and tells whether that changed anything. It fails if the engine refuses the value. */
export async function setValue(game: Game, request: Request<"set_value">): Promise<boolean> {
  for (;;) {
    const askedAbout = game.unsaved.peek();
    const { edits } = await game.ask("set_value", request);
    const texts = await game.textsAfter(edits);
    // A large game takes seconds to answer. If the user has typed meanwhile, the edits could land on other lines.
    if (game.unsaved.peek() !== askedAbout) continue;
    if (edits.length === 0) return false;
    game.setTexts(texts);
    return true;
  }
}
