/** JSON that keeps every digit of a number. */

/** A number that a double would spell otherwise stays raw JSON, which `JSON.stringify` writes back as it came. */
export function parseJson(text: string): unknown {
  return JSON.parse(text, (_name: string, value: unknown, { source }: { source?: string }) =>
    typeof value === 'number' && source !== undefined && String(value) !== source ? JSON.rawJSON(source) : value,
  );
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !JSON.isRawJSON(value);
}

/** Field and source names are users' words, and `constructor` is one. */
export function own<T>(members: Record<string, T> | null, name: string): T | undefined {
  return members !== null && Object.hasOwn(members, name) ? members[name] : undefined;
}

/** Text as it is, and any other value as JSON. */
export function textOf(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value ?? null);
}

export function pretty(value: unknown): string {
  return JSON.stringify(value, null, 2);
}
