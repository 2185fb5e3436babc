// Lines of a file with their numbers: as they are, or before and after a change.
import "./line-changes.css";

import type { VNode } from "preact";

import { t } from "../words";

/** A line of a file. Those of `file_changes` fit. */
export interface ShownLine {
  status: "same" | "removed" | "added";
  line: number;
  text: string;
  /** The characters to point at: the index of the first, and of the one after the last. */
  marked?: [number, number];
}

const SIGNS = { same: "", removed: "−", added: "+" };

/** The characters of `text` that are between what it shares with `other` at its start and at its end. */
function difference(text: string, other: string): [number, number] {
  const own = Array.from(text);
  const theirs = Array.from(other);
  const shortest = Math.min(own.length, theirs.length);
  let start = 0;
  while (start < shortest && own[start] === theirs[start]) start += 1;
  let tail = 0;
  while (start + tail < shortest && own.at(-1 - tail) === theirs.at(-1 - tail)) tail += 1;
  // Whole words are easier to read than the letters in which they differ.
  const isInWord = (index: number): boolean => /[\p{L}\p{N}_]/u.test(own[index] ?? "");
  let end = own.length - tail;
  while (isInWord(start - 1) && (isInWord(start) || start === end)) start -= 1;
  while (isInWord(end) && isInWord(end - 1)) end += 1;
  return [start, end];
}

/** The line that replaces this one or that it replaces, if one line was changed for one. */
function counterpart(lines: ShownLine[], index: number): ShownLine | undefined {
  const removed = lines[index]?.status === "added" ? index - 1 : index;
  const statusAt = (offset: number): string | undefined => lines[removed + offset]?.status;
  const isPair = statusAt(0) === "removed" && statusAt(1) === "added";
  if (!isPair || statusAt(-1) === "removed" || statusAt(2) === "added") return undefined;
  return lines[index === removed ? index + 1 : removed];
}

function Line({ line, other }: { line: ShownLine; other: ShownLine | undefined }): VNode {
  const [start, end] = line.marked ?? (other ? difference(line.text, other.text) : [0, 0]);
  const characters = Array.from(line.text);
  const spoken = { same: "", removed: t("Before: ", "Antes: "), added: t("After: ", "Después: ") };
  return (
    <div class={`line ${line.status}${line.marked ? " pointed" : ""}`}>
      <span class="line-number">{line.line}</span>
      <span class="line-sign">
        <span aria-hidden="true">{SIGNS[line.status]}</span>
        <span class="unseen">{spoken[line.status]}</span>
      </span>
      <span class="line-text">
        {characters.slice(0, start).join("")}
        {end > start && <mark>{characters.slice(start, end).join("")}</mark>}
        {characters.slice(end).join("")}
      </span>
    </div>
  );
}

/** Stretches of one file. Where one line was changed for one, the part that differs stands out. */
export function LineChanges({ stretches }: { stretches: ShownLine[][] }): VNode {
  return (
    <div class="line-changes" translate={false}>
      {stretches.map((lines, stretch) => (
        <div key={stretch}>
          {lines.map((line, index) => (
            <Line key={index} line={line} other={counterpart(lines, index)} />
          ))}
        </div>
      ))}
    </div>
  );
}
