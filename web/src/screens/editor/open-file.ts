// A file in the editor: its CodeMirror state, and what the user can ask at its cursor.
//
// - The game has the true text. Each change here is given to it at once, and each change there is followed.
// - It lasts while the game is open, so the cursor and the undo history survive a visit to another screen.
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { acceptCompletion } from "@codemirror/autocomplete";
import { bracketMatching, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, nextDiagnostic, previousDiagnostic, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, EditorState, type Extension } from "@codemirror/state";
import {
  closeHoverTooltips,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  type KeyBinding,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { signal } from "@preact/signals";

import { go, setQuery } from "../../app/route";
import type { Report } from "../../engine/project";
import type { Game } from "../../game/game";
import { notify, notifyFailure } from "../../ui/notices";
import { t } from "../../words";
import { completion, hover } from "./code/assist";
import { records, rules } from "./code/highlight";
import { changeTo, documentOf, textOf } from "./code/line-ends";
import { type Mark, underline } from "./code/marks";
import { phrases } from "./code/phrases";
import { type Place, placeAt, positionOf } from "./code/places";
import { linkTo, type ListedFile } from "./files";

/** A text that starts with this is saved as UTF-8, whatever its file was. It is not shown. */
export const BOM = "\uFEFF";

/** A dialog that is open over the file. */
export type Question =
  | { kind: "rename"; at: Place; name: string }
  | { kind: "places"; title: string; places: Report<"references">["places"] }
  | { kind: "fixes"; actions: Report<"code_actions">["actions"] };

/** The cursor stays this many pixels above the bottom, so that the list of problems cannot appear over it. */
const ROOM_FOR_PROBLEMS = 120;

/** Marks a change that the game already has. */
const followed = Annotation.define<boolean>();
const wording = new Compartment();
const openFiles = new WeakMap<Game, Map<string, OpenFile>>();

export class OpenFile {
  readonly cursor = signal<Place>({ line: 1, column: 1 });
  readonly question = signal<Question | undefined>(undefined);
  /** There is one while the file is on the screen. */
  view: EditorView | undefined;
  private state: EditorState;

  private constructor(
    private readonly game: Game,
    readonly listed: ListedFile,
    private text: string,
  ) {
    const { doc, extension } = documentOf(withoutBom(text));
    this.state = EditorState.create({ doc, extensions: [extension, this.extensions()] });
  }

  /** It fails if there is no such file. */
  static async of(game: Game, listed: ListedFile): Promise<OpenFile> {
    const text = await game.textOf(listed.file);
    const ofGame = openFiles.get(game) ?? new Map<string, OpenFile>();
    const open = ofGame.get(listed.file) ?? new OpenFile(game, listed, text);
    openFiles.set(game, ofGame.set(listed.file, open));
    await open.followGame();
    return open;
  }

  /** Shows it in `parent`, and gives the function that takes it away. */
  show(parent: HTMLElement): () => void {
    const scrollTo = EditorView.scrollIntoView(this.state.selection.main.head, { y: "center" });
    const view = new EditorView({ state: this.state, parent, scrollTo });
    this.view = view;
    return () => {
      view.dispatch({ effects: closeHoverTooltips });
      view.destroy();
      this.view = undefined;
      this.question.value = undefined;
    };
  }

  /** Takes up the game's text, if something else has changed that. */
  async followGame(): Promise<void> {
    const { file } = this.listed;
    const text = await this.game.textOf(file);
    // The user may have typed while the saved text was on its way.
    this.follow(this.game.unsaved.peek().get(file) ?? text);
  }

  followLanguage(): void {
    const name = this.game.shortName(this.listed.file);
    const label = t(`Text of ${name}`, `Texto de ${name}`);
    const attributes = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
    this.view?.dispatch({ effects: wording.reconfigure([phrases(), attributes]) });
  }

  showMarks(marks: Mark[]): void {
    const { doc } = this.state;
    const underlined = marks.map((mark) => underline(doc, mark, (position) => this.offerFixes(position)));
    this.view?.dispatch(setDiagnostics(this.state, underlined));
  }

  /** Puts the cursor at a place, in the middle of the window. */
  reveal(place: Place): void {
    const anchor = positionOf(this.state.doc, place);
    if (anchor !== this.state.selection.main.head) this.moveTo(anchor);
    this.view?.focus();
  }

  moveTo(anchor: number): void {
    this.view?.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    this.view?.focus();
  }

  /** Goes to a place in any file, so that Back returns to the cursor. */
  leaveFor(place: Place & { file: string }): void {
    setQuery({ file: this.listed.file, ...this.cursor.peek() });
    go(linkTo(place));
  }

  goToDefinition(): void {
    this.attempt(async () => {
      const { places } = await this.game.ask("definition", this.request());
      const [first] = places;
      if (!first)
        notify(t("No file defines what is at the cursor.", "Ningún archivo define lo que hay en el cursor."));
      else if (places.length === 1) this.leaveFor(first);
      else
        this.question.value = { kind: "places", title: t("Where it is defined", "Dónde se define"), places };
    });
  }

  findUses(): void {
    this.attempt(async () => {
      const { places } = await this.game.ask("references", this.request());
      if (places.length === 0)
        notify(t("No file uses what is at the cursor.", "Ningún archivo usa lo que hay en el cursor."));
      else this.question.value = { kind: "places", title: t("Where it is used", "Dónde se usa"), places };
    });
  }

  startRename(): void {
    const word = this.state.wordAt(this.state.selection.main.head);
    if (word) {
      const name = this.state.sliceDoc(word.from, word.to);
      this.question.value = { kind: "rename", at: this.cursor.peek(), name };
    } else {
      notify(t("First put the cursor in a name.", "Pon antes el cursor en un nombre."));
    }
  }

  offerFixes(position = this.state.selection.main.head): void {
    this.view?.dispatch({
      selection: { anchor: position },
      scrollIntoView: true,
      effects: closeHoverTooltips,
    });
    this.attempt(async () => {
      const { doc } = this.state;
      const { actions } = await this.game.ask("code_actions", this.request());
      // The edits are for the text that was asked about.
      if (this.state.doc !== doc) return;
      if (actions.length > 0) this.question.value = { kind: "fixes", actions };
      else
        notify(t("There is no ready fix for this line.", "No hay ninguna corrección lista para esta línea."));
    });
  }

  changeToUtf8(): void {
    this.game.setTexts({ [this.listed.file]: BOM + withoutBom(this.text) });
  }

  private request(): Place & { file: string } {
    return { file: this.listed.file, ...this.cursor.peek() };
  }

  private attempt(work: () => Promise<void>): void {
    work().catch(notifyFailure);
  }

  private follow(text: string): void {
    if (text === this.text) return;
    this.text = text;
    const annotations = [followed.of(true), isolateHistory.of("full")];
    const change = this.state.update({ ...changeTo(this.state, withoutBom(text)), annotations });
    if (this.view) this.view.dispatch(change);
    else this.keep(change.state);
  }

  private keep(state: EditorState): void {
    this.state = state;
    this.cursor.value = placeAt(state.doc, state.selection.main.head);
  }

  private onUpdate(update: ViewUpdate): void {
    this.keep(update.state);
    if (!update.transactions.some((change) => change.docChanged && !change.annotation(followed))) return;
    this.text = (this.text.startsWith(BOM) ? BOM : "") + textOf(update.state);
    this.game.setTexts({ [this.listed.file]: this.text });
  }

  private keys(): KeyBinding[] {
    function binding(key: string, action: () => void): KeyBinding {
      function run(): boolean {
        action();
        return true;
      }
      return { key, run };
    }
    const toRead = [
      binding("F12", () => this.goToDefinition()),
      binding("Shift-F12", () => this.findUses()),
      { key: "F8", run: nextDiagnostic, shift: previousDiagnostic },
    ];
    const toChange = [
      binding("F2", () => this.startRename()),
      binding("Mod-.", () => this.offerFixes()),
      { key: "Tab", run: acceptCompletion },
      indentWithTab,
    ];
    const standard = [...defaultKeymap, ...historyKeymap, ...searchKeymap];
    return [...toRead, ...(this.listed.built_in ? [] : toChange), ...standard];
  }

  private onMouseDown(event: MouseEvent, view: EditorView): boolean {
    if (!(event.ctrlKey || event.metaKey) || event.button !== 0) return false;
    view.dispatch({ selection: { anchor: view.posAtCoords(event, false) } });
    this.goToDefinition();
    return true;
  }

  private extensions(): Extension {
    const { file, kind, built_in: isBuiltIn } = this.listed;
    return [
      kind === "rules" ? rules : records,
      isBuiltIn ? EditorState.readOnly.of(true) : completion(this.game, file),
      hover(this.game, file),
      wording.of([]),
      history(),
      search({ top: true, scrollToMatch: (range) => EditorView.scrollIntoView(range, { y: "center" }) }),
      indentUnit.of("    "),
      lintGutter(),
      lineNumbers(),
      bracketMatching(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      highlightSelectionMatches(),
      highlightSpecialChars(),
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      EditorView.scrollMargins.of(() => ({ bottom: ROOM_FOR_PROBLEMS })),
      keymap.of(this.keys()),
      EditorView.domEventHandlers({ mousedown: (event, view) => this.onMouseDown(event, view) }),
      EditorView.updateListener.of((update) => this.onUpdate(update)),
    ];
  }
}

function withoutBom(text: string): string {
  return text.startsWith(BOM) ? text.slice(BOM.length) : text;
}
