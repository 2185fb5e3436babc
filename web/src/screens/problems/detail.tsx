// One finding: what is wrong, where, and what to do.
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { route, setQuery } from "../../app/route";
import { useGame, useWork } from "../../game/hooks";
import { Icon } from "../../ui/icon";
import { LongList } from "../../ui/long-list";
import { notifyFailure } from "../../ui/notices";
import { Sentence } from "../../ui/states";
import { counted, t } from "../../words";
import { capitalised, type Entry, type Finding, meaningOf, repeatsOf, severityName } from "./finding";
import { OneFix } from "./fixes";
import { openSettings, SETTINGS_FILE } from "./new-text";
import { editorLink, EventDirections, FilePlace, LinesAround, type Place, placeName } from "./places";

const PLACE_HEIGHT = 30;
const PLACES_IN_SIGHT = 6.5;

/** With `isStale`, the files have changed since the finding was made, so its fix must wait. */
export function FindingDetail({ entry, isStale }: { entry: Entry; isStale: boolean }): VNode {
  const game = useGame();
  const frame = useRef<HTMLElement>(null);
  useLayoutEffect(() => frame.current?.scrollTo(0, 0), [entry.key]);

  const { finding } = entry;
  const places = [finding, ...repeatsOf(finding)];
  const place = places[Number(route.value.query.get("place"))] ?? finding;
  const context = finding.related.filter((other) => other.relation === "context");
  return (
    <section
      ref={frame}
      class="card stack scroll problems-detail"
      aria-label={t("The chosen finding", "El hallazgo elegido")}
      tabIndex={0}
    >
      <p class="row small soft">
        <span class={`tag ${finding.severity}`}>{severityName(finding.severity)}</span>
        {meaningOf(finding.severity)}
      </p>
      <h2>
        <Sentence text={capitalised(finding.message)} />
      </h2>
      {finding.help && (
        <div class="callout problems-help">
          <p>
            <Sentence text={capitalised(withoutCommand(finding.help))} />
          </p>
          {finding.help.includes(SETTINGS_FILE) && (
            <button type="button" onClick={() => void openSettings(game).catch(notifyFailure)}>
              {t("Open", "Abrir")} {SETTINGS_FILE}
            </button>
          )}
        </div>
      )}
      <div class={`stack ${finding.severity}`}>
        <Whereabouts place={place} />
      </div>
      {context.map((other, index) => (
        <div key={index} class="stack">
          <p class="row small">
            <b>
              <Sentence text={capitalised(other.message)} />
            </b>
            {other.event ? placeName(game, other) : <FilePlace file={other.file} line={other.line} />}
          </p>
          <LinesAround place={other} />
        </div>
      ))}
      <OneFix key={entry.key} finding={finding} isStale={isStale} onApplied={() => frame.current?.focus()} />
      {places.length > 1 && <Places places={places} chosen={places.indexOf(place)} />}
      <Explanation code={finding.code} />
    </section>
  );
}

/** Some help ends by naming a command that lists more such places. Here, the list below has them all. */
function withoutCommand(help: string): string {
  return help.replace(/; `rulepack \w+`[^;]*$/, "");
}

function Whereabouts({ place }: { place: Place }): VNode {
  const game = useGame();
  if (place.event) {
    return (
      <>
        <h3>{t("Where it is in RPG Maker", "Dónde está en RPG Maker")}</h3>
        <EventDirections event={place.event} />
        <LinesAround place={place} />
        <p class="small soft">
          {t(
            "To change the event, open it in RPG Maker and save there. Then read the folder again here.",
            "Para cambiar el evento, ábrelo en RPG Maker y guarda allí. Después vuelve a leer la carpeta aquí.",
          )}
        </p>
      </>
    );
  }
  const href = editorLink(game, place.file, place.line, place.marked?.column);
  return (
    <>
      <div class="row">
        <h3>{placeName(game, place)}</h3>
        {href && (
          <a class="button push" href={href}>
            <Icon name="editor" />
            {t("Open in the editor", "Abrir en el editor")}
          </a>
        )}
      </div>
      <LinesAround place={place} />
      {!href && <p class="small soft">{outsideAdvice(place.file)}</p>}
    </>
  );
}

/** Where to change a file that the editor does not have. */
function outsideAdvice(file: string): string {
  if (/\bScripts\.rxdata/i.test(file)) {
    return t(
      "This is in the game's scripts. Open them in RPG Maker's Script Editor (F11).",
      "Esto está en los scripts del juego. Ábrelos en el Editor de scripts de RPG Maker (F11).",
    );
  }
  if (/\.rb$/i.test(file)) {
    return t(
      "This is in a script. Change it in your text editor, and then read the folder again here.",
      "Esto está en un script. Cámbialo en tu editor de texto y vuelve a leer la carpeta aquí.",
    );
  }
  return t(
    "This file cannot be edited here. Change it in the game's folder, and then read the folder again.",
    "Este archivo no se puede editar aquí. Cámbialo en la carpeta del juego y vuelve a leerla.",
  );
}

function Places({ places, chosen }: { places: (Place & { message: string })[]; chosen: number }): VNode {
  const game = useGame();
  const label = counted(places.length, "", t("places have this problem", "sitios tienen este problema"));
  return (
    <>
      <h3>{label}</h3>
      <div
        class="problems-places"
        style={{ height: `${Math.min(places.length, PLACES_IN_SIGHT) * PLACE_HEIGHT}px` }}
      >
        <LongList label={label} items={places} rowHeight={PLACE_HEIGHT} current={chosen}>
          {(place, index) => (
            <button
              type="button"
              class="list-row small"
              aria-current={index === chosen}
              onClick={() => setQuery({ place: index })}
              onFocus={() => setQuery({ place: index })}
              tabIndex={index === chosen ? 0 : -1}
            >
              <span class="soft">{placeName(game, place)}</span>
              <span class="clipped">
                <Sentence text={capitalised(place.message)} />
              </span>
            </button>
          )}
        </LongList>
      </div>
    </>
  );
}

function Explanation({ code }: { code: Finding["code"] }): VNode | null {
  const game = useGame();
  const { report } = useWork("explain", () => game.askAlone("explain", {}));
  const check = report && "checks" in report ? report.checks.find(({ name }) => name === code) : undefined;
  if (!check) return null;
  return (
    <div class="problems-explanation small">
      <h3>
        {t("About this kind of problem", "Sobre este tipo de problema")} <code>{code}</code>
      </h3>
      <p>
        <Sentence text={check.explanation} />
      </p>
    </div>
  );
}
