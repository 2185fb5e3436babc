// The findings of the file that is open, under its text.
import type { VNode } from "preact";

import { useGame } from "../../game/hooks";
import { LongList } from "../../ui/long-list";
import { Sentence } from "../../ui/states";
import { number, t } from "../../words";
import { severityName } from "../problems/finding";
import { type Mark, marksByFile, rangeOf } from "./code/marks";
import type { OpenFile } from "./open-file";

const ROW_HEIGHT = 30;
const MOST_ROWS_IN_SIGHT = 3.5;
const SEVERITIES = ["error", "warning", "note"];

export function FileProblems({ open }: { open: OpenFile }): VNode | null {
  const byLine = marksByFile(useGame().findings.value).get(open.listed.file) ?? [];
  if (byLine.length === 0) return null;
  const marks = SEVERITIES.flatMap((severity) => byLine.filter((mark) => mark.severity === severity));
  const startOf = (mark: Mark): number => (open.view ? rangeOf(open.view.state.doc, mark).from : 0);
  const height = Math.min(marks.length, MOST_ROWS_IN_SIGHT) * ROW_HEIGHT;
  return (
    <div class="editor-problems" style={{ height: `${height}px` }}>
      <LongList
        label={t("Problems in this file", "Problemas de este archivo")}
        items={marks}
        rowHeight={ROW_HEIGHT}
      >
        {(mark) => (
          <div class="editor-problem">
            <button
              type="button"
              class="list-row"
              title={[mark.message, mark.help].filter(Boolean).join("\n")}
              onClick={() => open.moveTo(startOf(mark))}
            >
              <span class={`tag ${mark.severity}`}>{severityName(mark.severity)}</span>
              <span class="soft">{t(`Line ${number(mark.line)}`, `Línea ${number(mark.line)}`)}</span>
              <span class="clipped">
                <Sentence text={mark.message} />{" "}
                <small>
                  <Sentence text={mark.help ?? ""} />
                </small>
              </span>
            </button>
            {mark.hasFix && !open.listed.built_in && (
              <button type="button" onClick={() => open.offerFixes(startOf(mark))}>
                {t("Fix…", "Corregir…")}
              </button>
            )}
          </div>
        )}
      </LongList>
    </div>
  );
}
