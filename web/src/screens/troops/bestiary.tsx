// Every troop and building by faction, beside the sheet of one.
import type { VNode } from "preact";

import { link, route, setQuery } from "../../app/route";
import { useAnswer } from "../../game/hooks";
import { LongList } from "../../ui/long-list";
import { SearchField } from "../../ui/search-field";
import { Answered } from "../../ui/states";
import { number, searchable, t } from "../../words";
import type { Overview } from "./names";
import { TroopSheet } from "./sheet";

export function Bestiary({ overview }: { overview: Overview }): VNode {
  const { path, query } = route.value;
  const search = query.get("search") ?? "";
  const everyone = overview.factions.flatMap(({ faction, members }) =>
    overview.members.filter(({ id }) => members.includes(id)).map((member) => ({ ...member, faction })),
  );
  const wanted = searchable(search.trim());
  const shown = everyone.filter(({ id, name, faction }) =>
    searchable(`${name} ${id} ${faction?.name ?? ""}`).includes(wanted),
  );
  const chosen = everyone.find(({ id }) => id === path[2]) ?? shown[0] ?? everyone[0];
  const answer = useAnswer("troops_show", chosen && { name: chosen.id });
  const searchLabel = t("Search by name or faction", "Buscar por nombre o facción");
  return (
    <div class="split troops-bestiary">
      <div class="card troops-list">
        <SearchField label={searchLabel} value={search} onInput={(typed) => setQuery({ search: typed })} />
        {shown.length === 0 && (
          <p class="small soft">{t("Nothing has that name.", "No hay nada con ese nombre.")}</p>
        )}
        <LongList
          label={t("Bestiary", "Bestiario")}
          items={shown}
          rowHeight={46}
          current={chosen && shown.indexOf(chosen)}
        >
          {(member) => (
            <a
              class="list-row"
              href={link(["troops", "bestiary", member.id], { search })}
              aria-current={member === chosen}
            >
              <span class="troops-member">
                <span class="clipped">{member.name}</span>
                <small class="clipped">
                  {[member.faction?.name, member.is_building && t("building", "edificio")]
                    .filter(Boolean)
                    .join(" · ")}
                </small>
              </span>
              <small class="push" title={t("Cost", "Coste")}>
                {number(member.cost)}
              </small>
            </a>
          )}
        </LongList>
      </div>
      <section class="card stack scroll troops-sheet" aria-label={chosen?.name} tabIndex={0}>
        <Answered answer={answer}>
          {(sheet) => "hp" in sheet && <TroopSheet overview={overview} sheet={sheet} />}
        </Answered>
      </section>
    </div>
  );
}
