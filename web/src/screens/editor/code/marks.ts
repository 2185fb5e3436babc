// Lays the findings of `check` out by file and line, and underlines them.
import type { Diagnostic } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { h, render } from "preact";

import type { Report } from "../../../engine/project";
import { Sentence } from "../../../ui/states";
import { t } from "../../../words";
import { positionOf } from "./places";

type Finding = Report<"check">["diagnostics"][number];

/** One place of a finding. */
export interface Mark extends Pick<Finding, "severity" | "message" | "help" | "line" | "marked"> {
  hasFix: boolean;
}

const laidOut = new WeakMap<Report<"check">, Map<string, Mark[]>>();

/** The marks of each file, by line. */
export function marksByFile(report: Report<"check"> | undefined): ReadonlyMap<string, Mark[]> {
  if (!report) return new Map();
  const known = laidOut.get(report);
  if (known) return known;
  const byFile = new Map<string, Mark[]>();
  function add(file: string, mark: Mark): void {
    const marks = byFile.get(file) ?? [];
    marks.push(mark);
    byFile.set(file, marks);
  }
  for (const { severity, message, help, file, line, marked, fix, related } of report.diagnostics) {
    let mark: Mark = { severity, message, help, line, hasFix: fix !== null };
    add(file, { ...mark, marked });
    for (const other of related.filter(({ relation }) => relation !== "context")) {
      // A like mistake has its own message, which its repeats share. The help was worded for the first one.
      if (other.relation === "alike") mark = { ...mark, message: other.message, help: null };
      add(other.file, { ...mark, line: other.line, marked: other.marked });
    }
  }
  for (const marks of byFile.values()) marks.sort((first, second) => first.line - second.line);
  laidOut.set(report, byFile);
  return byFile;
}

/** What to underline: the marked text, or else the whole line. */
export function rangeOf(doc: Text, { line, marked }: Mark): { from: number; to: number } {
  const from = positionOf(doc, { line, column: marked?.column ?? 1 });
  const to = marked ? positionOf(doc, { line, column: marked.end_column }) : doc.lineAt(from).to;
  return { from, to };
}

export function underline(doc: Text, mark: Mark, offerFixes: (position: number) => void): Diagnostic {
  const message = mark.help ? `${mark.message}\n${mark.help}` : mark.message;
  return {
    ...rangeOf(doc, mark),
    severity: mark.severity === "note" ? "info" : mark.severity,
    message,
    renderMessage() {
      const words = document.createElement("span");
      render(h(Sentence, { text: message }), words);
      return words;
    },
    actions: mark.hasFix ? [{ name: t("Fix…", "Corregir…"), apply: (_, from) => offerFixes(from) }] : [],
  };
}
