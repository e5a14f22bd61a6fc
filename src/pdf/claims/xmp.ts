import { type Attr, DOMParser, type Document, type Element, onErrorStopParsing, XMLSerializer } from '@xmldom/xmldom';
import iconv from 'iconv-lite';

const RDF = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#';
const XMLNS = 'http://www.w3.org/2000/xmlns/';

/** XMP may be in UTF-8, 16 or 32, and starts with an ASCII character or a byte order mark. */
export function xmpText(bytes: Buffer): string {
  const zeros = bytes.subarray(0, 4).filter((byte) => byte === 0).length;
  const isWidest = zeros > 1 && (bytes.readUInt16BE(0) === 0 || bytes.subarray(2, 4).every((byte) => byte === 0));
  return iconv.decode(bytes, isWidest ? 'utf-32' : zeros > 0 ? 'utf-16' : 'utf-8');
}

/** A packet's own properties, each written as an attribute or as an element, under any prefix. */
export class Xmp {
  private readonly document: Document;
  private readonly descriptions: Element[];

  /** Throws if it is not XML. */
  constructor(text: string) {
    // The parser's default would also turn a title's Unicode line separators into line feeds.
    const parser = new DOMParser({ onError: onErrorStopParsing, normalizeLineEndings: (source) => source });
    this.document = parser.parseFromString(text.slice(text.indexOf('<'), text.lastIndexOf('>') + 1), 'text/xml');
    this.descriptions = [...this.document.getElementsByTagNameNS(RDF, 'RDF')].flatMap((root) => [...root.children]);
  }

  private properties(description: Element): (Attr | Element)[] {
    const attributes = [...description.attributes].filter(({ namespaceURI }) => namespaceURI !== XMLNS);
    return [...attributes.filter(({ name }) => !/^(\w+:)?about$/.test(name)), ...description.children];
  }

  get(namespace: string, name: string): string | undefined {
    const property = this.descriptions
      .flatMap((description) => this.properties(description))
      .find(({ namespaceURI, localName }) => namespaceURI === namespace && localName === name);
    return property?.textContent?.trim();
  }

  /** Says whether there was any to remove. A description that is left empty goes too. */
  remove(matches: (namespace: string, name: string) => boolean): boolean {
    let removed = false;
    for (const description of this.descriptions) {
      const all = this.properties(description);
      const unwanted = all.filter(({ namespaceURI, localName }) => matches(namespaceURI ?? '', localName ?? ''));
      if (unwanted.length === 0) continue;
      removed = true;
      for (const property of unwanted) {
        if ('ownerElement' in property) description.removeAttributeNode(property);
        else description.removeChild(property);
      }
      if (unwanted.length === all.length) description.parentNode?.removeChild(description);
    }
    return removed;
  }

  add(namespace: string, prefix: string, values: Record<string, string>): void {
    const description = this.document.createElementNS(RDF, 'rdf:Description');
    // All the descriptions of a packet must be about the same thing.
    description.setAttributeNS(RDF, 'rdf:about', this.descriptions[0]?.getAttributeNS(RDF, 'about') ?? '');
    description.setAttributeNS(XMLNS, `xmlns:${prefix}`, namespace);
    for (const [name, value] of Object.entries(values)) {
      description.appendChild(this.document.createElementNS(namespace, `${prefix}:${name}`)).textContent = value;
    }
    this.document.getElementsByTagNameNS(RDF, 'RDF').item(0)?.appendChild(description);
  }

  /** In UTF-8, which PDF/A asks for. An XML declaration could name another encoding. */
  write(): Buffer {
    const nodes = [...this.document.childNodes].filter(({ nodeName }) => nodeName !== 'xml');
    return Buffer.from(nodes.map((node) => new XMLSerializer().serializeToString(node)).join(''));
  }
}
