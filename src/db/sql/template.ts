/** Statements that are built once. Building them anew for each small batch would take a tenth of the worker's time. */

import { type Compilable, DummyDriver, type RawBuilder, sql } from 'kysely';
import type { Db } from '../pool/connection.ts';
import { prepared } from '../pool/prepared.ts';
import { builderOn } from '../pool/session.ts';

class Placeholder {
  readonly name: string;

  constructor(name: string) {
    this.name = name;
  }
}

/**
 * `build` gets a placeholder for each parameter of the first call, so it may pass them on but not look at them. The
 * statement is prepared, and must have no `$` of its own.
 */
export function template<Parameters extends object, Row>(
  build: (db: Db, parameters: Parameters) => Compilable<Row>,
): (parameters: Parameters) => RawBuilder<Row> {
  let compiled: { texts: TemplateStringsArray; places: readonly unknown[] } | undefined;

  function compile(names: string[]): NonNullable<typeof compiled> {
    const placeholders = Object.fromEntries(names.map((name) => [name, new Placeholder(name)]));
    const db = builderOn(new DummyDriver());
    const { sql: text, parameters } = prepared(sql`${build(db, placeholders as Parameters)}`).compile(db);
    const texts = text.split(/\$\d+/);
    return { texts: Object.assign(texts, { raw: texts }), places: parameters };
  }

  return (parameters) => {
    compiled ??= compile(Object.keys(parameters));
    const given = parameters as Record<string, unknown>;
    return sql(
      compiled.texts,
      ...compiled.places.map((place) => (place instanceof Placeholder ? given[place.name] : place)),
    );
  };
}
