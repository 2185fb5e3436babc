import "./header.css";

import { effect } from "@preact/signals";
import type { VNode } from "preact";

import type { Game } from "../game/game";
import { Icon } from "../ui/icon";
import { language, type Language, LANGUAGES, number, t } from "../words";
import { closeGame, readAgain } from "./opening";
import { preference } from "./preference";
import { link } from "./route";
import { SaveControls } from "./save-controls";
import { currentScreen, SCREENS } from "./screens";

const systemsTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
const theme = preference<"light" | "dark">("theme", ["light", "dark"], systemsTheme);

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

export function Header({ game }: { game: Game | undefined }): VNode {
  const isDark = theme.value === "dark";
  const themeLabel = isDark
    ? t("Use light colours", "Usar colores claros")
    : t("Use dark colours", "Usar colores oscuros");
  return (
    <header class="header">
      {game ? <GameName game={game} /> : <span class="brand">rulepack</span>}
      {game && <Screens game={game} />}
      <div class="row push">
        {game && <SaveControls game={game} />}
        <select
          class="quiet"
          aria-label={t("Language", "Idioma")}
          value={language.value}
          onChange={(event) => (language.value = event.currentTarget.value as Language)}
        >
          {Object.entries(LANGUAGES).map(([code, name]) => (
            <option key={code} value={code} lang={code}>
              {name}
            </option>
          ))}
        </select>
        <button
          type="button"
          class="quiet"
          aria-label={themeLabel}
          title={themeLabel}
          onClick={() => (theme.value = isDark ? "light" : "dark")}
        >
          <Icon name="theme" />
        </button>
      </div>
    </header>
  );
}

function GameName({ game }: { game: Game }): VNode {
  const closeLabel = t("Open another game", "Abrir otro juego");
  const againLabel = t("Read the folder again", "Volver a leer la carpeta");
  return (
    <div class="game-name">
      <button type="button" class="quiet" aria-label={closeLabel} title={closeLabel} onClick={closeGame}>
        <Icon name="folder" />
      </button>
      <span class="brand" title={game.name}>
        {game.name}
      </span>
      {game.folder.handle && (
        <button
          type="button"
          class="quiet"
          aria-label={againLabel}
          title={againLabel}
          onClick={() => void readAgain(game)}
        >
          <Icon name="again" />
        </button>
      )}
    </div>
  );
}

function Screens({ game }: { game: Game }): VNode {
  const findings = game.findings.value?.diagnostics ?? [];
  const errorCount = findings.filter((finding) => finding.severity === "error").length;
  return (
    <nav aria-label={t("Screens", "Pantallas")}>
      {SCREENS.map((screen) => (
        <a
          key={screen.id}
          href={link([screen.id])}
          aria-current={screen === currentScreen() ? "page" : undefined}
          aria-busy={screen.id === "problems" && game.isChecking.value}
        >
          <Icon name={screen.id} />
          {screen.label()}
          {screen.id === "problems" && errorCount > 0 && <span class="tag error">{number(errorCount)}</span>}
        </a>
      ))}
    </nav>
  );
}
