// The player's buttons. The engine says what each one leads to, or why it is refused.
import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Report } from "../../engine/project";
import { SpeciesSprite } from "../../ui/sprite";
import { TypeBadge } from "../../ui/type-badge";
import { t } from "../../words";
import { optionName } from "./names";
import { HpBar, type Member } from "./stage";

export type ButtonMenu = NonNullable<NonNullable<Report<"battle_play">["screen"]>["menu"]>;
export type Button = ButtonMenu["moves"][number];

interface Props {
  menu: ButtonMenu;
  party: Member[];
  /** For a button that ends a slot's choice. */
  onChoose: (button: Button) => void;
  /** Takes back the choices of the earlier slots, if there are any. */
  onBack: (() => void) | undefined;
}

interface Page {
  question: string;
  buttons: Button[];
}

export function Menu({ menu, party, onChoose, onBack }: Props): VNode {
  const [pages, setPages] = useState<Page[]>([]);
  const [option, setOption] = useState<Button>();
  const [refusal, setRefusal] = useState<string>();
  const moves = option?.then ?? menu.moves;
  const main = { question: option?.question ?? menu.title, buttons: moves.length > 0 ? moves : menu.members };
  const page = pages.at(-1) ?? main;
  const back = pages.length > 0 ? () => show(pages.slice(0, -1)) : onBack;

  function show(next: Page[]): void {
    setPages(next);
    setRefusal(undefined);
  }

  function press(button: Button): void {
    if (button.refusal) setRefusal(button.refusal);
    else if (button.then.length > 0)
      show([...pages, { question: button.question ?? "", buttons: button.then }]);
    else onChoose(button);
  }

  const opener = (name: string, question: string, buttons: Button[]): VNode | false =>
    buttons.length > 0 && (
      <button type="button" onClick={() => show([{ question, buttons }])}>
        {name}
      </button>
    );

  return (
    <div
      key={pages.length}
      ref={focusIfLost}
      class="stack"
      onKeyDown={(event) => event.key === "Escape" && back?.()}
    >
      <div class="row">
        <h2>{page.question}</h2>
        <span class="battle-refusal" role="status">
          {refusal}
        </span>
      </div>
      <div class="battle-buttons">
        {page.buttons.map((button, index) => (
          <MenuButton key={index} button={button} party={party} onPress={() => press(button)} />
        ))}
      </div>
      <div class="row">
        {page === main && moves.length > 0 && (
          <>
            {menu.options.map((other) => (
              <button
                key={other.name}
                type="button"
                aria-pressed={other.name === option?.name}
                onClick={() => setOption(other.name === option?.name ? undefined : other)}
              >
                {optionName(other.name)}
              </button>
            ))}
            {opener(t("Switch", "Cambiar"), t("Who comes in?", "¿Quién entra?"), menu.members)}
            {opener(t("Bag", "Bolsa"), t("Which item?", "¿Qué objeto?"), menu.items)}
            {menu.others.map((other) => (
              <button key={other.name} type="button" class="battle-word" onClick={() => press(other)}>
                {other.name}
              </button>
            ))}
          </>
        )}
        {back && (
          <button type="button" onClick={back}>
            {t("Back", "Volver")}
          </button>
        )}
      </div>
    </div>
  );
}

/** A button that was pressed is gone at once. The keyboard then goes on from the first of those that replace it. */
export function focusIfLost(element: HTMLElement | null): void {
  // The old button may leave the page only after the new ones have come.
  queueMicrotask(() => {
    if (document.activeElement !== document.body) return;
    element?.querySelector<HTMLElement>("button:not([aria-disabled='true']), a")?.focus();
  });
}

function MenuButton({
  button,
  party,
  onPress,
}: {
  button: Button;
  party: Member[];
  onPress: () => void;
}): VNode {
  const { name, move, count, refusal } = button;
  const member = party[button.member ?? -1];
  return (
    <button
      type="button"
      aria-disabled={Boolean(refusal)}
      title={refusal ?? move?.description}
      onClick={onPress}
    >
      {member && <SpeciesSprite species={member.species} side="icon" />}
      <span>
        <b class="clipped">
          {name} {typeof count === "number" && `×${count}`}
        </b>
        {member && <HpBar member={member} name={member.name} />}
        {member && (member.name !== name || member.status) && (
          <small>{member.name === name ? member.status : member.name}</small>
        )}
        {move && (
          <span class="battle-facts">
            {move.type && <TypeBadge type={move.type} />}
            {move.power && <small>{t(`Power ${move.power}`, `Pot. ${move.power}`)}</small>}
            <small>
              PP {move.pp}/{move.max_pp}
            </small>
          </span>
        )}
      </span>
    </button>
  );
}
