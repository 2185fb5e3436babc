import { openSearchPanel } from "@codemirror/search";
import { effect } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { link, route } from "../../app/route";
import { useGame, useWork } from "../../game/hooks";
import { Icon } from "../../ui/icon";
import { notifyFailure } from "../../ui/notices";
import { Empty, Failure, Loading } from "../../ui/states";
import { language, number, t } from "../../words";
import { marksByFile } from "./code/marks";
import { FileProblems } from "./file-problems";
import { describe } from "./files";
import { BOM, OpenFile } from "./open-file";
import { Questions } from "./questions";

export function FileView({ file }: { file: string }): VNode {
  const game = useGame();
  const { report, error } = useWork(file, () => OpenFile.of(game, describe(game, file)));
  // Once it is open it stays open, so that a crash of the worker does not take the cursor away.
  const open = useRef<OpenFile>(undefined);
  open.current ??= report;
  const isKnown =
    game.outline.value.files.some((listed) => listed.file === file) || game.unsaved.value.has(file);
  if (!open.current && !isKnown && error !== undefined) return <NoSuchFile name={game.shortName(file)} />;
  return (
    <section class="card editor-file" aria-label={game.shortName(file)}>
      {open.current ? <Shown open={open.current} /> : error ? <Failure message={error} /> : <Loading />}
    </section>
  );
}

function NoSuchFile({ name }: { name: string }): VNode {
  return (
    <div class="card editor-file">
      <Empty
        icon="editor"
        title={t("This file cannot be opened here", "Este archivo no se puede abrir aquí")}
      >
        {t(
          `${name} is not one of the game's text files. Choose one from the list.`,
          `${name} no es uno de los archivos de texto del juego. Elige uno de la lista.`,
        )}
      </Empty>
    </div>
  );
}

function Shown({ open }: { open: OpenFile }): VNode {
  return (
    <>
      <Toolbar open={open} />
      <EncodingAdvice open={open} />
      <Code open={open} />
      <FileProblems open={open} />
      <StatusLine open={open} />
      <Questions open={open} />
    </>
  );
}

function Code({ open }: { open: OpenFile }): VNode {
  const game = useGame();
  const parent = useRef<HTMLDivElement>(null);
  const { file } = open.listed;

  useLayoutEffect(() => {
    if (!parent.current) return;
    const hide = open.show(parent.current);
    const stops = [
      language.subscribe(() => open.followLanguage()),
      // The game changes while CodeMirror tells of a change, and CodeMirror takes no new change until that is over.
      game.unsaved.subscribe(() => void open.followGame().catch(() => undefined)),
      game.isChecking.subscribe(() => void showLatestMarks().catch(notifyFailure)),
      effect(revealPlaceInAddress),
    ];
    return () => {
      for (const stop of stops) stop();
      hide();
    };
  }, [open]);

  /** While a check runs, the findings are those of an older text, and CodeMirror moves their marks along. */
  async function showLatestMarks(): Promise<void> {
    // A check also starts when the folder has been read again. The new text must not wait for its end.
    await open.followGame().catch(() => undefined);
    if (game.isChecking.peek()) return;
    const findings = game.failure.peek() === undefined ? game.findings.peek() : undefined;
    open.showMarks(marksByFile(findings).get(file) ?? []);
  }

  function revealPlaceInAddress(): void {
    const { query } = route.value;
    const line = Number.parseInt(query.get("line") ?? "");
    const column = Number.parseInt(query.get("column") ?? "") || 1;
    if (query.get("file") === file && line > 0) open.reveal({ line, column });
  }

  return <div ref={parent} class="editor-code" />;
}

function Toolbar({ open }: { open: OpenFile }): VNode {
  const game = useGame();
  const { file, kind, built_in: isBuiltIn } = open.listed;
  const name = game.shortName(file);
  const tools = [
    { label: t("Find", "Buscar"), keys: "Ctrl+F", run: () => open.view && openSearchPanel(open.view) },
    { label: t("Definition", "Definición"), keys: "F12", run: () => open.goToDefinition() },
    { label: t("Uses", "Usos"), keys: t("Shift+F12", "Mayús+F12"), run: () => open.findUses() },
    ...(isBuiltIn ? [] : [{ label: t("Rename", "Renombrar"), keys: "F2", run: () => open.startRename() }]),
  ];
  return (
    <div class="row editor-toolbar">
      <h2 class="clipped">{name}</h2>
      {isBuiltIn && (
        <span class="tag">
          <Icon name="lock" /> {t("Built in: read only", "Integrado: solo lectura")}
        </span>
      )}
      <div class="row push">
        {tools.map(({ label, keys, run }) => (
          <button key={keys} type="button" class="quiet" title={keys} onClick={run}>
            {label}
          </button>
        ))}
        {kind === "scenarios" && !isBuiltIn && (
          <a class="button" href={link(["editor", "scenarios"], { only: name })}>
            <Icon name="play" /> {t("Run", "Ejecutar")}
          </a>
        )}
      </div>
    </div>
  );
}

function EncodingAdvice({ open }: { open: OpenFile }): VNode | null {
  const game = useGame();
  const { file } = open.listed;
  const hasFault = game.findings.value?.diagnostics.some(
    (finding) => finding.code === "encoding" && finding.file === file,
  );
  const encoding = useWork(hasFault ? file : undefined, () => game.ask("file_text", { file })).report
    ?.encoding;
  const isChanged = game.unsaved.value.get(file)?.startsWith(BOM) ?? false;
  if (encoding === undefined || encoding.startsWith("utf8") || isChanged) return null;
  return (
    <div class="row callout warning editor-advice">
      {t(
        "This file is not in UTF-8. Saving keeps it as it is.",
        "Este archivo no está en UTF-8. Al guardar se queda como está.",
      )}
      <button type="button" class="push" onClick={() => open.changeToUtf8()}>
        {t("Change it to UTF-8", "Pasarlo a UTF-8")}
      </button>
    </div>
  );
}

function StatusLine({ open }: { open: OpenFile }): VNode {
  const line = number(open.cursor.value.line);
  const column = number(open.cursor.value.column);
  const hints = t(
    "Ctrl+Space: suggest · F1: explain · Ctrl+.: fix · Esc, Tab: leave",
    "Ctrl+Espacio: sugerir · F1: explicar · Ctrl+.: corregir · Esc, Tab: salir",
  );
  return (
    <div class="editor-status soft">
      <span>{t(`Line ${line}, column ${column}`, `Línea ${line}, columna ${column}`)}</span>
      {!open.listed.built_in && <span class="clipped push">{hints}</span>}
    </div>
  );
}
