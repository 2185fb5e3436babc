// The dex: a list of one kind with a search, beside the page that is chosen in it.
import "./dex.css";

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";

import { go, link, route, setQuery } from "../../app/route";
import { useAnswer } from "../../game/hooks";
import { Icon } from "../../ui/icon";
import { LongList } from "../../ui/long-list";
import { useLooks } from "../../ui/looks";
import { Screen } from "../../ui/screen";
import { Answered, Empty } from "../../ui/states";
import { TypeBadge } from "../../ui/type-badge";
import { number, t } from "../../words";
import { Entry } from "./entry";
import { ExportDialog } from "./export-dialog";
import { isKind, type Kind, KINDS, type Listing, pageLink } from "./kinds";
import { Portrait } from "./portrait";
import { searchIn } from "./search";

const ROW_HEIGHT = 50;

export function DexScreen(): VNode {
  const { path, query } = route.value;
  const kind = isKind(path[1]) ? path[1] : "species";
  const typed = query.get("q") ?? "";
  const [isExporting, setExporting] = useState(false);
  const index = useAnswer("dex_index", {});
  const types = useLooks().types.value;
  const search = useMemo(
    () => searchIn(index.report?.entries ?? [], (type) => types.get(type)?.name ?? type),
    [index.report, types],
  );
  const found = useMemo(() => search(typed), [search, typed]);

  const tabs = (Object.keys(KINDS) as Kind[]).map((other) => {
    const count = found.filter((entry) => entry.kind === other).length;
    const label = typed.trim() === "" ? KINDS[other]() : `${KINDS[other]()} (${number(count)})`;
    return { label, href: link(["dex", other], { q: typed }), isCurrent: other === kind };
  });
  const exportButton = (
    <button type="button" onClick={() => setExporting(true)}>
      <Icon name="download" />
      {t("Export the wiki", "Exportar la wiki")}
    </button>
  );
  return (
    <Screen title="Dex" tabs={tabs} actions={exportButton} fills>
      <Answered answer={index}>
        {({ entries }) => {
          const id = path[2] ?? entries.find((entry) => entry.kind === kind)?.id;
          return (
            <div class="split dex">
              <Results kind={kind} chosen={id} typed={typed} found={found} />
              {id === undefined ? <NoneOfKind /> : <Entry kind={kind} id={id} index={entries} />}
            </div>
          );
        }}
      </Answered>
      {isExporting && <ExportDialog onClose={() => setExporting(false)} />}
    </Screen>
  );
}

function NoneOfKind(): VNode {
  return (
    <Empty icon="dex" title={t("This game has none yet", "Este juego aún no tiene nada de esto")}>
      <p>
        {t(
          "The dex is made from the game's PBS files and maps. What you add there shows up here.",
          "La dex se hace con los archivos PBS y los mapas del juego. Lo que añadas allí aparecerá aquí.",
        )}
      </p>
    </Empty>
  );
}

interface ResultsProps {
  kind: Kind;
  chosen: string | undefined;
  typed: string;
  /** Of every kind, with the best first. */
  found: Listing[];
}

function Results({ kind, chosen, typed, found }: ResultsProps): VNode {
  const listed = found.filter((entry) => entry.kind === kind);
  const best = listed[0] ?? found[0];
  // The same part of the page stays open, so that one value can be changed in many entries.
  const linkTo = (entry: Listing): string =>
    pageLink(entry.kind, entry.id, { q: typed, tab: route.value.query.get("tab") ?? undefined });
  return (
    <div class="card dex-results">
      <form
        role="search"
        onSubmit={(event) => {
          event.preventDefault();
          if (best) go(linkTo(best));
        }}
      >
        <input
          type="search"
          aria-label={t("Search the dex", "Buscar en la dex")}
          placeholder={t("Search by name, ID or type", "Busca por nombre, ID o tipo")}
          autocomplete="off"
          spellcheck={false}
          value={typed}
          onInput={(event) => setQuery({ q: event.currentTarget.value })}
        />
      </form>
      <div role="status" class="soft dex-nothing">
        {listed.length === 0 && typed !== "" && (
          <p>
            {t("Nothing here matches.", "Aquí no hay resultados.")}{" "}
            {best && (
              <a href={linkTo(best)}>
                {KINDS[best.kind]()}: {best.name}
              </a>
            )}
          </p>
        )}
      </div>
      <LongList
        key={`${kind} ${typed}`}
        label={KINDS[kind]()}
        items={listed}
        rowHeight={ROW_HEIGHT}
        current={listed.findIndex((entry) => entry.id === chosen)}
      >
        {(entry, _, isTabStop) => (
          <a
            class="list-row"
            href={linkTo(entry)}
            tabIndex={isTabStop ? 0 : -1}
            aria-current={entry.id === chosen ? "page" : undefined}
          >
            {(entry.icon ?? kind === "species") && <Portrait entry={entry} path={entry.icon} size={40} />}
            <span class="dex-row-words">
              <span class="clipped">{entry.name}</span>
              <small class="clipped">
                {entry.types.map((type) => (
                  <TypeBadge key={type} type={type} />
                ))}
                {entry.summary}
              </small>
            </span>
          </a>
        )}
      </LongList>
    </div>
  );
}
