import "./overlays.css";
import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren, ComponentType } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ToolButton } from "./buttons";
import { type Command, setter } from "./commands";
import { TextField } from "./fields";
import { icons } from "./icons";
import { OpenMenu } from "./menu";
import { messageOf, sentence } from "./wording";

/** The body of a dialog is a component, which ends it by calling close. */
type DialogBody<T> = ComponentType<{ close(result?: T): void }>;

interface Dialog {
  id: number;
  title: string;
  Body: DialogBody<unknown>;
  wide: boolean;
  close(result?: unknown): void;
}

interface Notice {
  id: number;
  text: string;
  failure?: boolean;
  action?: Command;
}

const NOTICE_TIME = 6000;
const MOST_NOTICES = 3;

const dialogs = signal<readonly Dialog[]>([]);
const notices = signal<readonly Notice[]>([]);
let lastID = 0;

/** Shows a modal dialog. Its result is undefined if the user has dismissed it. */
export function showDialog<T = void>(title: string, Body: DialogBody<T>, { wide = false } = {}): Promise<T | undefined> {
  const id = ++lastID;
  return new Promise((resolve) => {
    const close = (result?: unknown) => {
      dialogs.value = dialogs.value.filter((dialog) => dialog.id !== id);
      resolve(result as T);
    };
    dialogs.value = [...dialogs.value, { id, title, Body, wide, close }];
  });
}

/** Is a dialog's fields, with Cancel and a main button that Enter presses. A problem is shown, and disables that button. */
export function DialogForm(props: {
  action: string;
  danger?: boolean;
  problem?: string;
  submit(): void;
  cancel(): void;
  children: ComponentChildren;
}) {
  const submit = (event: Event) => {
    event.preventDefault();
    props.submit();
  };
  return (
    <form onSubmit={submit}>
      {props.children}
      {props.problem && <p class="alarm">{props.problem}</p>}
      <div class="dialog-buttons">
        <button type="button" onClick={() => props.cancel()}>
          Cancel
        </button>
        <button type="submit" class={props.danger ? "danger" : "primary"} disabled={Boolean(props.problem)}>
          {props.action}
        </button>
      </div>
    </form>
  );
}

/** Asks for a line of text. Refuse returns what is wrong with one, or "". */
export function ask(question: { title: string; label: string; action: string; value?: string; refuse?(text: string): string }) {
  return showDialog<string>(question.title, ({ close }) => {
    const text = useSignal(question.value ?? "");
    const answer = text.value.trim();
    return (
      <DialogForm action={question.action} problem={question.refuse?.(answer)} submit={() => close(answer)} cancel={close}>
        <TextField label={question.label} value={text.value} onChange={setter(text)} />
      </DialogForm>
    );
  });
}

export async function confirm(question: { title: string; text: string; action: string; danger?: boolean }): Promise<boolean> {
  const answer = await showDialog<true>(question.title, ({ close }) => (
    <DialogForm action={question.action} danger={question.danger} submit={() => close(true)} cancel={close}>
      <p>{question.text}</p>
    </DialogForm>
  ));
  return answer === true;
}

/** Shows a sentence in the corner for a few seconds. A failure stays until it is dismissed. */
export function notify(text: string, options: { failure?: boolean; action?: Command } = {}): void {
  const id = ++lastID;
  notices.value = [...notices.peek().filter((notice) => notice.text !== text), { id, text, ...options }].slice(-MOST_NOTICES);
  if (!options.failure) {
    setTimeout(() => dismiss(id), options.action ? 2 * NOTICE_TIME : NOTICE_TIME);
  }
}

/** Tells the user of an error, whose message may be a Go error's. */
export function notifyFailure(error: unknown): void {
  notify(sentence(messageOf(error)), { failure: true });
}

function dismiss(id: number): void {
  notices.value = notices.value.filter((notice) => notice.id !== id);
}

export function Overlays() {
  return (
    <>
      {dialogs.value.map((dialog) => (
        <Modal key={dialog.id} {...dialog} />
      ))}
      <OpenMenu />
      <div class="notices" role="status">
        {notices.value.map((notice) => (
          <Toast key={notice.id} {...notice} />
        ))}
      </div>
    </>
  );
}

function Toast({ id, text, failure, action }: Notice) {
  const act = () => {
    dismiss(id);
    action?.run?.();
  };
  return (
    <div class={failure ? "notice failure" : "notice"}>
      <span>{text}</span>
      {action && (
        <button type="button" onClick={act}>
          {action.title}
        </button>
      )}
      <ToolButton command={{ title: "Dismiss", icon: icons.close, run: () => dismiss(id) }} />
    </div>
  );
}

function Modal({ title, Body, wide, close }: Dialog) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current as HTMLDialogElement;
    dialog.showModal();
    const first = dialog.querySelector<HTMLElement>("[autofocus], input, [type=submit]");
    first?.focus();
    if (first instanceof HTMLInputElement && first.type === "text") {
      first.setSelectionRange(0, first.value.replace(/\.\w+$/, "").length);
    }
    return () => dialog.close(); // which gives the focus back
  }, []);
  // The heading comes last, so that its button does not take the focus.
  return (
    <dialog ref={element} class={wide ? "wide" : ""} aria-label={title} onCancel={() => close()}>
      <div class="dialog-body">
        <Body close={close} />
      </div>
      <header>
        <h2>{title}</h2>
        <ToolButton command={{ title: "Close", icon: icons.close, run: () => close() }} />
      </header>
    </dialog>
  );
}
