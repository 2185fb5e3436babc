import type { VNode } from "preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { searchable, t } from "../words";

export interface Option {
  id: string;
  name: string;
  /** A few more words, shown small. */
  detail?: string;
}

interface Props {
  label: string;
  options: readonly Option[];
  /** The chosen option's ID. */
  value: string | undefined;
  onChange: (id: string) => void;
  /** The name of choosing nothing, if that is allowed. Its ID is "". */
  none?: string;
}

const MOST_SHOWN = 60;

/** Those whose name starts with the typed text come first. */
function matching(options: readonly Option[], typed: string): Option[] {
  const wanted = searchable(typed.trim());
  const found = options.filter((option) => searchable(`${option.name} ${option.id}`).includes(wanted));
  const rank = (option: Option): number => (searchable(option.name).startsWith(wanted) ? 0 : 1);
  return found.sort((first, second) => rank(first) - rank(second));
}

/** A labelled field for choosing one of many things, by typing a part of its name. */
export function Picker({ label, options, value, onChange, none }: Props): VNode {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLUListElement>(null);
  // The list is open while this is not undefined.
  const [typed, setTyped] = useState<string>();
  const [active, setActive] = useState(0);
  const found = useMemo(() => {
    if (typed === undefined) return [];
    const nothing = none !== undefined && typed === "" ? [{ id: "", name: none }] : [];
    return [...nothing, ...matching(options, typed)];
  }, [options, typed, none]);
  const shown: Option[] = found.slice(0, MOST_SHOWN);
  const chosenName = options.find((option) => option.id === value)?.name ?? value ?? "";
  const isOpen = typed !== undefined;

  useLayoutEffect(() => {
    list.current?.children[active]?.scrollIntoView({ block: "nearest" });
  }, [active]);

  // A name that arrives after the focus would end the selection, and what is typed next would be added to it.
  useLayoutEffect(() => {
    if (!isOpen && document.activeElement === input.current) input.current?.select();
  }, [chosenName, isOpen]);

  function search(text: string): void {
    setTyped(text);
    setActive(0);
  }

  function choose(option: Option | undefined): void {
    if (option) onChange(option.id);
    setTyped(undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "ArrowDown" && !isOpen) search("");
    else if (event.key === "ArrowDown") setActive(Math.min(active + 1, shown.length - 1));
    else if (event.key === "ArrowUp" && isOpen) setActive(Math.max(active - 1, 0));
    else if (event.key === "Enter" && isOpen) choose(shown[active]);
    else if (event.key === "Escape" && isOpen) choose(undefined);
    else return;
    event.preventDefault();
  }

  return (
    <div class="field picker">
      <label for={id}>{label}</label>
      <input
        ref={input}
        id={id}
        type="text"
        role="combobox"
        autocomplete="off"
        spellcheck={false}
        aria-autocomplete="list"
        aria-expanded={shown.length > 0}
        aria-controls={`${id}-list`}
        aria-activedescendant={shown[active] && `${id}-${active}`}
        value={typed ?? chosenName}
        placeholder={chosenName || (none ?? t("Type to search", "Escribe para buscar"))}
        onFocus={(event) => event.currentTarget.select()}
        onClick={() => isOpen || search("")}
        onInput={(event) => search(event.currentTarget.value)}
        onBlur={() => choose(undefined)}
        onKeyDown={onKeyDown}
      />
      {/* A press on the list must not take the focus from the field, which would close the list. */}
      <div class="picker-list" hidden={!isOpen} onMouseDown={(event) => event.preventDefault()}>
        <ul ref={list} id={`${id}-list`} role="listbox" aria-label={label} hidden={shown.length === 0}>
          {shown.map((option, index) => (
            <li
              key={option.id}
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === active}
              onClick={() => choose(option)}
            >
              {option.name} {option.detail && <small>{option.detail}</small>}
            </li>
          ))}
        </ul>
        {found.length === 0 && <p>{t("Nothing has that name.", "No hay nada con ese nombre.")}</p>}
        {found.length > MOST_SHOWN && (
          <p>{t("Type to find the others.", "Escribe para encontrar el resto.")}</p>
        )}
      </div>
    </div>
  );
}
