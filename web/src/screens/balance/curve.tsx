// Two charts along the order of play: the share of teams that win, and the levels.
import type { VNode } from "preact";

import { percent, t } from "../../words";
import { type Axis, axisOf, Chart, Legend, Mark, type Plot, through } from "./chart";
import { type Fight, playerNames } from "./fight";

const WIDTH = 1200;
/** A spike's number stands this far under its dot. */
const MARK_DROP = 15;
/** With more fights than this, dots would hide the lines. */
const MOST_DOTTED = 120;

interface Props {
  fights: Fight[];
  chosen: Fight;
  onChoose: (fight: Fight) => void;
}

function Line(props: {
  fights: Fight[];
  plot: Plot;
  look: string;
  value: (fight: Fight) => number | undefined;
  hasDots?: boolean;
}): VNode {
  const points = props.fights.flatMap((fight): [number, number][] => {
    const value = props.value(fight);
    return value === undefined ? [] : [[props.plot.x(fight.number), props.plot.y(value)]];
  });
  const dots = props.hasDots && points.length <= MOST_DOTTED ? points : [];
  return (
    <g class={props.look}>
      <polyline points={through(points)} />
      {dots.map(([x, y]) => (
        <circle key={x} cx={x} cy={y} r={3.5} />
      ))}
    </g>
  );
}

/** A strip for each fight, to point at and to click. The list of fights does the same for the keyboard. */
function Strips({ fights, chosen, onChoose, plot }: Props & { plot: Plot }): VNode {
  return (
    <g class="balance-strips">
      {fights.map((fight) => (
        <rect
          key={fight.id}
          class={fight.id === chosen.id ? "balance-chosen" : undefined}
          x={plot.x(fight.number - 0.5)}
          width={plot.x(1) - plot.x(0)}
          y={plot.top}
          height={plot.bottom - plot.top}
          onClick={() => onChoose(fight)}
        >
          <title>{`${fight.number}. ${fight.name}: ${percent(fight.casual.win_rate)} · ${percent(fight.careful.win_rate)}`}</title>
        </rect>
      ))}
    </g>
  );
}

export function Curve(props: Props): VNode {
  const { fights } = props;
  const numbers = fights.map((fight) => fight.number);
  const order: Axis = {
    ...axisOf(t("Fights, in the order of play", "Combates, en el orden del juego"), numbers, 16),
    low: Math.min(...numbers) - 0.5,
    high: Math.max(...numbers) + 0.5,
  };
  order.ticks = order.ticks.filter((tick) => tick > order.low && tick < order.high);
  const wins: Axis = {
    title: t("Teams that win", "Equipos que ganan"),
    // The room below nothing is for the spikes' numbers.
    low: -0.14,
    high: 1.03,
    ticks: [0, 0.25, 0.5, 0.75, 1],
    write: percent,
  };
  const allLevels = fights.flatMap((fight) => [fight.level, fight.player_level]);
  const levels = axisOf(t("Level", "Nivel"), allLevels, 4);
  const saved = fights.some((fight) => fight.change) && {
    "balance-before": t("The saved game", "El juego guardado"),
  };
  const title = t("Difficulty curve", "Curva de dificultad");
  return (
    <div class="card stack">
      <div class="row">
        <h2>{title}</h2>
        <span class="soft small">
          {t(
            "Lower is harder. A numbered dip is a spike. Click a fight to read about it.",
            "Cuanto más abajo, más difícil. Las caídas numeradas son picos. Pulsa un combate para verlo.",
          )}
        </span>
        <Legend
          names={{
            "balance-casual": playerNames().casual,
            "balance-careful": playerNames().careful,
            ...saved,
          }}
        />
      </div>
      <Chart label={title} width={WIDTH} height={270} x={order} y={wins}>
        {(plot) => {
          const shared = { fights, plot };
          return (
            <>
              <Strips {...props} plot={plot} />
              <Line {...shared} look="balance-casual balance-before" value={(it) => it.change?.before[0]} />
              <Line {...shared} look="balance-careful balance-before" value={(it) => it.change?.before[1]} />
              <Line {...shared} look="balance-casual" value={(it) => it.casual.win_rate} hasDots />
              <Line {...shared} look="balance-careful" value={(it) => it.careful.win_rate} hasDots />
              {fights
                .filter((fight) => fight.is_spike)
                .map((fight) => (
                  <g key={fight.id} onClick={() => props.onChoose(fight)}>
                    <Mark
                      x={plot.x(fight.number)}
                      y={plot.y(Math.min(fight.casual.win_rate, fight.careful.win_rate)) + MARK_DROP}
                      number={fight.number}
                      title={fight.name}
                    />
                  </g>
                ))}
            </>
          );
        }}
      </Chart>
      <details class="balance-more">
        <summary>{t("Levels along the way", "Los niveles a lo largo del juego")}</summary>
        <Legend
          names={{
            "balance-foe": t("The trainer's strongest member", "El miembro más fuerte del entrenador"),
            "balance-player": t("The player", "El jugador"),
          }}
        />
        <Chart label={levels.title} width={WIDTH} height={190} x={order} y={levels}>
          {(plot) => (
            <>
              <Strips {...props} plot={plot} />
              <Line fights={fights} plot={plot} look="balance-player" value={(it) => it.player_level} />
              <Line fights={fights} plot={plot} look="balance-foe" value={(it) => it.level} hasDots />
            </>
          )}
        </Chart>
      </details>
    </div>
  );
}
