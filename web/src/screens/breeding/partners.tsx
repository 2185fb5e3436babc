// Who a species can breed with.
import type { VNode } from "preact";

import { field, link, setQuery } from "../../app/route";
import type { Report } from "../../engine/project";
import { useAnswer } from "../../game/hooks";
import { LongList } from "../../ui/long-list";
import { RecordField, useRecords } from "../../ui/record-fields";
import { SpeciesSprite } from "../../ui/sprite";
import { Answered, Empty } from "../../ui/states";
import { counted, searchable, t } from "../../words";
import { oddsLink, parentLine } from "./address";
import { genderName } from "./names";

const ROW_HEIGHT = 42;

export function Partners({ species }: { species: string }): VNode {
  const answer = useAnswer("breed_partners", { species });
  return (
    <div class="split">
      <div class="card stack">
        <RecordField
          label={t("Species", "Especie")}
          kind="species"
          value={species}
          onChange={(id) => setQuery({ species: id, q: undefined })}
        />
        <div class="breeding-portrait">
          <SpeciesSprite species={species} size={160} />
        </div>
        <p class="row">
          <span class="soft">{t("Egg groups", "Grupos huevo")}</span>
          {answer.report?.egg_groups.map((group) => (
            <span key={group} class="tag note">
              {group}
            </span>
          ))}
        </p>
        <a href={link(["breeding", "chain"], { species })}>{t("Its egg moves", "Sus movimientos huevo")}</a>
        <a href={link(["dex", "species", species])}>{t("See it in the dex", "Verlo en la dex")}</a>
      </div>
      <div class="card stack">
        <Answered answer={answer}>{(report) => <List report={report} />}</Answered>
      </div>
    </div>
  );
}

function List({ report }: { report: Report<"breed_partners"> }): VNode {
  const { nameOf } = useRecords("species");
  const all = [...Map.groupBy(report.partners, (partner) => partner.species)];
  const typed = field("q") ?? "";
  const found = all.filter(([id]) => searchable(`${nameOf(id)} ${id}`).includes(searchable(typed.trim())));
  const own = nameOf(report.species);
  if (all.length === 0) {
    return (
      <Empty icon="breeding" title={t(`${own} cannot breed`, `${own} no puede criar`)}>
        {t(
          "No species can have an egg with it. Its egg groups and its gender decide that.",
          "Ninguna especie puede tener un huevo con esta. Eso depende de sus grupos huevo y de su sexo.",
        )}
      </Empty>
    );
  }
  return (
    <>
      <div class="row">
        <h2>{counted(all.length, t("partner", "pareja"), t("partners", "parejas"))}</h2>
        <span class="soft small">
          {t("Choose a pair to see its odds.", "Elige una para ver sus probabilidades.")}
        </span>
        <input
          type="search"
          class="push"
          aria-label={t("Search the partners", "Buscar entre las parejas")}
          placeholder={t("Search", "Buscar")}
          value={typed}
          onInput={(event) => setQuery({ q: event.currentTarget.value })}
        />
      </div>
      {found.length === 0 && (
        <p class="soft">{t("No partner has that name.", "Ninguna pareja se llama así.")}</p>
      )}
      <LongList label={t("Partners", "Parejas")} items={found} rowHeight={ROW_HEIGHT}>
        {([id, pairs]) => (
          <div class="breeding-partner">
            <SpeciesSprite species={id} side="icon" />
            <a class="clipped" href={link(["dex", "species", id])}>
              {nameOf(id)}
            </a>
            {pairs.map((pair) => (
              <a
                key={`${pair.own_gender} ${pair.gender}`}
                class="button"
                href={oddsLink(
                  parentLine({ species: report.species, gender: pair.own_gender }),
                  parentLine(pair),
                )}
              >
                {genderName(pair.gender)}, {t("with", "con")} {own} (
                {genderName(pair.own_gender).toLowerCase()})
              </a>
            ))}
          </div>
        )}
      </LongList>
    </>
  );
}
