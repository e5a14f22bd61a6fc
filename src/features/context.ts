import type { Happening } from '../domain/envelopes/events.js';
import type { PdfWorkers } from '../pdf/index.js';
import type { Certificate } from '../pki/index.js';
import type { MemoryBudget } from '../platform/admission/index.js';
import type { Clock } from '../platform/clock.js';
import type { Database, Tx } from '../platform/database/index.js';
import type { HoldReader } from '../platform/hold.js';
import type { Log } from '../platform/log.js';
import type { Mailer } from '../platform/mailer.js';
import type { OfficeConverter } from '../platform/office/index.js';
import type { Outbound } from '../platform/outbound/index.js';
import type { RateLimiter } from '../platform/rate-limiter.js';
import type { Secrets } from '../platform/secrets.js';
import type { Settings } from '../platform/settings.js';
import type { Storage } from '../platform/storage/index.js';

/** What every use case works with. `app.ts` puts it together. */
export interface Context {
  settings: Settings;
  clock: Clock;
  log: Log;
  db: Database;
  hold: HoldReader;
  storage: Storage;
  secrets: Secrets;
  outbound: Outbound;
  /** Null when mail goes to the local outbox. */
  mailer: Mailer | null;
  limiter: RateLimiter;
  pdf: PdfWorkers;
  office: OfficeConverter;
  budget: MemoryBudget;
  listeners: Listener[];
  /** In place of ICP-Brasil's pinned roots, under which no test can issue. No setting leads here. */
  rootPins?: readonly string[];
  /** The same for gov.br's authorities, root first. */
  govBrPins?: Certificate[];
}

/** A consequence of events. It gets one envelope's, in order, inside the transaction that caused them. */
export type Listener = (context: Context, tx: Tx, happenings: [Happening, ...Happening[]]) => Promise<void>;
