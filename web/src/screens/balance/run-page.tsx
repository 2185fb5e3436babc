// What the three tabs share: the form that starts a run, its progress, and the frame of its result.
import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";

import { field, numberField, setQuery } from "../../app/route";
import { useGame } from "../../game/hooks";
import { download } from "../../ui/download";
import { Icon } from "../../ui/icon";
import { CheckField } from "../../ui/record-fields";
import { Empty, Failure, Sentence } from "../../ui/states";
import { type Language, language, percent, t } from "../../words";
import { NumberField } from "./fields";
import { type Kind, type LabRun, MOST_WORKERS, type Result, type Runner, USUAL_WORKERS } from "./runs";

/** A sentence of the engine's, which it gives in every language. */
export type Text = Record<Language, string>;

export function said(text: Text): string {
  return text[language.value];
}

interface Props<Of extends Kind> {
  runner: Runner<Of>;
  /** The run that the fields now ask for, with this seed. */
  run: (seed: number) => LabRun;
  fields: ComponentChildren;
  moreFields: ComponentChildren;
  /** The question that this kind of run answers, and how. It shows until there is a result. */
  question: string;
  explanation: string;
  children: (result: Result<Of>) => ComponentChildren;
}

export function RunPage<Of extends Kind>(props: Props<Of>): VNode {
  const { runner } = props;
  const edits = useGame().unsaved.value;
  const more = useRef<HTMLDetailsElement>(null);
  const compares = edits.size > 0 && field("compare") !== "no";
  const isRunning = runner.isRunning.value;
  const result = runner.result.value;
  const failure = runner.failure.value;
  const run = props.run(numberField("seed") ?? 0);

  function start(event: Event): void {
    event.preventDefault();
    const workerCount = Math.min(numberField("workers") ?? USUAL_WORKERS, MOST_WORKERS);
    void runner.start({ run, compares, workerCount });
  }

  function startOrCancel(event: Event): void {
    if (!isRunning) return;
    event.preventDefault();
    runner.cancel();
  }

  // The browser cannot point at a wrong field that is out of sight.
  function showMore(): void {
    more.current?.setAttribute("open", "");
  }

  return (
    <>
      <form class="card stack" onSubmit={start}>
        <div class="balance-fields">{props.fields}</div>
        <details ref={more} class="balance-more" onInvalidCapture={showMore}>
          <summary>{t("More options", "Más opciones")}</summary>
          <div class="balance-fields">
            <NumberField
              name="seed"
              label={t("Seed of the dice", "Semilla de los dados")}
              usual={0}
              min={0}
            />
            <NumberField
              name="workers"
              label={t("Cores to use", "Núcleos que usar")}
              usual={USUAL_WORKERS}
              max={MOST_WORKERS}
            />
            {props.moreFields}
          </div>
        </details>
        <div class="row balance-start">
          {/* It is one button, so that it keeps the focus. */}
          <button
            type={isRunning ? "button" : "submit"}
            class={isRunning ? "" : "primary"}
            onClick={startOrCancel}
          >
            <Icon name={isRunning ? "close" : "play"} />
            {isRunning ? t("Cancel", "Cancelar") : t("Run", "Simular")}
          </button>
          {isRunning ? (
            <RunProgress runner={runner} />
          ) : (
            <Compare hasEdits={edits.size > 0} compares={compares} />
          )}
          <span class="unseen" role="status">
            {isRunning
              ? t("Running", "Simulando")
              : result && t("The result is below", "El resultado está debajo")}
          </span>
        </div>
      </form>
      {failure !== undefined && <Failure message={failure} />}
      {result && result.edits !== edits && !isRunning && (
        <p class="callout">
          {t(
            "You have edited or saved the game since this run. Run it again to see the game as it is now.",
            "Has editado o guardado el juego después de esta simulación. Repítela para verlo tal como está ahora.",
          )}
        </p>
      )}
      {result && JSON.stringify(result.order.run) !== JSON.stringify(run) && !isRunning && (
        <p class="callout">
          {t(
            "The result below is for other choices than those above. Run it again.",
            "El resultado de abajo es de otras opciones que las de arriba. Repite la simulación.",
          )}
        </p>
      )}
      {result && (
        <section class="stack" aria-label={t("Result", "Resultado")} aria-busy={isRunning}>
          {props.children(result)}
        </section>
      )}
      {!result && failure === undefined && (
        <Empty icon="balance" title={props.question}>
          <p>{props.explanation}</p>
        </Empty>
      )}
    </>
  );
}

function Compare({ hasEdits, compares }: { hasEdits: boolean; compares: boolean }): VNode {
  if (!hasEdits) {
    return (
      <span class="soft small">
        {t(
          "Edit the game and run this before you save, to see what your edits change.",
          "Edita el juego y simula antes de guardar para ver qué cambia con tus ediciones.",
        )}
      </span>
    );
  }
  return (
    <CheckField
      label={t(
        "Compare my unsaved edits with the saved game",
        "Comparar mis cambios sin guardar con el juego guardado",
      )}
      isOn={compares}
      onChange={(isOn) => setQuery({ compare: isOn ? undefined : "no" })}
    />
  );
}

/** Until this many seconds have passed, most of the time has gone on compiling, and a forecast would be far off. */
const SECONDS_BEFORE_FORECAST = 5;

function timeLeft(share: number, since: number): string {
  const seconds = (performance.now() - since) / 1000;
  if (seconds < SECONDS_BEFORE_FORECAST || share === 0) return "";
  const minutes = Math.round((seconds * (1 - share)) / share / 60);
  if (minutes < 1) return t("less than a minute left", "queda menos de un minuto");
  return t(`about ${minutes} min left`, `faltan unos ${minutes} min`);
}

function RunProgress<Of extends Kind>({ runner }: { runner: Runner<Of> }): VNode {
  const progress = runner.progress.value;
  const share = progress && Math.min(progress.done / Math.max(progress.total, 1), 1);
  const words =
    progress && share !== undefined
      ? [percent(share), timeLeft(share, progress.since)].filter(Boolean).join(" · ")
      : t("Getting ready…", "Preparando…");
  return (
    <>
      <progress aria-label={t("Progress", "Progreso")} value={share ?? 0} />
      <span>{words}</span>
      <span class="soft small push">
        {t("It goes on while you use other screens.", "Sigue mientras usas otras pantallas.")}
      </span>
    </>
  );
}

/** What was played, with a way to keep the report, and then any warnings. */
export function Summary(props: {
  name: string;
  report: object;
  warnings: Text[];
  children: ComponentChildren;
}): VNode {
  const keep = (): void => download(`${props.name}.json`, JSON.stringify(props.report, null, 2));
  return (
    <>
      <div class="balance-summary">
        <p class="soft small">{props.children}</p>
        <button type="button" class="quiet" onClick={keep}>
          <Icon name="download" />
          {t("Download the figures", "Descargar las cifras")}
        </button>
      </div>
      {props.warnings.length > 0 && (
        <div class="callout warning scroll balance-warnings" tabIndex={0}>
          {props.warnings.map((warning, index) => (
            <p key={index}>
              <Sentence text={said(warning)} />
            </p>
          ))}
        </div>
      )}
    </>
  );
}
