// A species' egg moves, and the chain of parents that brings each one.
import type { VNode } from "preact";

import { field, link, route, setQuery } from "../../app/route";
import type { Report } from "../../engine/project";
import { useAnswer } from "../../game/hooks";
import { CheckField, RecordField, useRecords } from "../../ui/record-fields";
import { Answered, Empty } from "../../ui/states";
import { counted, t } from "../../words";
import { Diagram } from "./diagram";

type Found = Report<"breed_chain_worded">;

export function Chains({ species }: { species: string }): VNode {
  const moves = useRecords("moves");
  const request = { species, any_parent: field("any_parent") !== undefined };
  const eggMoves = useAnswer("breed_chain_worded", request);
  const rows = [
    ...(eggMoves.report?.chains ?? []).map(({ move, steps }) => ({ move, eggs: steps.length })),
    ...(eggMoves.report?.unreachable ?? []).map(({ move }) => ({ move, eggs: undefined })),
  ];
  const move = field("move") ?? rows[0]?.move;
  const isOtherMove = move !== undefined && eggMoves.report && !rows.some((row) => row.move === move);
  const other = useAnswer("breed_chain_worded", isOtherMove ? { ...request, move } : undefined);
  const here = Object.fromEntries(route.value.query);
  return (
    <div class="split">
      <div class="card stack">
        <RecordField
          label={t("Species", "Especie")}
          kind="species"
          value={species}
          onChange={(id) => setQuery({ species: id, move: undefined })}
        />
        <RecordField
          label={t("Move", "Movimiento")}
          kind="moves"
          value={move}
          onChange={(id) => setQuery({ move: id })}
        />
        <CheckField
          label={t("Allow parents that players cannot get", "Admitir progenitores que no se consiguen")}
          isOn={request.any_parent}
          onChange={(isOn) => setQuery({ any_parent: isOn ? 1 : undefined })}
        />
        <nav class="scroll" aria-label={t("Its egg moves", "Sus movimientos huevo")}>
          {rows.map((row) => (
            <div key={row.move}>
              <a
                class="list-row"
                href={link(["breeding", "chain"], { ...here, move: row.move })}
                aria-current={row.move === move}
              >
                <span class="clipped">{moves.nameOf(row.move)}</span>
                {row.eggs === undefined ? (
                  <span class="tag warning push">{t("no chain", "sin cadena")}</span>
                ) : (
                  <small class="push">{counted(row.eggs, t("egg", "huevo"), t("eggs", "huevos"))}</small>
                )}
              </a>
            </div>
          ))}
        </nav>
      </div>
      <div class="card stack awaits" aria-busy={eggMoves.isLoading || other.isLoading}>
        <Answered answer={isOtherMove ? other : eggMoves}>
          {(found) => <OneMove found={found} move={move} />}
        </Answered>
      </div>
    </div>
  );
}

function OneMove({ found, move }: { found: Found; move: string | undefined }): VNode | null {
  const species = useRecords("species");
  const moves = useRecords("moves");
  if (move === undefined) {
    return (
      <Empty icon="breeding" title={t("It has no egg moves", "No tiene movimientos huevo")}>
        {t(
          "Choose another species, or any move to see how this one could get it.",
          "Elige otra especie, o cualquier movimiento para ver cómo podría conseguirlo esta.",
        )}
      </Empty>
    );
  }
  const index = found.chains.findIndex((chain) => chain.move === move);
  const chain = found.chains[index];
  if (chain) return <Diagram chain={chain} start={found.starts[index] ?? ""} />;
  const missing = found.unreachable.find((other) => other.move === move);
  if (!missing) return null;
  const what = moves.nameOf(move);
  const who = species.nameOf(missing.species);
  const needs = (missing.needs ?? []).map(species.nameOf).join(", ");
  return (
    <Empty
      icon="problems"
      title={t(`No chain brings ${what} to ${who}`, `Ninguna cadena hace llegar ${what} a ${who}`)}
    >
      {needs === "" ? (
        <p>{t("No parent can pass it on.", "Ningún progenitor puede transmitirlo.")}</p>
      ) : (
        <>
          <p>
            {t(
              `It would take what a player cannot get: ${needs}.`,
              `Haría falta algo que no se puede conseguir: ${needs}.`,
            )}
          </p>
          <button type="button" onClick={() => setQuery({ any_parent: 1, move })}>
            {t("Show that chain", "Mostrar esa cadena")}
          </button>
        </>
      )}
    </Empty>
  );
}
