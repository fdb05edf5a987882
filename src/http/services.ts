/** What routes are written against: the app, the services behind it, and what a route declares. */

import type { TypeBoxTypeProvider } from '@fastify/type-provider-typebox';
import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { Alerts } from '../alerts/alerts.ts';
import type { Catalog } from '../catalog/catalog.ts';
import type { Database } from '../db/pool/connection.ts';
import type { Ingest } from '../ingest/ingest.ts';
import type { Jobs } from '../jobs/jobs.ts';
import type { Matcher } from '../match/matcher.ts';
import type { Metrics } from '../metrics/metrics.ts';
import type { Access, Scope } from '../model/access.ts';
import type { Timeouts } from '../model/timeouts.ts';
import type { PageStore } from '../pages/store.ts';
import type { Tasks } from '../workers/methods.ts';

export interface Services {
  database: Database;
  catalog: Catalog;
  ingest: Ingest;
  tasks: Tasks;
  jobs: Jobs;
  alerts: Alerts;
  matcher: Matcher;
  metrics: Metrics;
  pages: PageStore;
}

export type App = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  TypeBoxTypeProvider
>;

declare module 'fastify' {
  interface FastifyContextConfig {
    /** What a token needs in order to call the route. A route without one stops the service from starting. */
    scope?: Scope | 'public';
    /** The body arrives as a Buffer, whatever its content type, and `schema.body` only documents it. */
    rawBody?: boolean;
  }

  interface FastifyInstance {
    timeouts: Timeouts;
  }

  interface FastifyRequest {
    /** The caller's rights. The dataset `:name` has been checked; a route that spans datasets filters by `canSee`. */
    access: Access;
  }
}
