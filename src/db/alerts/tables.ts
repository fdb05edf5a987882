/** The tables of alerts, as Kysely sees them. */

import type { ColumnType, Generated } from 'kysely';
import type { AlertEvent, DeliveryItem, Note, NoteKind, Receiver, Rule, Try } from '../../model/alerts.ts';

type Json<T> = ColumnType<T, string, string>;

export interface AlertTables {
  'scrapesink.alerts': { dataset_id: number; name: string; rule: Json<Rule>; receiver: Json<Receiver>; since: string };
  'scrapesink.alert_cursors': { dataset_id: number; position: Generated<string> };
  'scrapesink.alert_notes': {
    dataset_id: number;
    source: string;
    run: string;
    kind: NoteKind;
    ref: string;
    was: Note['was'];
    price: string | null;
    currency: string | null;
    in_stock: boolean | null;
    first_at: Date;
    last_at: Date;
    position: string;
    noted_at: Generated<Date>;
    is_taken_up: Generated<boolean>;
  };
  'scrapesink.alert_spells': { dataset_id: number; alert: string; source: string };
  'scrapesink.deliveries': {
    id: string;
    number: Generated<string>;
    dataset_id: number;
    alert: string;
    events: Json<AlertEvent[]>;
    more: number;
    is_test: boolean;
    status: DeliveryItem['status'];
    tries: ColumnType<Try[], never, string>;
    failures: Generated<number>;
    holds_back: boolean;
    due_at: Date | null;
    lease: string | null;
    give_up_at: Date;
    created_at: Generated<Date>;
  };
  'scrapesink.receiver_turns': { address_hash: string; next_at: Date };
}
