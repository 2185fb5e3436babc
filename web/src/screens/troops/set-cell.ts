// Changes one cell of the attack table, as an unsaved edit of its line.
import type { Game } from "../../game/game";
import { setValue } from "../../game/set-value";
import { t } from "../../words";

const TABLE_FILE = "PBS/attack_types.txt";

/** An empty `percent` removes the game's own line, so that the cell has the rule set's value again. */
export function setCell(game: Game, attack: string, armor: string, percent: string): Promise<boolean> {
  return game.formChanges.add(() => editLine(game, attack, armor, percent));
}

/** Tells whether anything changed. */
async function editLine(game: Game, attack: string, armor: string, percent: string): Promise<boolean> {
  const { folder, files } = game.outline.peek();
  const file = `${folder}/${TABLE_FILE}`;
  const isListed = files.some((listed) => /^pbs\/attack_types[^/]*$/i.test(game.shortName(listed.file)));
  // A game that only uses a rule set's table has no file yet for the line to go in.
  const needsFile = !isListed && !game.unsaved.peek().has(file);
  const heading = t("# The cells that this game changes.", "# Las casillas que cambia este juego.");
  if (needsFile) game.setTexts({ [file]: `${heading}\n` });

  let hasChanged = false;
  try {
    hasChanged = await setValue(game, { kind: "attack_types", record: attack, key: armor, value: percent });
  } finally {
    if (needsFile && !hasChanged) game.discard([file]);
  }
  return hasChanged;
}
