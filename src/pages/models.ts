/** Chooses the page after which a new one is compressed: a recent one of the same source and type. */

const KIB = 1024;

/** A smaller page has too little layout to gain. A larger model would double the work, and outgrow Brotli's window. */
const SMALLEST = 2 * KIB;
const LARGEST = 2048 * KIB;
/** A model is replaced after this many pages, so that it follows a redesign. Each costs one page's worth of space. */
const USES = 100;
/** A model is replaced at once by a page this many times its size: it was an error page or a redirect. */
const OUTGROWN = 3;
const KEPT_BYTES = 32 * 1024 * KIB;

/** `group` names the pages that are alike. Null means that the page is compressed alone. */
export type ModelChooser = (group: string, page: Buffer) => Buffer | null;

export function createModelChooser(): ModelChooser {
  // In the order of their last use.
  const models = new Map<string, { page: Buffer; uses: number }>();
  let kept = 0;

  function forget(group: string): void {
    kept -= models.get(group)?.page.length ?? 0;
    models.delete(group);
  }

  return (group, page) => {
    if (page.length < SMALLEST) return null;
    const known = models.get(group);
    if (page.length > LARGEST) return known?.page ?? null;
    const serves = known && known.uses < USES && page.length < known.page.length * OUTGROWN;
    // A copy, since the page may be a slice of a much larger buffer.
    const model = serves ? known : { page: Buffer.from(page), uses: 0 };
    model.uses++;
    forget(group);
    models.set(group, model);
    kept += model.page.length;
    for (const oldest of models.keys()) {
      if (kept <= KEPT_BYTES) break;
      forget(oldest);
    }
    return model.page;
  };
}
