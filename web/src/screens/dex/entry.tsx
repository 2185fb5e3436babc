// One page of the dex: its head, and then its overview, its values or its uses.
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

import { route } from "../../app/route";
import type { Report } from "../../engine/project";
import { useGame, useWork } from "../../game/hooks";
import { Answered } from "../../ui/states";
import { t } from "../../words";
import { type Kind, type Listing, pageLink } from "./kinds";
import { Cell, Overview, SpeciesById } from "./overview";
import { Portrait } from "./portrait";
import { Uses } from "./uses";
import { Values } from "./values";

interface Props {
  kind: Kind;
  /** As the address has it, so it may also be a name. */
  id: string;
  index: Listing[];
}

export function Entry({ kind, id, index }: Props): VNode {
  const game = useGame();
  // The last page stays in sight until the next has come, so it brings its own kind along.
  const answer = useWork(`${kind} ${id}`, async () => ({
    kind,
    entry: await game.ask("dex_entry", { kind, record: id }),
  }));
  const species = useMemo(
    () => new Map(index.filter((entry) => entry.kind === "species").map((entry) => [entry.id, entry])),
    [index],
  );
  return (
    <SpeciesById.Provider value={species}>
      <Answered answer={answer}>
        {(shown) => (
          <Page
            key={`${shown.kind} ${shown.entry.id}`}
            {...shown}
            listing={shown.kind === "species" ? species.get(shown.entry.id) : undefined}
            isBusy={answer.isLoading}
          />
        )}
      </Answered>
    </SpeciesById.Provider>
  );
}

interface PageProps {
  kind: Kind;
  entry: Report<"dex_entry">;
  /** Only for a species. */
  listing: Listing | undefined;
  isBusy: boolean;
}

function Page({ kind, entry, listing, isBusy }: PageProps): VNode {
  const { page } = entry;
  const { query } = route.value;
  const tabs = [
    { id: "", label: t("Overview", "Resumen") },
    { id: "values", label: t("Change values", "Cambiar valores") },
  ];
  // Nothing names a map by an ID.
  if (kind !== "places") tabs.push({ id: "uses", label: t("What uses it", "Dónde se usa") });
  const tab = tabs.find(({ id }) => id === query.get("tab"))?.id ?? "";
  return (
    <article class="scroll stack dex-page" aria-label={page.title} aria-busy={isBusy}>
      <div class="card dex-head">
        {(page.picture ?? listing) && (
          <Portrait entry={listing} path={page.picture} size={kind === "items" ? 96 : 128} />
        )}
        <div class="stack">
          <div class="row">
            <h2>{page.title}</h2>
            <Cell pieces={page.badges} />
            <code class="push soft">{entry.id}</code>
          </div>
          {page.description !== "" && <p>{page.description}</p>}
          <nav class="tabs" aria-label={page.title}>
            {tabs.map(({ id, label }) => (
              <a
                key={id}
                href={pageLink(kind, entry.id, { q: query.get("q") ?? undefined, tab: id })}
                aria-current={id === tab ? "page" : undefined}
              >
                {label}
              </a>
            ))}
          </nav>
        </div>
      </div>
      {tab === "" && <Overview entry={entry} />}
      {tab === "values" && <Values records={entry.records} />}
      {tab === "uses" && <Uses kind={kind} id={entry.id} />}
    </article>
  );
}
