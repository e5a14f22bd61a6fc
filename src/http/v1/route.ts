import type { Scope } from '../../domain/access/scopes.js';
import type { AuthenticatedKey } from '../../features/partners/index.js';
import type { IdempotencyClaim } from '../../features/upkeep/index.js';
import { type Documented, type Route, routeDefiner } from '../route.js';

export interface V1Rules extends Documented {
  scope: Scope | null;
  /** What a write does with an `Idempotency-Key` header. */
  idempotency?: 'required' | 'accepted' | 'refused';
}

export interface V1Caller extends AuthenticatedKey {
  /** Set when the request has an `Idempotency-Key`. */
  claim: IdempotencyClaim | null;
}

export type V1Route = Route<V1Caller> & V1Rules;

export const v1Route = routeDefiner<V1Caller, V1Rules>();
