import { openPkcs12 } from '../../pki/open-pkcs12.js';
import { inspectSignatures } from '../verify/inspect.js';
import { addBlankFields, prepareFieldSignature } from './blank-fields.js';
import { addValidationData, longTermFacts, prepareDocumentTimestamp } from './long-term.js';
import { prepareSignatureSeries } from './series.js';

export const signatureTasks = {
  openPkcs12,
  addBlankFields,
  prepareFieldSignature,
  prepareSignatureSeries,
  addValidationData,
  longTermFacts,
  prepareDocumentTimestamp,
  inspectSignatures,
};
