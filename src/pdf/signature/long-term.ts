import { PdfArray, PdfStream } from '@libpdf/core';
import { digestOf } from '../../pki/algorithms.js';
import { TIMESTAMP_SPACE } from '../../pki/build-cms.js';
import type { ValidationData } from '../../pki/revocation.js';
import { dict, pack, stream } from '../document/objects.js';
import type { PreparedSignature } from '../document/prepared-signature.js';
import { Revision } from '../document/revision.js';
import { reserveTimestamp } from '../document/signature-field.js';
import { listOf } from '../document/values.js';

const STORE_LISTS = { certificates: 'Certs', crl: 'CRLs', ocsp: 'OCSPs' } as const;

const fingerprint = (bytes: Uint8Array): string => digestOf('sha256', bytes).toString('hex');

/** Adds to the document security store, keeping what earlier signers put there. */
export async function addValidationData(input: { file: Uint8Array; data: ValidationData[] }): Promise<Uint8Array> {
  const revision = await Revision.open(input.file);
  const catalog = revision.editCatalog();
  if (!catalog.has('DSS')) catalog.set('DSS', revision.add(dict({ Type: 'DSS' })));
  const store = revision.editDict(catalog, 'DSS');
  for (const [kind, key] of Object.entries(STORE_LISTS) as [keyof ValidationData, string][]) {
    const fresh = new Map(input.data.flatMap((each) => each[kind]).map((bytes) => [fingerprint(bytes), bytes]));
    const list = store.getArray(key, revision.resolve);
    for (const kept of listOf(list, revision.resolve)) {
      if (kept instanceof PdfStream) fresh.delete(fingerprint(kept.getDecodedData()));
    }
    const added = [...fresh.values()].map((bytes) => revision.add(stream({}, pack(bytes))));
    // A new list: pyHanko calls it tampering when one that is an object of its own grows in place.
    if (added.length > 0) store.set(key, new PdfArray([...(list ?? []), ...added]));
  }
  return revision.write().bytes;
}

export async function prepareDocumentTimestamp({ file }: { file: Uint8Array }): Promise<PreparedSignature> {
  return reserveTimestamp(await Revision.open(file), TIMESTAMP_SPACE);
}
