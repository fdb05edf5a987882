/** Runs last steps when the process ends, as an open sink must to save what it holds. */

export interface Watcher {
  /** A signal came, so the crawl may be cut short even if the program handles it and closes the sink. */
  onSignal?(): void;
  /** The process is about to end. Only synchronous work is done. */
  onExit(): void;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const watchers = new Set<Watcher>();

/** Returns the function that ends the watch. */
export function watchExit(watcher: Watcher): () => void {
  if (watchers.size === 0) {
    process.on('exit', onExit);
    // Being first, it still sees the program's listeners that run only once.
    for (const signal of SIGNALS) process.prependListener(signal, onSignal);
  }
  watchers.add(watcher);
  return () => {
    watchers.delete(watcher);
    if (watchers.size === 0) stopListening();
  };
}

function stopListening(): void {
  process.off('exit', onExit);
  for (const signal of SIGNALS) process.off(signal, onSignal);
}

function onExit(): void {
  for (const watcher of watchers) watcher.onExit();
}

/** A listener keeps a signal from ending the process. If the program has none of its own, the signal is sent again. */
function onSignal(signal: NodeJS.Signals): void {
  for (const watcher of watchers) watcher.onSignal?.();
  if (process.listenerCount(signal) > 1) return;
  onExit();
  stopListening();
  process.kill(process.pid, signal);
}
