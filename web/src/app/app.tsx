import type { VNode } from "preact";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";

import type { Game } from "../game/game";
import { OpenGame } from "../game/hooks";
import { Notices, notifyFailure } from "../ui/notices";
import { Empty, Failure } from "../ui/states";
import { messageOf, t } from "../words";
import { Header } from "./header";
import { catchUp, openGame } from "./opening";
import { finishTyping } from "./save-controls";
import { currentScreen, type ScreenEntry } from "./screens";
import { Welcome } from "./welcome";

export function App(): VNode {
  const game = openGame.value;
  const main = useRef<HTMLElement>(null);
  const title = game ? `${currentScreen().label()} · ${game.name} · rulepack` : "rulepack";
  useEffect(() => {
    document.title = title;
  }, [title]);
  return (
    <OpenGame.Provider value={game}>
      {game && (
        <button type="button" class="skip" onClick={() => main.current?.focus()}>
          {t("Skip to the contents", "Saltar al contenido")}
        </button>
      )}
      <Header game={game} />
      <main ref={main} tabIndex={-1}>
        {game ? <Workbench key={game.key} game={game} /> : <Welcome />}
      </main>
      <Notices />
    </OpenGame.Provider>
  );
}

function warnOfLoss(game: Game, leaving: Event): void {
  finishTyping();
  if (game.formChanges.isBusy || game.drafts.areAtRisk) leaving.preventDefault();
}

function Workbench({ game }: { game: Game }): VNode {
  useEffect(() => {
    const listening = new AbortController();
    const until = { signal: listening.signal };
    addEventListener("focus", () => void catchUp(game).catch(notifyFailure), until);
    addEventListener("beforeunload", (event) => warnOfLoss(game, event), until);
    return () => listening.abort();
  }, [game]);
  const screen = currentScreen();
  const failure = game.failure.value;
  return (
    <>
      {failure !== undefined && <Failure message={failure} />}
      {!game.drafts.areKept.value && (
        <Failure
          message={t(
            "The browser has no room to keep your unsaved edits. Save before you close this page.",
            "El navegador no tiene sitio para conservar tus cambios. Guarda antes de cerrar esta página.",
          )}
        />
      )}
      <Guarded key={screen.id} screen={screen} />
    </>
  );
}

/** A fault in one screen leaves the others, and saving, in working order. */
function Guarded({ screen }: { screen: ScreenEntry }): VNode {
  const [fault, tryAgain] = useErrorBoundary((error) => console.error(error)) as [unknown, () => void];
  if (!fault) return <screen.Contents />;
  return (
    <Empty icon="problems" title={t("This screen has failed", "Esta pantalla ha fallado")}>
      <p>
        {t("Your edits are safe.", "Tus cambios están a salvo.")} ({messageOf(fault)})
      </p>
      <button type="button" onClick={tryAgain}>
        {t("Try again", "Reintentar")}
      </button>
    </Empty>
  );
}
