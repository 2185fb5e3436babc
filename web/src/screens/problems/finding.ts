// Findings as the list has them: filtered, and in order of file and severity.
import type { Report } from "../../engine/project";
import { counted, searchable, t } from "../../words";

export type Finding = Report<"check">["diagnostics"][number];
export type Severity = Finding["severity"];

/** The worst first. */
export const SEVERITIES: Severity[] = ["error", "warning", "note"];

export function severityName(severity: Severity): string {
  return { error: t("Error", "Error"), warning: t("Warning", "Aviso"), note: t("Note", "Nota") }[severity];
}

export function countOf(severity: Severity, count: number): string {
  if (severity === "error") return counted(count, t("error", "error"), t("errors", "errores"));
  if (severity === "warning") return counted(count, t("warning", "aviso"), t("warnings", "avisos"));
  return counted(count, t("note", "nota"), t("notes", "notas"));
}

export function meaningOf(severity: Severity): string {
  return {
    error: t("The game does not compile, or it breaks.", "El juego no compila, o falla."),
    warning: t("This is probably a mistake.", "Probablemente es un error."),
    note: t("This may be a mistake.", "Puede que sea un error."),
  }[severity];
}

/** The engine's messages start in lower case, as they do in a terminal. A name at the start keeps its spelling. */
export function capitalised(message: string): string {
  return message.replace(/^¿?\p{Ll}+[,;:]? /u, (word) =>
    word.replace(/\p{Ll}/u, (letter) => letter.toUpperCase()),
  );
}

/** The other places that have the same mistake, or one like it. */
export function repeatsOf(finding: Finding): Finding["related"] {
  return finding.related.filter((place) => place.relation !== "context");
}

export interface Entry {
  finding: Finding;
  /** Its file, from the game's folder. */
  file: string;
  /** What the address knows it by. It is the same in every language. */
  key: string;
  /** All that a search looks in. */
  words: string;
}

/** The files with the worst findings come first, and so do the worst findings of each file. */
export function entriesOf(findings: Finding[], shortName: (file: string) => string): Entry[] {
  const timesSeen = new Map<string, number>();
  const entries = findings.map((finding): Entry => {
    const file = shortName(finding.file);
    // Several findings can have one place: a species with no front picture often has no icon either.
    const place = `${file}:${finding.line}:${finding.column}:${finding.code}`;
    const times = (timesSeen.get(place) ?? 0) + 1;
    timesSeen.set(place, times);
    const elsewhere = new Set(finding.related.flatMap((other) => [other.message, shortName(other.file)]));
    const words = [finding.message, finding.help, finding.code, file, ...elsewhere].join("\n");
    return { finding, file, key: `${place}:${times}`, words: searchable(words) };
  });
  const rank = (entry: Entry): number => SEVERITIES.indexOf(entry.finding.severity);
  entries.sort((first, second) => rank(first) - rank(second));
  return [...Map.groupBy(entries, (entry) => entry.file).values()].flat();
}

/** The entries that pass the filters in the address, but for that of severity. */
export function matching(entries: Entry[], query: URLSearchParams): Entry[] {
  const wanted = searchable(query.get("search") ?? "").split(/\s+/);
  const file = query.get("file");
  const check = query.get("check");
  return entries.filter(
    (entry) =>
      (file === null || entry.file === file) &&
      (check === null || entry.finding.code === check) &&
      wanted.every((word) => entry.words.includes(word)),
  );
}
