// Draws one frame of a battle, and the log up to it.
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { link } from "../../app/route";
import { SpeciesSprite } from "../../ui/sprite";
import { TypeBadge } from "../../ui/type-badge";
import { signed, t } from "../../words";
import type { Film, Frame } from "./address";
import { levelText, spaced } from "./names";

type FrameSide = Frame["sides"][number];
export type Member = FrameSide["party"][number];
type Battler = NonNullable<FrameSide["slots"][number]>;

/** The log keeps no more lines than this on the page. The slider of a replay reaches the earlier ones. */
const MOST_LINES = 600;

export function roundName(round: number): string {
  return round === 0 ? t("Opening", "Comienzo") : t(`Round ${round}`, `Turno ${round}`);
}

/** The field with the controls under it, and the log beside them. */
export function Theatre(props: { film: Film; at: number; children: ComponentChildren }): VNode {
  const { film, at } = props;
  const frame = film.frames[at];
  return (
    <div class="battle-theatre">
      <div class="stack">
        {frame && <Stage frame={frame} at={at} names={film.names} />}
        {props.children}
      </div>
      <Log film={film} at={at} />
    </div>
  );
}

function Stage({ frame, at, names }: { frame: Frame; at: number; names: string[] }): VNode {
  const slotCount = Math.max(...frame.sides.map((side) => side.slots.length));
  return (
    <section class="battle-stage" data-slots={slotCount} aria-label={t("The field", "El campo")}>
      {frame.sides.map((side, index) => (
        <div key={index} class={index === 0 ? "battle-side battle-near" : "battle-side battle-far"}>
          <div class="battle-plates">
            <SideSummary name={names[index] ?? ""} side={side} />
            <div>
              {side.slots.map(
                (battler, slot) => battler && <Plate key={slot} side={side} battler={battler} />,
              )}
            </div>
          </div>
          <div class="battle-figures">
            {side.slots.map((battler, slot) => (
              <div key={slot} class="battle-place">
                {battler && (
                  <Figure
                    key={battler.member}
                    frame={frame}
                    at={at}
                    position={2 * slot + index}
                    side={side}
                    battler={battler}
                  />
                )}
              </div>
            ))}
          </div>
        </div>
      ))}
      <p class="battle-caption">
        <span>{frame.text}</span>
        {frame.field.map((name) => (
          <span key={name} class="tag note">
            {spaced(name)}
          </span>
        ))}
      </p>
    </section>
  );
}

function SideSummary({ name, side }: { name: string; side: FrameSide }): VNode {
  const able = side.party.filter((member) => member.hp > 0).length;
  const all = side.party.length;
  return (
    <div class="battle-trainer">
      <h2 class="clipped">{name}</h2>
      <span role="img" aria-label={t(`${able} of ${all} left`, `${able} de ${all} en pie`)}>
        {side.party.map((member, index) => (
          <i key={index} title={member.name} class={member.hp > 0 ? undefined : "battle-out"} />
        ))}
      </span>
      {side.conditions.map((condition) => (
        <span key={condition} class="tag note">
          {spaced(condition)}
        </span>
      ))}
    </div>
  );
}

function Plate({ side, battler }: { side: FrameSide; battler: Battler }): VNode | null {
  const member = side.party[battler.member];
  const seems = side.party[battler.seems];
  if (!member || !seems) return null;
  return (
    <div class="battle-plate">
      <div>
        <a class="clipped" href={link(["dex", "species", seems.species])}>
          {seems.name}
        </a>
        <small>{levelText(member.level)}</small>
      </div>
      <HpBar key={battler.member} member={member} name={seems.name} />
      <div class="battle-tags">
        {battler.types.map((type) => (
          <TypeBadge key={type} type={type} />
        ))}
        {member.status && <span class="tag error">{member.status}</span>}
        {Object.entries(battler.stages).map(([stat, stage]) => (
          <span key={stat} class={stage > 0 ? "tag good" : "tag warning"}>
            {stat} {signed(stage)}
          </span>
        ))}
        {battler.conditions.map((condition) => (
          <span key={condition} class="tag">
            {spaced(condition)}
          </span>
        ))}
      </div>
    </div>
  );
}

export function HpBar({ member, name }: { member: Member; name: string }): VNode {
  const share = member.hp / member.max_hp;
  const tone = share > 0.5 ? "good" : share > 0.2 ? "warning" : "error";
  return (
    <span class="battle-hp">
      <span
        class={tone}
        role="meter"
        aria-label={t(`HP of ${name}`, `PS de ${name}`)}
        aria-valuenow={member.hp}
        aria-valuemax={member.max_hp}
      >
        <i style={{ width: `${100 * share}%` }} />
      </span>
      <small>
        {member.hp}/{member.max_hp}
      </small>
    </span>
  );
}

interface FigureProps {
  frame: Frame;
  at: number;
  position: number;
  side: FrameSide;
  battler: Battler;
}

function Figure({ frame, at, position, side, battler }: FigureProps): VNode {
  const change = frame.hp_of === position ? (frame.hp_change ?? 0) : 0;
  const hasFainted = side.party[battler.member]?.hp === 0;
  const doing =
    change < 0 ? "hurt" : hasFainted ? "fainted" : frame.attacker === position ? "attacking" : undefined;
  return (
    <div class="battle-figure" data-doing={doing}>
      <SpeciesSprite
        species={side.party[battler.seems]?.species ?? ""}
        side={position % 2 === 0 ? "back" : "front"}
      />
      {change !== 0 && (
        <b key={at} class={change > 0 ? "tag good" : "tag error"}>
          {signed(change)}
        </b>
      )}
    </div>
  );
}

function Log({ film, at }: { film: Film; at: number }): VNode {
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [at, film]);
  const shown = film.frames.slice(Math.max(0, at + 1 - MOST_LINES), at + 1);
  const rounds = Map.groupBy(shown, (frame) => frame.round);
  const kindOf = (frame: Frame): string | undefined =>
    typeof frame.attacker === "number"
      ? "battle-move"
      : typeof frame.hp_change === "number"
        ? "soft"
        : undefined;
  return (
    <div ref={log} class="card scroll battle-log" role="log" tabIndex={0} aria-label={t("Log", "Registro")}>
      {film.warning && <p class="callout warning">{film.warning}</p>}
      {[...rounds].map(([round, frames]) => (
        <div key={round}>
          <h2>{roundName(round)}</h2>
          <ol>
            {frames.map((frame, index) => (
              <li key={index} class={kindOf(frame)}>
                {frame.text}
              </li>
            ))}
          </ol>
        </div>
      ))}
      {at === film.frames.length - 1 && film.verdict && <p class="callout">{film.verdict}</p>}
    </div>
  );
}
