import type { AuditAction } from './actions.js';
import type { ValuedField } from './changes.js';

export interface Wording {
  /** Who acted when nobody did: the server itself, or its operator. */
  system: string;
  csv: { fileName: string; delimiter: string; columns: string[] };
  /** `{name}` is what the subject was called at the time. */
  sentences: Record<AuditAction, string>;
  /** The details that are worth a line under the sentence. */
  notes: Record<string, string>;
  /** What `changed` can list. */
  fields: Record<ValuedField, string> & Record<string, string>;
  change: { fromTo(from: string, to: string): string; added: string; removed: string };
  values: Record<'none' | 'yes' | 'no', string>;
  /** By a field and one of its values, such as `locale en`. */
  choices: Map<string, string>;
}
