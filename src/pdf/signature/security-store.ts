import { PdfArray, type PdfDict, PdfRef, PdfStream } from '@libpdf/core';
import { digestOf } from '../../pki/algorithms.js';
import type { ValidationData } from '../../pki/revocation.js';
import { assign, dict, pack, stream } from '../document/objects.js';
import type { Revision } from '../document/revision.js';
import { listOf } from '../document/values.js';
import type { SignatureField } from './find-signatures.js';
import { attempt } from './signature-chains.js';

type Kind = keyof ValidationData;

/** What each kind's list is called in the store, and in one signature's entry. */
const LISTS: Record<Kind, { store: string; entry: string }> = {
  certificates: { store: 'Certs', entry: 'Cert' },
  crl: { store: 'CRLs', entry: 'CRL' },
  ocsp: { store: 'OCSPs', entry: 'OCSP' },
};
const KINDS = Object.keys(LISTS) as Kind[];

const fingerprints = new WeakMap<Uint8Array, string>();

/** Remembered, since a list of many megabytes may be named by hundreds of entries. */
function fingerprint(bytes: Uint8Array): string {
  const hash = fingerprints.get(bytes) ?? digestOf('sha256', bytes).toString('hex');
  fingerprints.set(bytes, hash);
  return hash;
}

/** The document security store (DSS), and its entry for each signature (VRI). It only ever grows. */
export class SecurityStore {
  /** What the store holds, oldest first. */
  readonly held: ValidationData = { certificates: [], crl: [], ocsp: [] };
  hasGrown = false;
  private readonly refs = new Map<string, PdfRef>();

  constructor(private readonly revision: Revision) {
    for (const kind of KINDS) {
      for (const ref of listOf(this.found?.getArray(LISTS[kind].store, revision.resolve))) {
        const kept = ref instanceof PdfRef && revision.resolve(ref);
        const bytes = kept instanceof PdfStream && attempt(() => kept.getDecodedData());
        if (bytes) this.remember(kind, bytes, ref as PdfRef);
      }
    }
  }

  get exists(): boolean {
    return this.found !== undefined;
  }

  hasEntryFor(signature: SignatureField): boolean {
    return this.found?.getDict('VRI', this.revision.resolve)?.has(this.keyOf(signature)) ?? false;
  }

  add(data: ValidationData): void {
    for (const kind of KINDS) for (const bytes of data[kind]) this.refOf(kind, bytes);
  }

  /** An entry is written once: validators call a changed one tampering. */
  addEntry(signature: SignatureField, data: ValidationData): void {
    const entry = dict({ Type: 'VRI' });
    for (const kind of KINDS) {
      const refs = new Set(data[kind].map((bytes) => this.refOf(kind, bytes)));
      if (refs.size > 0) entry.set(LISTS[kind].entry, new PdfArray([...refs]));
    }
    this.revision.editDict(this.edit(), 'VRI').set(this.keyOf(signature), this.revision.add(entry));
  }

  private get found(): PdfDict | undefined {
    return this.revision.pdf.getCatalog().getDict('DSS', this.revision.resolve);
  }

  /** The hash takes in the zeros that pad `/Contents`. */
  private keyOf({ value }: SignatureField): string {
    const contents = value.getString('Contents', this.revision.resolve)?.bytes ?? new Uint8Array();
    return digestOf('sha1', contents).toString('hex').toUpperCase();
  }

  private edit(): PdfDict {
    const { revision } = this;
    const catalog = revision.editCatalog();
    if (!this.exists) catalog.set('DSS', revision.add(dict({})));
    this.hasGrown = true;
    return assign(revision.editDict(catalog, 'DSS'), { Type: 'DSS' });
  }

  private remember(kind: Kind, bytes: Uint8Array, ref: PdfRef): PdfRef {
    this.held[kind].push(bytes);
    this.refs.set(`${kind} ${fingerprint(bytes)}`, ref);
    return ref;
  }

  private refOf(kind: Kind, bytes: Uint8Array): PdfRef {
    const known = this.refs.get(`${kind} ${fingerprint(bytes)}`);
    if (known) return known;
    const [store, key] = [this.edit(), LISTS[kind].store];
    const ref = this.revision.add(stream({}, pack(bytes)));
    // A new list: pyHanko calls it tampering when one that is an object of its own grows in place.
    store.set(key, new PdfArray([...(store.getArray(key, this.revision.resolve) ?? []), ref]));
    return this.remember(kind, bytes, ref);
  }
}
