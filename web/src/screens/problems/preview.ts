// The lines that some edits touch, before and after.
import { edited, type FileEdit } from "../../game/edits";
import type { ShownLine } from "../../ui/line-changes";

export type Edit = Omit<FileEdit, "file">;

/** Edits that share a line are shown together. */
function byLines(edits: Edit[]): Edit[][] {
  const groups: Edit[][] = [];
  for (const edit of edits.toSorted(
    (first, second) => first.line - second.line || first.column - second.column,
  )) {
    const group = groups.at(-1);
    if (group && edit.line <= (group.at(-1)?.end_line ?? 0)) group.push(edit);
    else groups.push([edit]);
  }
  return groups;
}

export function previewOf(text: string, edits: Edit[]): ShownLine[][] {
  const lines = text.split("\n");
  let linesGained = 0;
  return byLines(edits).map((group) => {
    const linesAbove = (group[0]?.line ?? 1) - 1;
    const oldText = lines.slice(linesAbove, group.at(-1)?.end_line).join("\n");
    const moved = group.map((edit) => ({
      ...edit,
      line: edit.line - linesAbove,
      end_line: edit.end_line - linesAbove,
    }));
    const before = oldText.split("\n");
    const after = edited(oldText, moved).split("\n");
    // An edit of whole lines ends at the start of the next one, which does not change.
    while (before.length > 0 && before.at(-1) === after.at(-1)) {
      before.pop();
      after.pop();
    }
    const shown = (status: ShownLine["status"], texts: string[], above: number): ShownLine[] =>
      texts.map((text, index) => ({ status, line: above + index + 1, text: text.replace(/\r$/, "") }));
    const stretch = [
      ...shown("removed", before, linesAbove),
      ...shown("added", after, linesAbove + linesGained),
    ];
    linesGained += after.length - before.length;
    return stretch;
  });
}
