// The game's text files, and their addresses.
import { link } from "../../app/route";
import type { Outline } from "../../engine/project";
import type { Game } from "../../game/game";

export type ListedFile = Outline["files"][number];

/** The folder that each kind of new file goes in. */
export const FOLDERS = { rules: "rules", scenarios: "tests" } as const;
export type NewKind = keyof typeof FOLDERS;

export function linkTo({ file, line, column }: { file: string; line?: number; column?: number }): string {
  return link(["editor"], { file, line, column });
}

/** What is known of a file. One that was made a moment ago is not listed yet, so its folder tells its kind. */
export function describe(game: Game, file: string): ListedFile {
  const listed = game.outline.peek().files.find((listed) => listed.file === file);
  const [folder] = game.shortName(file).split("/");
  const kind = (["rules", "scenarios"] as const).find((kind) => FOLDERS[kind] === folder);
  return listed ?? { file, kind: kind ?? "other", built_in: false };
}

export function ownFiles(game: Game): ListedFile[] {
  return game.outline.value.files.filter((listed) => !listed.built_in);
}
