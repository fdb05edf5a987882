/** Runs last steps when the process ends, as an open sink must to save what it holds. */

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const watchers = new Set<Watcher>();

/** Only synchronous work is done. After a signal the program may go on, and the watcher is then called again. */
type Watcher = () => void;

/** Returns the function that ends the watch. */
export function watchExit(watcher: Watcher): () => void {
  watchers.add(watcher);
  listen();
  return () => {
    watchers.delete(watcher);
    listen();
  };
}

function listen(): void {
  process.off('exit', onExit);
  for (const signal of SIGNALS) process.off(signal, onSignal);
  if (watchers.size === 0) return;
  process.on('exit', onExit);
  for (const signal of SIGNALS) process.prependListener(signal, onSignal);
}

function onExit(): void {
  for (const watcher of watchers) watcher();
}

/**
 * The signal must do what it would have done without this listener. So the listener steps aside for the moment, since
 * others end the process only if they find themselves alone, and with no others it sends the signal again.
 */
function onSignal(signal: NodeJS.Signals): void {
  onExit();
  process.off(signal, onSignal);
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  else setImmediate(listen);
}
