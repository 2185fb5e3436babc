// The list of findings, beside the one that is chosen.
import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";

import { route, setQuery } from "../../app/route";
import { useAnswer, useGame } from "../../game/hooks";
import { LongList } from "../../ui/long-list";
import { Screen, type Tab } from "../../ui/screen";
import { Empty, Failure, Loading, Sentence } from "../../ui/states";
import { counted, number, t } from "../../words";
import { AllClear } from "./all-clear";
import { FindingDetail } from "./detail";
import { Filters, MoreChecks } from "./filters";
import { capitalised, entriesOf, type Entry, matching, repeatsOf, severityName } from "./finding";
import { SafeFixes, UndoFix } from "./fixes";

const ROW_HEIGHT = 50;

export function FindingsPart({ title, tabs }: { title: string; tabs: Tab[] }): VNode {
  const game = useGame();
  const { query } = route.value;
  // The game's own findings are shown until those of the extra checks have come.
  const request = { details: true, breeding: query.has("breeding"), all: query.has("builtin") };
  const wider = useAnswer("check", request.breeding || request.all ? request : undefined);
  const report = wider.report ?? game.findings.value;
  const isStale = game.isChecking.value || wider.isLoading || game.failure.value !== undefined;
  const findings = report?.diagnostics;
  const entries = useMemo(() => entriesOf(findings ?? [], (file) => game.shortName(file)), [findings]);

  const actions = (
    <>
      <UndoFix />
      <SafeFixes findings={findings ?? []} />
    </>
  );
  return (
    <Screen title={title} tabs={tabs} actions={actions} fills={entries.length > 0}>
      {wider.error !== undefined && game.failure.value === undefined && <Failure message={wider.error} />}
      {!report && game.failure.value === undefined && (
        <Loading label={t("Checking your game…", "Comprobando tu juego…")} />
      )}
      {entries.length > 0 && <Browser entries={entries} isStale={isStale} />}
      {report && entries.length === 0 && game.failure.value === undefined && <AllClear />}
      {report && <MoreChecks hidden={report.hidden} />}
    </Screen>
  );
}

function Browser({ entries, isStale }: { entries: Entry[]; isStale: boolean }): VNode {
  const { query } = route.value;
  const found = matching(entries, query);
  const severity = query.get("severity");
  const shown = found.filter((entry) => severity === null || entry.finding.severity === severity);

  // When the chosen finding has been fixed, the next one takes its place.
  const lastIndex = useRef(0);
  const asked = shown.findIndex((entry) => entry.key === query.get("at"));
  const fallback = query.has("at") ? Math.min(lastIndex.current, shown.length - 1) : 0;
  lastIndex.current = Math.max(asked >= 0 ? asked : fallback, 0);
  const chosen = shown[lastIndex.current];

  const showAll = (): void => setQuery({ search: "", severity: "", file: "", check: "" });
  return (
    <>
      <Filters entries={entries} found={found} />
      {chosen ? (
        <div class="split problems-split">
          <FindingList entries={shown} chosen={chosen} />
          <FindingDetail entry={chosen} isStale={isStale} />
        </div>
      ) : (
        <Empty
          icon="search"
          title={t("No finding fits these filters", "Ningún hallazgo cumple estos filtros")}
        >
          <button type="button" onClick={showAll}>
            {t("Show all findings", "Mostrar todos los hallazgos")}
          </button>
        </Empty>
      )}
    </>
  );
}

interface Heading {
  file: string;
  /** What RPG Maker calls it, if it is a map. */
  mapName: string | undefined;
  count: number;
}

function FindingList({ entries, chosen }: { entries: Entry[]; chosen: Entry }): VNode {
  const rows: (Entry | Heading)[] = [];
  for (const [file, ofFile] of Map.groupBy(entries, (entry) => entry.file)) {
    rows.push({ file, mapName: ofFile[0]?.finding.event?.map?.name, count: ofFile.length });
    for (const entry of ofFile) rows.push(entry);
  }
  // The first finding is shown with the name of its file above it.
  const current = chosen === entries[0] ? 0 : rows.indexOf(chosen);
  return (
    <div class="card problems-list">
      <LongList label={t("Findings", "Hallazgos")} items={rows} rowHeight={ROW_HEIGHT} current={current}>
        {(row) =>
          "finding" in row ? <FindingRow entry={row} isChosen={row === chosen} /> : <FileRow {...row} />
        }
      </LongList>
    </div>
  );
}

function FileRow({ file, mapName, count }: Heading): VNode {
  const isAlone = route.value.query.has("file");
  return (
    <button
      type="button"
      class="list-row problems-file"
      tabIndex={-1}
      title={
        isAlone
          ? t("Show every file", "Mostrar todos los archivos")
          : t("Show only this file", "Mostrar solo este archivo")
      }
      onClick={() => setQuery({ file: isAlone ? "" : file })}
    >
      <span class="clipped">{file}</span>
      {mapName && <span class="clipped soft">{mapName}</span>}
      <span class="tag">{number(count)}</span>
    </button>
  );
}

function FindingRow({ entry, isChosen }: { entry: Entry; isChosen: boolean }): VNode {
  const { finding } = entry;
  const placeCount = repeatsOf(finding).length + 1;
  // The detail follows the focus, so that the arrow keys are enough to read every finding. Tab leaves the list.
  const choose = (): void => {
    if (!isChosen) setQuery({ at: entry.key, place: "" });
  };
  return (
    <button
      type="button"
      class={`list-row problems-row ${finding.severity}`}
      aria-current={isChosen}
      tabIndex={isChosen ? 0 : -1}
      onClick={choose}
      onFocus={choose}
    >
      <span class="problems-message clipped">
        <Sentence text={capitalised(finding.message)} />
      </span>
      <span class="problems-facts">
        <b>{severityName(finding.severity)}</b>
        <span>
          {finding.event ? t("event", "evento") : t("line", "línea")} {finding.event?.number ?? finding.line}
        </span>
        {placeCount > 1 && <span>{counted(placeCount, "", t("places", "sitios"))}</span>}
        {finding.fix === "safe" && <span>{t("safe fix", "corrección segura")}</span>}
        {finding.fix === "needs-review" && !finding.event && (
          <span>{t("suggested fix", "corrección sugerida")}</span>
        )}
      </span>
    </button>
  );
}
