// Short messages in a corner, about something that has just happened.
import { signal } from "@preact/signals";
import type { VNode } from "preact";

import { messageOf, t } from "../words";
import { Icon } from "./icon";
import { Sentence } from "./states";

interface Notice {
  text: string;
  isError: boolean;
}

const SECONDS_SHOWN = 7;

const shown = signal<Notice | undefined>(undefined);

export function notify(text: string): void {
  const notice = { text, isError: false };
  shown.value = notice;
  setTimeout(() => {
    if (shown.value === notice) shown.value = undefined;
  }, SECONDS_SHOWN * 1000);
}

/** An error stays until it is closed, or until another notice comes. */
export function notifyFailure(error: unknown): void {
  shown.value = { text: messageOf(error), isError: true };
}

export function Notices(): VNode {
  const notice = shown.value;
  return (
    <div class="notices" aria-live="polite">
      {notice && (
        <div class={notice.isError ? "notice error" : "notice"}>
          <Icon name={notice.isError ? "problems" : "check"} />
          <span>
            <Sentence text={notice.text} />
          </span>
          <button
            type="button"
            class="quiet"
            aria-label={t("Close the message", "Cerrar el mensaje")}
            onClick={() => (shown.value = undefined)}
          >
            <Icon name="close" />
          </button>
        </div>
      )}
    </div>
  );
}
