// What a part of a screen shows when it has no result to show.
import type { ComponentChildren, VNode } from "preact";

import type { Answer } from "../game/hooks";
import { t } from "../words";
import { Icon, type IconName } from "./icon";

/** Says that there is nothing here, and what to do about that. */
export function Empty(props: { icon: IconName; title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <Icon name={props.icon} />
      <h2>{props.title}</h2>
      <div>{props.children}</div>
    </div>
  );
}

/** A sentence of the engine's, with what is between backquotes shown as code. */
export function Sentence({ text }: { text: string }): VNode {
  const parts = text.split(/`([^`]*)`/);
  return <>{parts.map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}</>;
}

export function Failure({ message }: { message: string }): VNode {
  return (
    <p class="callout error" role="alert">
      <Sentence text={message} />
    </p>
  );
}

export function Loading({ label }: { label?: string }): VNode {
  return (
    <p class="loading" role="status">
      {label ?? t("Working…", "Trabajando…")}
    </p>
  );
}

/** Shows an answer's report, or its error, or that it is on its way. */
export function Answered<Result>(props: {
  answer: Answer<Result>;
  children: (report: Result) => ComponentChildren;
}): VNode | null {
  const { report, error, isLoading } = props.answer;
  if (report !== undefined) return <>{props.children(report)}</>;
  if (isLoading) return <Loading />;
  return error === undefined ? null : <Failure message={error} />;
}
