// A chain of parents, from left to right. The move runs along the top, and each partner joins from below.
import type { VNode } from "preact";

import { link } from "../../app/route";
import type { Report } from "../../engine/project";
import { withPart } from "../../ui/creature-line";
import { Icon } from "../../ui/icon";
import { useRecords } from "../../ui/record-fields";
import { SpeciesSprite } from "../../ui/sprite";
import { t } from "../../words";
import { oddsLink, parentLine } from "./address";
import { genderName } from "./names";

type Chain = Report<"breed_chain_worded">["chains"][number];
type Step = Chain["steps"][number];

export function Diagram({ chain, start }: { chain: Chain; start: string }): VNode {
  const what = useRecords("moves").nameOf(chain.move);
  const who = useRecords("species").nameOf(chain.species);
  const title = t(`${what} for ${who}`, `${what} para ${who}`);
  return (
    <>
      <h2>{title}</h2>
      <p class="soft">
        {chain.steps.length === 0
          ? t("It gets this move without breeding.", "Consigue este movimiento sin criar.")
          : t(
              "This is the chain with the fewest eggs. Those with a blue edge know the move.",
              "Esta es la cadena con menos huevos. Los de borde azul conocen el movimiento.",
            )}
      </p>
      <div class="scroll breeding-diagram" role="group" tabIndex={0} aria-label={title}>
        <ol>
          <li>
            <Node species={chain.start.species} gender={chain.start.gender} note={start} knowsMove />
            <Evolutions stages={chain.start.evolves_into} gender={chain.start.gender} />
          </li>
          {chain.steps.map((step, index) => (
            <li key={index}>
              <Pairing step={step} move={chain.move} />
              <Node
                species={step.egg.species}
                gender={step.egg.gender}
                note={t("hatches", "nace")}
                knowsMove
              />
              <Evolutions stages={step.evolves_into} gender={step.egg.gender} />
            </li>
          ))}
        </ol>
      </div>
    </>
  );
}

function Pairing({ step, move }: { step: Step; move: string }): VNode {
  const items = useRecords("items");
  const holding = (item: string | null | undefined): string | undefined =>
    item ? t(`holding ${items.nameOf(item)}`, `con ${items.nameOf(item)}`) : undefined;
  const carrier = withPart(parentLine(step.carrier), "moves", move);
  return (
    <div class="breeding-pairing">
      <div class="breeding-arrow">
        <small>{holding(step.carrier.item)}</small>
        <a class="button" href={oddsLink(carrier, parentLine(step.partner), { want_move: move })}>
          <Icon name="breeding" /> {t("Odds", "Cruce")}
        </a>
      </div>
      <Node
        species={step.partner.species}
        gender={step.partner.gender}
        note={holding(step.partner.item) ?? t("the partner", "la pareja")}
      />
    </div>
  );
}

function Evolutions({ stages, gender }: { stages: string[]; gender: string }): VNode {
  return (
    <>
      {stages.map((stage) => [
        <div key={`to ${stage}`} class="breeding-arrow breeding-evolving" />,
        <Node
          key={stage}
          species={stage}
          gender={gender}
          note={t("by evolving", "al evolucionar")}
          knowsMove
        />,
      ])}
    </>
  );
}

function Node(props: { species: string; gender: string; note: string; knowsMove?: boolean }): VNode {
  const { nameOf } = useRecords("species");
  return (
    <div class={props.knowsMove ? "breeding-node breeding-knows" : "breeding-node"}>
      <SpeciesSprite species={props.species} size={80} />
      <a href={link(["dex", "species", props.species])}>{nameOf(props.species)}</a>
      <span class="tag">{genderName(props.gender)}</span>
      <small>{props.note}</small>
    </div>
  );
}
