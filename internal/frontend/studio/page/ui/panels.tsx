import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { ToolButton, ToolButtons } from "./buttons";
import type { Command } from "./commands";
import { Icon, icons } from "./icons";
import { notify, notifyFailure } from "./overlays";

export interface Tab<ID> {
  id: ID;
  title: string;
  /** A count beside the title. It is left out if it is 0 or "". */
  badge?: number | string;
}

/** Is a row of tabs, with children at its right end. The caller shows what is chosen. */
export function Tabs<ID extends string>(props: {
  label: string;
  tabs: readonly Tab<ID>[];
  chosen: Signal<ID>;
  children?: ComponentChildren;
}) {
  const { label, tabs, chosen, children } = props;
  return (
    <div class="tabs" role="tablist" aria-label={label}>
      {tabs.map(({ id, title, badge }) => (
        <button
          key={id}
          type="button"
          role="tab"
          aria-label={title}
          aria-selected={chosen.value === id}
          onClick={() => (chosen.value = id)}
        >
          {title}
          {badge ? <span class="badge">{badge}</span> : null}
        </button>
      ))}
      <span class="grow" />
      {children}
    </div>
  );
}

/** Is a part of a panel, under a small heading with its buttons. */
export function Section(props: { title: string; commands?: readonly Command[]; class?: string; children: ComponentChildren }) {
  return (
    <section class={`section ${props.class ?? ""}`} aria-label={props.title}>
      <header>
        <h3 class="clip">{props.title}</h3>
        <ToolButtons commands={props.commands ?? []} />
      </header>
      {props.children}
    </section>
  );
}

/** Fills a place that has nothing to show, and says what to do. The first action is the main one. */
export function Empty(props: { title?: string; icon?: string; actions?: readonly Command[]; children?: ComponentChildren }) {
  return (
    <div class="empty">
      {props.icon && <Icon path={props.icon} />}
      {props.title && <h2>{props.title}</h2>}
      {props.children && <p>{props.children}</p>}
      {props.actions && (
        <div class="row">
          {props.actions.map(({ title, run }, index) => (
            <button key={title} type="button" class={index === 0 ? "primary" : ""} onClick={() => run?.()}>
              {title}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}

export function StatusLine({ children }: { children: ComponentChildren }) {
  return <div class="status-line">{children}</div>;
}

export function CopyButton({ text }: { text: string }) {
  const run = () => navigator.clipboard.writeText(text).then(() => notify("Copied."), notifyFailure);
  return <ToolButton command={{ title: "Copy the code", icon: icons.copy, run }} />;
}

/** Shows lines of source, with a button that copies them. */
export function CodeSample({ text }: { text: string }) {
  return (
    <div class="code-sample">
      <pre>{text}</pre>
      <CopyButton text={text} />
    </div>
  );
}
