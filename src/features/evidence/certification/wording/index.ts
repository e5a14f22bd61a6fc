import type { Locale } from '../../../../domain/envelopes/envelope.js';
import { en, type Wording } from './en.js';
import { ptBR } from './pt-br.js';

export type { Wording };

export const WORDING: Record<Locale, Wording> = { en, 'pt-BR': ptBR };
