/** What a run remembers from one batch to the next. */

import type { Finding } from '../model/runs.ts';
import { type Collisions, NO_COLLISIONS } from './checks/key-collision.ts';
import { type NewKeys, NO_NEW_KEYS } from './checks/key-shift.ts';
import type { Candidate } from './checks/value-collapse.ts';
import type { Count } from './count.ts';
import { type Moves, NO_MOVES } from './notices.ts';

/** It is plain JSON, and holds no key and no value of a record. */
export interface Evidence {
  /** By label. A symptom that no record has shown is left out. */
  counts: Record<string, Count>;
  /** By field name. */
  candidates: [field: string, candidate: Candidate][];
  /** The labels of the symptoms for which the run is being held. */
  fired: string[];
  newKeys: NewKeys;
  collisions: Collisions;
  moves: Moves;
}

export const NO_EVIDENCE: Evidence = {
  counts: {},
  candidates: [],
  fired: [],
  newKeys: NO_NEW_KEYS,
  collisions: NO_COLLISIONS,
  moves: NO_MOVES,
};

/** A new run has stored none of it yet. */
export function evidenceOf(stored: unknown): Evidence {
  return { ...NO_EVIDENCE, ...(stored as Partial<Evidence>) };
}

/** For a run whose held batches have been dealt with. Its notices stay. */
export function evidenceAfterHold(stored: unknown): Partial<Evidence> {
  return { moves: evidenceOf(stored).moves };
}

/** A symptom for which the batch is to be held, and the run's earlier records with it. */
export interface Fired {
  label: string;
  finding: Finding;
}
