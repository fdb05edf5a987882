/** Asks for a token. */

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { signIn } from '../api/session.ts';
import { Failure } from '../parts/states.tsx';

export function SignIn({ reason }: { reason: string }): JSX.Element {
  const [secret, setSecret] = useState('');
  const [remember, setRemember] = useState(false);

  function submit(event: Event): void {
    event.preventDefault();
    signIn(secret.trim(), remember);
  }

  return (
    <main class="sign-in">
      <form class="panel form" onSubmit={submit}>
        <img src="console/icon.svg" alt="" width="36" height="36" />
        <h1>Sign in to scrapesink</h1>
        <p class="muted">
          Use <code>SCRAPESINK_TOKEN</code>, or a token from <code>scrapesink token create</code>. Looking needs the
          scope <code>read</code>, and acting needs <code>admin</code>.
        </p>
        <Failure error={reason === '' ? undefined : new Error(reason)} />
        <label>
          Token
          <input
            type="password"
            required
            pattern="[ -~]+"
            title="A token has only ASCII characters."
            autocomplete="current-password"
            value={secret}
            onInput={(event) => setSecret(event.currentTarget.value)}
          />
        </label>
        <label class="check">
          <input type="checkbox" checked={remember} onChange={(event) => setRemember(event.currentTarget.checked)} />
          Stay signed in on this device
        </label>
        <button type="submit" class="primary">
          Sign in
        </button>
      </form>
    </main>
  );
}
