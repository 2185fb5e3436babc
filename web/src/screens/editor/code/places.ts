// Converts between CodeMirror's positions and the protocol's lines and columns, which count characters from 1.
import type { Text } from "@codemirror/state";

export interface Place {
  line: number;
  column: number;
}

export function placeAt(doc: Text, position: number): Place {
  const line = doc.lineAt(position);
  return { line: line.number, column: Array.from(line.text.slice(0, position - line.from)).length + 1 };
}

/** A place past the end of its line, or of the document, stands for that end. */
export function positionOf(doc: Text, place: Place): number {
  const line = doc.line(Math.min(Math.max(place.line, 1), doc.lines));
  const before = Array.from(line.text).slice(0, Math.max(place.column - 1, 0));
  return line.from + before.join("").length;
}
