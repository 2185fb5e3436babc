// Completion and hover. The engine gives the answers, and CodeMirror shows them.
import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { activateHover, closeHoverTooltips, EditorView, hoverTooltip, type Tooltip } from "@codemirror/view";
import { classHighlighter, highlightCode } from "@lezer/highlight";

import type { Game } from "../../../game/game";
import { records, rules } from "./highlight";
import { placeAt, positionOf } from "./places";

/** A block of code in Markdown: its fence, its language and its text. */
const CODE_BLOCK = /^(`{3,})(\S*)\n([^]*?)\n\1$/gm;

/** Where a list would only be in the way. Asking takes the engine as long as checking an edit does. */
function isInProse({ state, pos }: CompletionContext): boolean {
  return ["comment", "string"].includes(syntaxTree(state).resolveInner(pos, -1).name);
}

export function completion(game: Game, file: string): Extension {
  async function namesThatFit(context: CompletionContext): Promise<CompletionResult | null> {
    const isInName = context.matchBefore(/\b[A-Za-z]\w*/) !== null && !isInProse(context);
    if (!context.explicit && !isInName) return null;
    const { doc } = context.state;
    // A game that does not load has no names to offer, and the page already says why.
    const report = await game.ask("complete", { file, ...placeAt(doc, context.pos) }).catch(() => undefined);
    if (!report) return null;
    return {
      from: Math.min(positionOf(doc, report.range), context.pos),
      options: report.items.map((item) => ({ label: item.name, apply: item.text })),
      validFor: /^\w*$/,
    };
  }
  return autocompletion({ override: [namesThatFit], icons: false });
}

function coloured(code: string, language: string): HTMLElement {
  const block = document.createElement("pre");
  const tree = (language === "rulepack-rules" ? rules : records).parser.parse(code);
  function addText(text: string, classes: string): void {
    block.append(Object.assign(document.createElement("span"), { textContent: text, className: classes }));
  }
  highlightCode(code, tree, classHighlighter, addText, () => block.append("\n"));
  return block;
}

function explanation(markdown: string): HTMLElement {
  const box = Object.assign(document.createElement("div"), { className: "editor-hover", role: "tooltip" });
  const prose = markdown.replace(CODE_BLOCK, "").trim();
  if (prose) box.append(Object.assign(document.createElement("p"), { textContent: prose }));
  for (const [, , language = "", code = ""] of markdown.matchAll(CODE_BLOCK)) {
    box.append(coloured(code, language));
  }
  return box;
}

/** Explains the name under the mouse, or with F1 the one at the cursor. */
export function hover(game: Game, file: string): Extension {
  async function explain(view: EditorView, position: number): Promise<Tooltip | null> {
    const { doc } = view.state;
    const report = await game.ask("hover", { file, ...placeAt(doc, position) }).catch(() => undefined);
    if (!report?.range || !report.markdown || view.state.doc !== doc) return null;
    const { range, markdown } = report;
    return {
      pos: positionOf(doc, range),
      end: positionOf(doc, { line: range.end_line, column: range.end_column }),
      create: () => ({ dom: explanation(markdown) }),
    };
  }

  // CodeMirror drops an answer that it is waiting for whenever anything changes. So for the key, it is fetched first.
  let fetched: Tooltip | null = null;
  async function explainAtCursor(view: EditorView): Promise<void> {
    const { head } = view.state.selection.main;
    fetched = await explain(view, head);
    if (fetched && view.state.selection.main.head === head) {
      activateHover(view, head, 1, {
        until: (change) => change.docChanged || change.selection !== undefined,
      });
    }
    fetched = null;
  }
  function onKeyDown(event: KeyboardEvent, view: EditorView): boolean {
    if (event.key === "Escape") view.dispatch({ effects: closeHoverTooltips });
    if (event.key === "F1") void explainAtCursor(view);
    return event.key === "F1";
  }
  return [
    hoverTooltip((view, position) => fetched ?? explain(view, position), { hideOnChange: true }),
    EditorView.domEventHandlers({ keydown: onKeyDown }),
  ];
}
