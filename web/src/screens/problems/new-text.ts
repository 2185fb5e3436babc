// Takes the maker to the place where something is to be written, in a file that may not exist yet.
import { go, link } from "../../app/route";
import type { Game } from "../../game/game";
import { t } from "../../words";

export const SETTINGS_FILE = "rulepack.txt";
const NEW_RULES_FILE = "rules/effects.txt";

function fileOf(game: Game, path: string): { file: string; exists: boolean } {
  const { folder, files } = game.outline.peek();
  const listed = files.find(({ file }) => game.shortName(file).toLowerCase() === path);
  const file = listed?.file ?? `${folder}/${path}`;
  // A new file is listed only after a check has passed, and what has been typed in it must not be written over.
  return { file, exists: listed !== undefined || game.unsaved.peek().has(file) };
}

/** A new file stays unsaved, like any other edit. */
async function openAtEnd(game: Game, file: string, text: string): Promise<void> {
  game.setTexts({ [file]: text });
  // The editor lists a new file only once the engine has loaded it.
  await game.ask("file_text", { file });
  go(link(["editor"], { file, line: text.split("\n").length, column: 1 }));
}

export async function openSettings(game: Game): Promise<void> {
  const { file, exists } = fileOf(game, SETTINGS_FILE);
  await openAtEnd(game, file, exists ? await game.textOf(file) : "Format = 1\n\n");
}

/** Adds these headers to a rule file of the game, for the maker to write their effects. */
export async function startRules(game: Game, headers: string[]): Promise<void> {
  const { file, exists } = fileOf(game, NEW_RULES_FILE);
  const text = exists ? await game.textOf(file) : "";
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  // A header with nothing under it would count as an effect that does nothing, so it starts as a comment.
  const advice = t(
    "# Remove the # before the header, and write the effect under it.",
    "# Quita el # de delante de la cabecera y escribe el efecto debajo.",
  );
  const sections = headers
    .filter((header) => !text.includes(header))
    .map((header) => `${advice}${lineEnd}# ${header}${lineEnd}`);
  await openAtEnd(game, file, [text, ...sections].filter(Boolean).join(lineEnd));
}
