// A page of the wiki, drawn from the engine's tables.
import { createContext, Fragment, type VNode } from "preact";
import { useContext } from "preact/hooks";

import { link } from "../../app/route";
import type { Report } from "../../engine/project";
import { Empty } from "../../ui/states";
import { TypeBadge } from "../../ui/type-badge";
import { t } from "../../words";
import { useFirstRows } from "./first-rows";
import { type Listing, pageLink } from "./kinds";
import { Portrait } from "./portrait";

type Table = Report<"dex_entry">["page"]["tables"][number];
type Piece = Report<"dex_entry">["page"]["badges"][number];

/** The index's species, whose types colour a stand-in. */
export const SpeciesById = createContext(new Map<string, Listing>());

export function Overview({ entry }: { entry: Report<"dex_entry"> }): VNode {
  const { tables } = entry.page;
  return (
    <>
      {!entry.is_complete && (
        <p class="callout warning">
          {t(
            "Evolutions and chains of parents are missing, because a rule file has an error.",
            "Faltan las evoluciones y las cadenas de crianza, porque un archivo de reglas tiene un error.",
          )}{" "}
          <a href={link(["problems"])}>{t("See the problems", "Ver los problemas")}</a>
        </p>
      )}
      {tables.length === 0 && (
        <Empty icon="dex" title={t("Nothing in the game has it yet", "Aún no lo tiene nada del juego")} />
      )}
      <div class="dex-tables">
        {tables.map((table, index) => (
          <Part key={index} table={table} />
        ))}
      </div>
    </>
  );
}

function Part({ table }: { table: Table }): VNode {
  const { rows, showMore } = useFirstRows(table.rows);
  const isFacts = !table.is_grid && table.headings.length === 0;
  return (
    <section class={isFacts ? "card" : "card dex-wide"}>
      <h3>{table.title}</h3>
      {table.is_grid && (
        <ul class="dex-cards">
          {rows.map((row, index) => (
            <li key={index}>
              {row.map((pieces, column) => (
                <div key={column}>
                  <Cell pieces={pieces} iconSize={64} />
                </div>
              ))}
            </li>
          ))}
        </ul>
      )}
      {isFacts && (
        <dl>
          {rows.map(([label = [], value = []], index) => (
            <Fragment key={index}>
              <dt>
                <Cell pieces={label} />
              </dt>
              <dd>
                <Cell pieces={value} />
              </dd>
            </Fragment>
          ))}
        </dl>
      )}
      {table.headings.length > 0 && (
        <table>
          <thead>
            <tr>
              {table.headings.map((heading, column) => (
                <th key={column} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>
                {row.map((pieces, column) => (
                  <td key={column}>
                    <Cell pieces={pieces} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {showMore}
    </section>
  );
}

/** Pieces side by side. With `iconSize`, a species is always pictured. */
export function Cell({ pieces, iconSize }: { pieces: Piece[]; iconSize?: number }): VNode {
  return (
    <span>
      {pieces.map((piece, index) => (
        <Fragment key={index}>
          {index > 0 && (piece.is_listed ? ", " : " ")}
          <OnePiece piece={piece} iconSize={iconSize} />
        </Fragment>
      ))}
    </span>
  );
}

function OnePiece({ piece, iconSize }: { piece: Piece; iconSize?: number }): VNode {
  const speciesById = useContext(SpeciesById);
  const { entry, text } = piece;
  if (typeof piece.bar === "number") {
    return (
      <span class="dex-bar">
        <b>{text}</b>
        <span>
          <i style={{ width: `${piece.bar}%` }} />
        </span>
      </span>
    );
  }
  if (!entry) return <>{text}</>;
  const href = pageLink(entry.kind, entry.id);
  if (entry.kind === "types") {
    return (
      <a href={href}>
        <TypeBadge type={entry.id} />
      </a>
    );
  }
  const species = entry.kind === "species" && iconSize ? speciesById.get(entry.id) : undefined;
  if (!piece.icon && !species) return <a href={href}>{text}</a>;
  return (
    <a class="dex-pictured" href={href}>
      <Portrait entry={species} path={piece.icon} size={iconSize ?? 32} />
      {text}
    </a>
  );
}
