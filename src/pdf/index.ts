// The main thread imports this file, so nothing here may load the PDF library or the fonts.
export type { CaptionedMark, CertificationInput, SheetInput } from './certify/types.js';
export {
  embedSignature,
  type PreparedSignature,
  type SignatureDetails,
  signaturesOf,
} from './document/prepared-signature.js';
export { firstUnprintable } from './draw/repertoire.js';
export type { Handwriting, MarkContent } from './draw/types.js';
export { findHeader } from './header.js';
export type { PicturePage } from './pictures/types.js';
export type { TagType } from './placement/tag-kinds.js';
export type { Search } from './placement/types.js';
export { PdfRefusal } from './refusal.js';
export type { ReturnedSignature, ReturnFault, ReturnRefusal } from './returned/types.js';
export type { SealInput, SealMode, SealOutput } from './sealing-types.js';
export type { Sheet, SheetBlock, SheetRow } from './sheet/types.js';
export type { FieldSignatureInput, LongTermFacts, SignatureSeriesInput } from './signature/types.js';
export * from './verify/index.js';
export { Crowded, createPdfWorkers, handOver, isIntakeTask, type PdfWorkers } from './workers.js';
