// One value of a record, in the control that suits it.
import type { VNode } from "preact";
import { useEffect, useId, useState } from "preact/hooks";

import type { Report } from "../../engine/project";
import { Icon } from "../../ui/icon";
import { type Option, Picker } from "../../ui/picker";
import { Sentence } from "../../ui/states";
import { messageOf, t } from "../../words";

export type Value = Report<"dex_values">["values"][number];

/** What the engine puts between the lines of one value, and between the items of a list. */
const NEXT_LINE = " | ";
const NEXT_ITEM = ", ";

/** A value with more characters than this gets a whole row of the form. */
const LONG_VALUE = 32;

interface Props {
  value: Value;
  /** The IDs that it may name. */
  options: Option[] | undefined;
  /** How to write it, if it is a list that is typed. */
  hint: string;
  showsEmpty: boolean;
  /** Gives whether anything has changed, or fails with the reason. */
  onSet: (text: string) => Promise<boolean>;
}

export function ValueField({ value, options, hint, showsEmpty, onSet }: Props): VNode | null {
  const noteId = useId();
  // What the user has entered, until the engine's own value has caught up with it.
  const [entered, setEntered] = useState<{ text: string; state: "typing" | "sent" | "set" | "refused" }>();
  const [refusal, setRefusal] = useState<string>();
  // The value before the user's first change.
  const [original, setOriginal] = useState<Value>();
  useEffect(() => setEntered((now) => (now?.state === "set" ? undefined : now)), [value]);
  // A refused value may since have been set along with another.
  useEffect(() => {
    setEntered((now) => (now?.state === "refused" ? undefined : now));
    setRefusal(undefined);
  }, [value.value]);

  async function set(text: string, change = () => onSet(text)): Promise<void> {
    const sent = { text, state: "sent" } as const;
    const settle = (next: typeof entered): void => setEntered((now) => (now === sent ? next : now));
    setEntered(sent);
    setOriginal(original ?? value);
    try {
      settle((await change()) ? { text, state: "set" } : undefined);
      setRefusal(undefined);
    } catch (error) {
      settle({ text, state: "refused" });
      setRefusal(messageOf(error));
    }
  }

  /** A value that had no line is put back by taking the line away. One stat cannot be, since it shares its line. */
  function putBack({ source, value: text }: Value): Promise<void> {
    return source ? set(text) : set(text, () => onSet("").catch(() => onSet(text)));
  }

  const isEmpty = !value.source && ["", "false"].includes(value.value);
  if (isEmpty && !showsEmpty && !original) return null;

  const isChanged = original !== undefined && original.value !== value.value;
  const control: ControlProps = {
    value,
    text: entered?.text ?? value.value,
    noteId,
    isRefused: refusal !== undefined,
    onType: (text) => setEntered({ text, state: "typing" }),
    onSet: (text) => void set(text),
  };
  return (
    <div class={`dex-value ${widthOf(original ?? value)} ${isChanged ? "dex-changed" : ""}`}>
      <Control {...control} options={options} />
      <div id={noteId} class="small">
        {refusal !== undefined && (
          <p class="dex-refusal" role="alert">
            <Sentence text={refusal} />
          </p>
        )}
        {value.kind === "list" && !options && <p class="soft">{hint}</p>}
      </div>
      {original && (isChanged || refusal !== undefined) && (
        <button type="button" class="quiet small" onClick={() => void putBack(original)}>
          <Icon name="again" />
          {t("Put back", "Deshacer")} <span class="unseen">{value.key}</span>
        </button>
      )}
    </div>
  );
}

function widthOf({ kind, value, has_lines, key }: Value): string {
  if (has_lines || value.length > LONG_VALUE) return "dex-wide";
  const isWordy = kind === "list" || kind === "prose" || key.length + value.length > LONG_VALUE;
  return isWordy ? "dex-double" : "";
}

interface ControlProps {
  value: Value;
  /** What the control shows. */
  text: string;
  noteId: string;
  isRefused: boolean;
  onType: (text: string) => void;
  onSet: (text: string) => void;
}

function Control({ options, ...props }: ControlProps & { options: Option[] | undefined }): VNode {
  const { value, text, onSet } = props;
  if (options && value.kind === "list") return <IdList {...props} options={options} />;
  if (options) {
    return (
      <Picker label={value.key} options={options} value={text} none={t("None", "Nada")} onChange={onSet} />
    );
  }
  if (value.kind === "truth") {
    const words = [
      { id: "true", name: t("Yes", "Sí") },
      { id: "false", name: t("No", "No") },
    ];
    return <Choice {...props} options={words} />;
  }
  if (value.options.length > 0)
    return <Choice {...props} options={value.options.map((id) => ({ id, name: id }))} />;
  return <TextField {...props} />;
}

function Choice({ value, text, noteId, options, onSet }: ControlProps & { options: Option[] }): VNode {
  return (
    <label class="field">
      <span>{value.key}</span>
      <select value={text} aria-describedby={noteId} onChange={(event) => onSet(event.currentTarget.value)}>
        <option value="">{t("Not set", "Sin indicar")}</option>
        {options.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

/** It is set when the user presses Enter or leaves it. Where a value has several lines, Enter starts a new one. */
function TextField({ value, text, noteId, isRefused, onType, onSet }: ControlProps): VNode {
  const id = useId();
  const [isDirty, setDirty] = useState(false);
  const isNumber = value.kind === "whole" || value.kind === "decimal";
  const Field = value.has_lines || value.kind === "list" || value.kind === "prose" ? "textarea" : "input";

  function finish(): void {
    const lines = text.split(NEXT_LINE).filter((line) => line.trim() !== "");
    if (isDirty) onSet(lines.join(NEXT_LINE));
    setDirty(false);
  }

  return (
    <div class="field">
      <label for={id}>{value.key}</label>
      <Field
        id={id}
        value={value.has_lines ? text.replaceAll(NEXT_LINE, "\n") : text}
        inputMode={isNumber ? "decimal" : undefined}
        autocomplete="off"
        spellcheck={value.kind === "prose"}
        aria-describedby={noteId}
        aria-invalid={isRefused}
        onInput={(event: Event) => {
          const typed = (event.currentTarget as HTMLInputElement).value;
          onType(typed.replaceAll("\n", value.has_lines ? NEXT_LINE : " "));
          setDirty(true);
        }}
        onBlur={finish}
        onKeyDown={(event: KeyboardEvent) => {
          if (event.key !== "Enter" || value.has_lines) return;
          event.preventDefault();
          finish();
        }}
      />
    </div>
  );
}

/** The names in a list, each with a button that takes it out, and a field that adds one. */
function IdList({ value, text, options, onSet }: ControlProps & { options: Option[] }): VNode {
  const ids = text === "" ? [] : text.split(NEXT_ITEM);
  return (
    <div class="dex-ids">
      <Picker
        label={value.key}
        options={options}
        value={undefined}
        onChange={(id) => onSet([...ids, id].join(NEXT_ITEM))}
      />
      <div class="row">
        {ids.map((id, index) => {
          const name = options.find((option) => option.id === id)?.name ?? (id || "–");
          return (
            <button
              key={index}
              type="button"
              aria-label={t(`Take ${name} out of ${value.key}`, `Quitar ${name} de ${value.key}`)}
              onClick={() => onSet(ids.toSpliced(index, 1).join(NEXT_ITEM))}
            >
              {name}
              <Icon name="close" />
            </button>
          );
        })}
      </div>
    </div>
  );
}
