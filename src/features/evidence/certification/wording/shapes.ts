import type { Actor } from '../../../../domain/access/caller.js';
import type { Check } from '../../../../domain/signing/signature.js';

export type CheckWording = Record<Check, string>;
export type ActorWording = Record<Actor['type'], string>;
