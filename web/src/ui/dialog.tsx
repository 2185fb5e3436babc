import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

import { t } from "../words";
import { Icon } from "./icon";

interface Props {
  title: string;
  /** Called for Escape and for the close button. The dialog is open for as long as it is drawn. */
  onClose: () => void;
  /** The buttons at the bottom. */
  actions?: ComponentChildren;
  isWide?: boolean;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, actions, isWide, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing gives the focus back to what opened it.
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} class={isWide ? "wide" : undefined} aria-labelledby={titleId} onCancel={onClose}>
      <div class="dialog-top">
        <h2 id={titleId}>{title}</h2>
        <button type="button" class="quiet" aria-label={t("Close", "Cerrar")} onClick={onClose}>
          <Icon name="close" />
        </button>
      </div>
      <div class="dialog-body stack">{children}</div>
      {actions && <div class="dialog-actions row">{actions}</div>}
    </dialog>
  );
}
