import { type PDF, type PdfDict, PdfNumber } from '@libpdf/core';
import { DateTime } from 'luxon';
import { readCms } from '../../pki/read-cms.js';
import { dictsIn, listOf, type Resolve } from '../document/values.js';

export interface SignatureField {
  fieldName: string;
  field: PdfDict;
  /** The signature dictionary: the field's `/V`. */
  value: PdfDict;
  byteRange: number[];
  isDocumentTimestamp: boolean;
}

export interface FoundSignature extends SignatureField {
  signerName: string | null;
  /** The time that the signer claims, in ISO 8601. */
  signedAt: string | null;
}

export function resolverOf(pdf: PDF): Resolve {
  return (ref) => pdf.getObject(ref);
}

/** Every signed field, document time stamps included, oldest first. */
export function signatureFields(pdf: PDF): SignatureField[] {
  const resolve = resolverOf(pdf);
  const roots = dictsIn(pdf.getCatalog().getDict('AcroForm', resolve)?.getArray('Fields', resolve), resolve);
  // A Map visits what is added while it is walked, and holds each field once even when the tree loops.
  const parentNames = new Map<PdfDict, string>(roots.map((field) => [field, '']));
  const found = new Map<PdfDict, SignatureField>();
  for (const [field, parentName] of parentNames) {
    const fieldName = [parentName, field.getString('T', resolve)?.asString()].filter(Boolean).join('.');
    for (const kid of dictsIn(field.getArray('Kids', resolve), resolve)) parentNames.set(kid, fieldName);
    const value = field.getDict('V', resolve);
    if (!value?.has('ByteRange') || !value.has('Contents') || found.has(value)) continue;
    const byteRange = listOf(value.getArray('ByteRange', resolve), resolve).map((item) =>
      item instanceof PdfNumber ? item.value : Number.NaN,
    );
    const isDocumentTimestamp = value.getName('SubFilter', resolve)?.value === 'ETSI.RFC3161';
    found.set(value, { fieldName, field, value, byteRange, isDocumentTimestamp });
  }
  return [...found.values()].sort((a, b) => (a.byteRange[2] ?? 0) - (b.byteRange[2] ?? 0));
}

export function claimedTime(pdf: PDF, signature: PdfDict): Date | null {
  const text = signature.getString('M', resolverOf(pdf))?.asString() ?? '';
  const [, digits, sign = '+', hours = '00', minutes = '00'] = /(\d{14})(?:([+-])(\d\d)'?(\d\d)?)?/.exec(text) ?? [];
  const time = DateTime.fromFormat(`${digits}${sign}${hours}${minutes}`, 'yyyyMMddHHmmssZZZ', { locale: 'en-US' });
  return time.isValid ? time.toJSDate() : null;
}

function certificateName(contents: Uint8Array | undefined): string | undefined {
  try {
    return contents && readCms(contents).signer?.name;
  } catch {
    return undefined;
  }
}

/** Who signed the file and when, as the file tells it. Nothing is verified. */
export function findSignatures(pdf: PDF): FoundSignature[] {
  const resolve = resolverOf(pdf);
  return signatureFields(pdf).map((signature) => ({
    ...signature,
    signerName:
      certificateName(signature.value.getString('Contents', resolve)?.bytes) ||
      signature.value.getString('Name', resolve)?.asString() ||
      null,
    signedAt: claimedTime(pdf, signature.value)?.toISOString() ?? null,
  }));
}
