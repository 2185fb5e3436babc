// Makes a rule file or a scenario file, with an example in it. Like any edit, it is unsaved at first.
import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";

import { go } from "../../app/route";
import type { Game } from "../../game/game";
import { useGame } from "../../game/hooks";
import { Dialog } from "../../ui/dialog";
import { Failure } from "../../ui/states";
import { messageOf, t } from "../../words";
import { FOLDERS, linkTo, type NewKind } from "./files";

/** Windows keeps these names for devices. */
const RESERVED_NAME = /^(con|prn|aux|nul|com\d|lpt\d)$/i;

function ruleExample(): string[] {
  return [
    t(
      "# An example. It serves every move whose FunctionCode is StrongerWhenBehind.",
      "# Un ejemplo. Vale para todo movimiento cuyo FunctionCode sea StrongerWhenBehind.",
    ),
    t(
      "# To try it, take the # off the next two lines.",
      "# Para probarlo, quita el # de las dos líneas siguientes.",
    ),
    "# [Code,StrongerWhenBehind]",
    "# On BasePower = if user.hp < target.hp: power *= 2",
  ];
}

async function firstId(game: Game, kind: string): Promise<string> {
  const { records } = await game.ask("records", { kind });
  return records[0]?.id ?? "";
}

async function scenarioExample(game: Game): Promise<string[]> {
  const species = await firstId(game, "species");
  const move = await firstId(game, "moves");
  return [
    t(
      "# A scenario gives two teams, their choices, and what must be true afterwards.",
      "# Un escenario indica dos equipos, lo que eligen y lo que debe cumplirse después.",
    ),
    t("[Both last through the first round]", "[Los dos aguantan la primera ronda]"),
    `Ally = ${species}, level 50, moves ${move}`,
    `Foe = ${species}, level 50, moves ${move}`,
    `Round = ${move} | ${move}`,
    "Expect = ally.hp > 0, foe.hp > 0",
  ];
}

/** Why there cannot be a new file with this name, if there cannot. */
function objection(game: Game, name: string, file: string): string | undefined {
  if (!/^[\p{L}\d_-]{1,60}$/u.test(name) || RESERVED_NAME.test(name)) {
    return t(
      "Choose another name, of up to 60 letters, digits, `-` and `_`.",
      "Elige otro nombre, de hasta 60 letras, cifras, `-` y `_`.",
    );
  }
  const taken = [...game.folder.files.keys(), ...game.unsaved.peek().keys()];
  if (taken.some((other) => other.toLowerCase() === file.toLowerCase())) {
    const path = game.shortName(file);
    return t(`\`${path}\` already exists. Choose another name.`, `\`${path}\` ya existe. Elige otro nombre.`);
  }
  return undefined;
}

export function NewFileDialog({ firstKind, onClose }: { firstKind: NewKind; onClose: () => void }): VNode {
  const game = useGame();
  const formId = useId();
  const [kind, setKind] = useState(firstKind);
  const [typed, setTyped] = useState("");
  const [failure, setFailure] = useState<string>();
  const name = typed.trim().replace(/\.txt$/i, "");
  const file = `${game.outline.value.folder}/${FOLDERS[kind]}/${name}.txt`;

  async function create(): Promise<void> {
    const reason = objection(game, name, file);
    if (reason !== undefined) throw new Error(reason);
    const lines = kind === "rules" ? ruleExample() : await scenarioExample(game);
    game.setTexts({ [file]: `${lines.join("\n")}\n` });
    onClose();
    go(linkTo({ file, line: lines.length + 1 }));
  }

  function submit(event: Event): void {
    event.preventDefault();
    create().catch((error: unknown) => setFailure(messageOf(error)));
  }

  const kinds: [NewKind, string][] = [
    [
      "rules",
      t(
        "Rules: what a move, an ability or an item does",
        "Reglas: qué hace un movimiento, una habilidad o un objeto",
      ),
    ],
    [
      "scenarios",
      t("Scenarios: short battles that test the rules", "Escenarios: combates cortos que prueban las reglas"),
    ],
  ];
  const action = (
    <button class="primary" form={formId}>
      {t("Create", "Crear")}
    </button>
  );
  return (
    <Dialog title={t("New file", "Archivo nuevo")} onClose={onClose} actions={action}>
      <form id={formId} class="stack" onSubmit={submit}>
        <div class="stack" role="radiogroup" aria-label={t("What it holds", "Qué contiene")}>
          {kinds.map(([id, label]) => (
            <label key={id} class="choice">
              <input type="radio" name="kind" checked={id === kind} onChange={() => setKind(id)} />
              {label}
            </label>
          ))}
        </div>
        <label class="field">
          <span>{t("Name", "Nombre")}</span>
          <input autofocus required value={typed} onInput={(event) => setTyped(event.currentTarget.value)} />
        </label>
      </form>
      <p class="soft">
        {t("It will be saved as", "Se guardará como")} <code>{`${FOLDERS[kind]}/${name || "…"}.txt`}</code>
      </p>
      {failure !== undefined && <Failure message={failure} />}
    </Dialog>
  );
}
