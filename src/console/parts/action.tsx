/** A button that says what it will do, and does it once that is confirmed. */

import type { ComponentChildren, JSX } from 'preact';
import { useId, useRef } from 'preact/hooks';
import { refresh, useTask } from '../lib/load.ts';
import { notice } from './notice.tsx';
import { Failure } from './states.tsx';

interface Props {
  label: string;
  question: string;
  /** What will happen. */
  children: ComponentChildren;
  primary?: boolean;
  destructive?: boolean;
  disabled?: boolean;
  /** Resolves to a sentence that says what happened. */
  act(): Promise<string>;
}

export function Action({ label, question, children, primary, destructive, disabled, act }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const task = useTask();
  const id = useId();

  async function confirm(): Promise<void> {
    // An action that fails halfway has changed something too.
    notice.set(await act().finally(refresh));
    dialog.current?.close();
  }

  return (
    <>
      <button
        type="button"
        class={primary ? 'primary' : ''}
        disabled={disabled}
        onClick={() => dialog.current?.showModal()}
      >
        {label}…
      </button>
      <dialog ref={dialog} aria-labelledby={id} onCancel={(event) => task.busy && event.preventDefault()}>
        <h2 id={id}>{question}</h2>
        {children}
        <Failure error={task.error} />
        <div class="buttons">
          <button type="button" disabled={task.busy} onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button
            type="button"
            class={destructive ? 'danger' : 'primary'}
            aria-busy={task.busy}
            onClick={() => task.start(confirm)}
          >
            {label}
          </button>
        </div>
      </dialog>
    </>
  );
}
