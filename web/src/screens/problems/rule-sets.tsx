// Which rule sets apply to the game and why, and what was read from its scripts.
import type { VNode } from "preact";

import type { Report } from "../../engine/project";
import { useAnswer } from "../../game/hooks";
import { Answered, Sentence } from "../../ui/states";
import { number, t } from "../../words";
import { FilePlace } from "./places";

type Rules = Report<"rules_show">;
type Setting = Rules["settings"][number];

export function RuleSets(): VNode {
  const answer = useAnswer("rules_show", {});
  return (
    <Answered answer={answer}>
      {(rules) => (
        <>
          <div class="columns">
            <Layers rules={rules} />
            {rules.plugins.length > 0 && <Plugins plugins={rules.plugins} />}
          </div>
          <Settings rules={rules} />
        </>
      )}
    </Answered>
  );
}

function reasonFor(layer: Rules["layers"][number]): string {
  return {
    default: t("The usual rules", "Las reglas habituales"),
    plugin: t("For a plugin of your game", "Por un plugin de tu juego"),
    manifest: t("Named in a pack.txt", "Indicado en un pack.txt"),
    chosen: t("Chosen", "Elegido"),
    mod: t("A mod", "Un mod"),
    own: t("Your own files", "Tus propios archivos"),
  }[layer.reason];
}

function Layers({ rules }: { rules: Rules }): VNode {
  return (
    <section class="card stack">
      <h2>{t("The rules that your game plays by", "Las reglas con las que se juega")}</h2>
      <p class="small soft">
        {t("Each set can change those before it.", "Cada conjunto puede cambiar los anteriores.")}
      </p>
      <ol class="problems-layers">
        {rules.layers.map((layer, index) => (
          <li key={index}>
            <b>{layer.name}</b> <span class="tag">{reasonFor(layer)}</span>
            <div class="small">{layer.place && <FilePlace {...layer.place} />}</div>
          </li>
        ))}
      </ol>
      {rules.left_out.map(({ name }) => (
        <p key={name} class="callout warning">
          <Sentence
            text={t(
              `\`${name}\` is not used, although your game has its plugin. To use it, add it to \`Extends\` in pack.txt.`,
              `\`${name}\` no se usa, aunque tu juego tiene su plugin. Para usarlo, añádelo a \`Extends\` en pack.txt.`,
            )}
          />
        </p>
      ))}
    </section>
  );
}

function Plugins({ plugins }: { plugins: Rules["plugins"] }): VNode {
  return (
    <section class="card stack">
      <h2>{t("Plugins, in load order", "Plugins, en orden de carga")}</h2>
      <ol class="problems-plugins small">
        {plugins.map((plugin, index) => (
          <li key={index}>
            {plugin.name} <span class="soft">{plugin.version}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}

function Settings({ rules }: { rules: Rules }): VNode {
  const usual = rules.settings.filter((setting) => setting.status === "usual");
  const others = rules.settings.filter((setting) => setting.status !== "usual");
  return (
    <section class="card stack">
      <h2>{t("Settings in your scripts", "Ajustes de tus scripts")}</h2>
      {!rules.exact && (
        <p class="callout warning">
          {t(
            "Battles here may differ from those in your game, because rulepack cannot read or follow these: ",
            "Los combates de aquí pueden diferir de los de tu juego, porque rulepack no puede leer o seguir esto: ",
          )}
          {rules.gaps.map((gap) => gap.id).join(", ")}
        </p>
      )}
      {rules.settings.length === 0 && (
        <p class="soft">
          {t(
            "No settings were found in the game's scripts, so the rule sets keep their own.",
            "No se han encontrado ajustes en los scripts del juego, así que las reglas mantienen los suyos.",
          )}
        </p>
      )}
      {others.length > 0 && <SettingsTable settings={others} />}
      {usual.length > 0 && (
        <details>
          <summary>
            {t("Settings with their usual values", "Ajustes con su valor habitual")} ({number(usual.length)})
          </summary>
          <SettingsTable settings={usual} />
        </details>
      )}
    </section>
  );
}

function resultOf(setting: Setting): string {
  const usual = JSON.stringify(setting.usual);
  const constants = setting.constants.join(", ");
  return {
    usual: t("Followed", "Se aplica"),
    applied: t(`Followed. It sets ${constants}`, `Se aplica. Fija ${constants}`),
    overridden: t(
      `Not used, since a rule file sets ${constants}`,
      `No se usa: un archivo de reglas fija ${constants}`,
    ),
    unread: t(
      `It cannot be read, so ${usual} is used. Write a plain value`,
      `No se puede leer, así que se usa ${usual}. Escribe un valor simple`,
    ),
    not_modelled: t(
      `The rules lack it, so ${usual} is used`,
      `Las reglas no lo tienen, así que se usa ${usual}`,
    ),
  }[setting.status];
}

function SettingsTable({ settings }: { settings: Setting[] }): VNode {
  return (
    <table class="small problems-settings">
      <thead>
        <tr>
          <th>{t("Setting", "Ajuste")}</th>
          <th>{t("Value", "Valor")}</th>
          <th>{t("Result", "Resultado")}</th>
          <th>{t("Where", "Dónde")}</th>
        </tr>
      </thead>
      <tbody>
        {settings.map((setting) => (
          <tr key={setting.name}>
            <td>
              <code>{setting.name}</code>
            </td>
            <td>{setting.status === "unread" ? "?" : JSON.stringify(setting.value)}</td>
            <td>
              {resultOf(setting)} {setting.overridden_at && <FilePlace {...setting.overridden_at} />}
            </td>
            <td>
              <FilePlace {...setting.place} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
