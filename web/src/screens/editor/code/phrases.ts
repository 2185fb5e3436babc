// The words of CodeMirror's own panels and announcements.
import { EditorState, type Extension } from "@codemirror/state";

import { t } from "../../../words";

const SPANISH = {
  "Control character": "Carácter de control",
  "Selection deleted": "Selección borrada",
  Completions: "Sugerencias",
  Diagnostics: "Problemas",
  "No diagnostics": "No hay problemas",
  Find: "Buscar",
  Replace: "Reemplazar por",
  next: "siguiente",
  previous: "anterior",
  all: "todas",
  "match case": "distinguir mayúsculas",
  regexp: "expresión regular",
  "by word": "palabras enteras",
  replace: "reemplazar",
  "replace all": "reemplazar todas",
  close: "cerrar",
  "current match": "coincidencia actual",
  "on line": "en la línea",
  "replaced $ matches": "$ coincidencias reemplazadas",
  "replaced match on line $": "coincidencia reemplazada en la línea $",
  "Go to line": "Ir a la línea",
  go: "ir",
};

/** In the page's language. */
export function phrases(): Extension {
  const entries = Object.entries(SPANISH).map(
    ([english, spanish]) => [english, t(english, spanish)] as const,
  );
  return EditorState.phrases.of(Object.fromEntries(entries));
}
