// A table of coloured cells. The arrow keys move in it, and Tab leaves it.
import type { ComponentChildren, VNode } from "preact";

export interface Position {
  row: number;
  column: number;
}

export interface Heat {
  /** From -1, which is full orange, to 1, which is full blue. Without one, the cell is hatched. */
  level: number | undefined;
  /** It has one field or button, which is to have this `tabIndex`. */
  draw: (tabIndex: number) => ComponentChildren;
}

interface Props {
  label: string;
  corner: string;
  rows: string[];
  columns: string[];
  chosen: Position;
  onChoose: (position: Position) => void;
  cell: (position: Position) => Heat;
}

/** With more columns than this, their names stand upright. */
const NARROW_COLUMNS = 9;

const STEPS: Record<string, Position | undefined> = {
  ArrowUp: { row: -1, column: 0 },
  ArrowDown: { row: 1, column: 0 },
  ArrowLeft: { row: 0, column: -1 },
  ArrowRight: { row: 0, column: 1 },
};

function colourOf(level: number): string {
  const extreme = level < 0 ? "var(--troops-less)" : "var(--troops-more)";
  return `color-mix(in srgb, ${extreme} ${Math.round(100 * Math.min(Math.abs(level), 1))}%, var(--page))`;
}

/** Whether the key is needed to move the caret within a field's text. */
function movesCaret({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLInputElement) || target.selectionStart !== target.selectionEnd) return false;
  if (key === "ArrowLeft") return target.selectionStart !== 0;
  return key === "ArrowRight" && target.selectionStart !== target.value.length;
}

function moveFocus(event: KeyboardEvent): void {
  const step = STEPS[event.key];
  const cell = (event.target as Element).closest("td");
  const row = cell?.closest("tr");
  if (!step || !cell || !row || event.shiftKey || event.altKey || movesCaret(event)) return;
  event.preventDefault();
  const next = row.closest("table")?.rows[row.rowIndex + step.row]?.cells[cell.cellIndex + step.column];
  next?.querySelector<HTMLElement>("input, button")?.focus();
}

export function HeatGrid({ label, corner, rows, columns, chosen, onChoose, cell }: Props): VNode {
  const drawCell = (position: Position): VNode => {
    const { level, draw } = cell(position);
    const isChosen = position.row === chosen.row && position.column === chosen.column;
    return (
      <td
        key={position.column}
        class={level === undefined ? "troops-none" : undefined}
        style={level === undefined ? undefined : { background: colourOf(level) }}
        aria-selected={isChosen}
        onFocusIn={() => onChoose(position)}
        onClick={() => onChoose(position)}
      >
        {draw(isChosen ? 0 : -1)}
      </td>
    );
  };
  return (
    <div class="scroll troops-frame">
      <table
        class={columns.length > NARROW_COLUMNS ? "troops-heat troops-wide" : "troops-heat"}
        role="grid"
        aria-label={label}
        onKeyDown={moveFocus}
      >
        <thead>
          <tr>
            <td class="troops-corner">{corner}</td>
            {columns.map((name, column) => (
              <th key={column} scope="col" class={column === chosen.column ? "troops-in-line" : undefined}>
                <span>{name}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((name, row) => (
            <tr key={row}>
              <th scope="row" class={row === chosen.row ? "troops-in-line" : undefined}>
                {name}
              </th>
              {columns.map((_, column) => drawCell({ row, column }))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Legend({ less, more }: { less: string; more: string }): VNode {
  return (
    <p class="row small soft">
      {less} <span class="troops-scale" /> {more}
    </p>
  );
}
