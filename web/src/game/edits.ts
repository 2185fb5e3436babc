// Applies the protocol's edits, which count lines and characters from 1, to JavaScript's strings.
import type { Report } from "../engine/project";

export type FileEdit = Report<"rename">["edits"][number];

const BOM = "\uFEFF";

function offsetOf(lines: string[], lineStarts: number[], line: number, column: number): number {
  // A character outside the basic plane is one column, and two units of a string.
  const before = Array.from(lines[line - 1] ?? "").slice(0, column - 1);
  return (lineStarts[line - 1] ?? Infinity) + before.join("").length;
}

/** The text after the edits. Each edit's place is that before any of them is made. */
export function edited(text: string, edits: Omit<FileEdit, "file">[]): string {
  // The engine does not count a byte order mark as a column.
  if (text.startsWith(BOM)) return BOM + edited(text.slice(1), edits);
  const lines = text.split("\n");
  const lineStarts = [0];
  for (const line of lines) lineStarts.push((lineStarts.at(-1) ?? 0) + line.length + 1);

  const inOrder = edits.toSorted((first, second) => first.line - second.line || first.column - second.column);
  let result = "";
  let copiedTo = 0;
  for (const edit of inOrder) {
    result += text.slice(copiedTo, offsetOf(lines, lineStarts, edit.line, edit.column));
    result += edit.replacement;
    copiedTo = offsetOf(lines, lineStarts, edit.end_line, edit.end_column);
  }
  return result + text.slice(copiedTo);
}
