import { LIMITS } from '../../domain/limits.js';
import { id, list } from '../wire.js';

/** The ids from `GET /marks` that a screen showed. One that says nothing is recorded as having shown none. */
export const seenSigners = list(id, 0, LIMITS.signers).nullish();
