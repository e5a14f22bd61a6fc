import type { Mark } from '../signing/signature.js';
import type { Locale } from './envelope.js';

/** On every page of a test envelope. */
export const WATERMARK: Record<Locale, string> = { 'pt-BR': 'TESTE · SEM VALOR LEGAL', en: 'TEST · NO LEGAL VALUE' };

/** Stands for a member's saved signature, which a test key must not be able to put on a page. */
export const PLACEHOLDER_MARK: Mark = { kind: 'typed', text: 'TESTE' };

/** The start of the test authority's name. */
export const TEST_AUTHORITY = 'Chancela Test CA';
