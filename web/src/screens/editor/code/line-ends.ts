// Keeps each line's own line end, which CodeMirror does not store.
//
// - A text that is put in and taken out again is the same, whatever its line ends are.
// - A new line gets the end of the line that it was typed in. Undoing gives a deleted line its own end back.
import { invertedEffects } from "@codemirror/commands";
import {
  type ChangeDesc,
  type ChangeSpec,
  type EditorState,
  type Extension,
  MapMode,
  StateEffect,
  StateField,
  Text,
  type TransactionSpec,
} from "@codemirror/state";

/** Line ends, by the position of their line break in the document. */
type Ends = ReadonlyMap<number, string>;

interface LineEnds {
  usual: string;
  /** Only those that are not the usual one. */
  unusual: Ends;
}

/** As in the engine, a bare carriage return ends a line only in a file where most lines end so. */
function lineBreakOf(text: string): RegExp {
  const bareReturns = text.trimEnd().match(/\r(?![\r\n])/g)?.length ?? 0;
  const endsLinesWithReturns = bareReturns > 0 && bareReturns >= text.trimEnd().split("\n").length;
  return endsLinesWithReturns ? /(\r\n|\r|\n)/ : /(\r*\n)/;
}

function split(text: string): { lines: string[]; ends: LineEnds } {
  // Lines and their ends take turns.
  const parts = text.split(lineBreakOf(text));
  const usual = parts[1] ?? "\n";
  const lines: string[] = [];
  const unusual = new Map<number, string>();
  let position = 0;
  for (let index = 0; index < parts.length; index += 2) {
    const line = parts[index] ?? "";
    const end = parts[index + 1] ?? usual;
    lines.push(line);
    position += line.length;
    if (end !== usual) unusual.set(position, end);
    position += 1;
  }
  return { lines, ends: { usual, unusual } };
}

function positionAfter(changes: ChangeDesc, lineBreak: number): number | null {
  return changes.mapPos(lineBreak, 1, MapMode.TrackAfter);
}

function moved(ends: Ends, changes: ChangeDesc): Map<number, string> {
  const kept = new Map<number, string>();
  for (const [lineBreak, end] of ends) {
    const position = positionAfter(changes, lineBreak);
    if (position !== null) kept.set(position, end);
  }
  return kept;
}

const replaceAll = StateEffect.define<LineEnds>();
const restore = StateEffect.define<Ends>({ map: moved });

const lineEnds = StateField.define<LineEnds>({
  create: () => ({ usual: "\n", unusual: new Map() }),
  update(before, { changes, effects, startState }) {
    for (const effect of effects) if (effect.is(replaceAll)) return effect.value;
    if (changes.empty) return before;
    const unusual = moved(before.unusual, changes);
    changes.iterChanges((oldStart, _oldEnd, newStart, _newEnd, typed) => {
      const end = before.unusual.get(startState.doc.lineAt(oldStart).to);
      if (end === undefined) return;
      for (let line = 1; line < typed.lines; line++) unusual.set(newStart + typed.line(line).to, end);
    });
    for (const effect of effects.filter((effect) => effect.is(restore))) {
      for (const [position, end] of effect.value) {
        if (end === before.usual) unusual.delete(position);
        else unusual.set(position, end);
      }
    }
    return { usual: before.usual, unusual };
  },
});

const undoable = invertedEffects.of(({ changes, startState }) => {
  const { usual, unusual } = startState.field(lineEnds);
  const deleted = new Map<number, string>();
  changes.iterChangedRanges((from, to) => {
    const { doc } = startState;
    for (let line = doc.lineAt(from); line.to < to; line = doc.line(line.number + 1)) {
      deleted.set(line.to, unusual.get(line.to) ?? usual);
    }
  });
  return deleted.size > 0 ? [restore.of(deleted)] : [];
});

/** The document of a text, and the extension that remembers its line ends. */
export function documentOf(text: string): { doc: Text; extension: Extension } {
  const { lines, ends } = split(text);
  return { doc: Text.of(lines), extension: [lineEnds.init(() => ends), undoable] };
}

/** The text of the document, with its own line ends. */
export function textOf(state: EditorState): string {
  const { usual, unusual } = state.field(lineEnds);
  let text = "";
  let copiedTo = 0;
  for (const [position, end] of [...unusual].sort(([first], [second]) => first - second)) {
    text += state.doc.sliceString(copiedTo, position, usual) + end;
    copiedTo = position + 1;
  }
  return text + state.doc.sliceString(copiedTo, state.doc.length, usual);
}

/** Makes the document hold another text. It changes as little as it can, so that the cursor stays where it is. */
export function changeTo(state: EditorState, text: string): TransactionSpec {
  const { lines, ends } = split(text);
  const old = state.doc.toJSON();
  const changes: ChangeSpec[] = [];
  if (old.length === lines.length) {
    for (const [index, line] of lines.entries()) {
      if (line !== old[index])
        changes.push(difference(old[index] ?? "", line, state.doc.line(index + 1).from));
    }
  } else {
    changes.push(difference(old.join("\n"), lines.join("\n"), 0));
  }
  return { changes, effects: replaceAll.of(ends) };
}

/** One change that leaves alone what both texts start with and end with. The old one is at `offset`. */
function difference(old: string, now: string, offset: number): ChangeSpec {
  const shorter = Math.min(old.length, now.length);
  let start = 0;
  while (start < shorter && old[start] === now[start]) start++;
  let end = 0;
  while (start + end < shorter && old.at(-1 - end) === now.at(-1 - end)) end++;
  const insert = Text.of(now.slice(start, now.length - end).split("\n"));
  return { from: offset + start, to: offset + old.length - end, insert };
}
