import type { ComponentChildren, VNode } from "preact";

export interface Tab {
  label: string;
  href: string;
  isCurrent: boolean;
}

interface Props {
  title: string;
  /** Links to the screen's parts. */
  tabs?: Tab[];
  /** Buttons or fields at the right of the title. */
  actions?: ComponentChildren;
  /** Whether the contents fill the window and scroll by themselves, as a `split` does. */
  fills?: boolean;
  children: ComponentChildren;
}

/** The frame of a screen: its title, its tabs and its contents. */
export function Screen({ title, tabs, actions, fills, children }: Props): VNode {
  return (
    <div class={fills ? "screen fills" : "screen"}>
      <div class="screen-top">
        <h1>{title}</h1>
        {tabs && (
          <nav class="tabs" aria-label={title}>
            {tabs.map((tab) => (
              <a key={tab.label} href={tab.href} aria-current={tab.isCurrent ? "page" : undefined}>
                {tab.label}
              </a>
            ))}
          </nav>
        )}
        <div class="row push">{actions}</div>
      </div>
      <div class="screen-body">{children}</div>
    </div>
  );
}
