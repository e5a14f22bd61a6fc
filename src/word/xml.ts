// A small tree for parts that are rewritten. Text is only ever a string in it, and is escaped as it is written.
import sax, { type QualifiedTag } from 'sax';
import { unreadable } from './refusal.js';

const MAX_DEPTH = 200;

interface Named {
  /** With the usual prefix of its namespace, whichever the file gave it. */
  name: string;
  /** As the file spells it. */
  written: string;
}

export interface XmlElement extends Named {
  attributes: (Named & { value: string })[];
  children: XmlNode[];
}

export type XmlNode = XmlElement | string;

export interface Allowance {
  nodes: number;
}

const PREFIXES: [RegExp, string][] = [
  [/\/wordprocessingml\/(2006\/)?main$/, 'w'],
  [/\/officeDocument\/(2006\/)?relationships$/, 'r'],
  [/\/drawingml\/(2006\/)?main$/, 'a'],
  [/\/markup-compatibility\/2006$/, 'mc'],
  [/\/package\/2006\/(relationships|content-types)$/, 'package'],
  [/^urn:schemas-microsoft-com:(vml|office:office)$/, 'v'],
  [/\/1999\/xlink$/, 'xlink'],
  [/\/2000\/xmlns\/$/, 'xmlns'],
  [/:opendocument:xmlns:drawing:/, 'draw'],
  [/^urn:oasis:names:tc:opendocument:xmlns:(\w+).*$/, '$1'],
  [/^http:\/\/openoffice\.org\/200[01]\/(\w+)$/, '$1'],
];

function prefixOf(uri: string): string {
  const [pattern, prefix] = PREFIXES.find(([one]) => one.test(uri)) ?? [];
  return (prefix === '$1' ? pattern?.exec(uri)?.[1] : prefix) ?? 'other';
}

function decode(bytes: Buffer): string {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw unreadable('damaged');
  }
}

/** Comments, instructions and the document type are dropped, and no entity is expanded but XML's own. */
export function parseXml(bytes: Buffer, allowance: Allowance): XmlElement {
  const top: XmlElement = { name: '', written: '', attributes: [], children: [] };
  const open = [top];
  const namespaces = new Map<string, Map<string, Named>>();
  const named = ({ uri, local, name }: { uri: string; local: string; name: string }): Named => {
    const names = namespaces.get(uri) ?? new Map<string, Named>();
    const known = names.get(name);
    if (known) return known;
    const fresh = { name: uri ? `${prefixOf(uri)}:${local}` : local, written: name };
    namespaces.set(uri, names.set(name, fresh));
    return fresh;
  };
  const parser = sax.parser(true, { xmlns: true, strictEntities: true } as sax.SAXOptions);
  parser.onerror = () => {
    throw unreadable('damaged');
  };
  parser.onopentag = (opened) => {
    const tag = opened as QualifiedTag;
    const attributes = Object.values(tag.attributes).map((one) => {
      const { name, written } = named(one);
      return { name, written, value: one.value };
    });
    const { name, written } = named(tag);
    const element: XmlElement = { name, written, attributes, children: [] };
    open.at(-1)?.children.push(element);
    allowance.nodes -= 1 + attributes.length;
    if (open.push(element) > MAX_DEPTH || allowance.nodes < 0) throw unreadable('too_complex');
  };
  parser.ontext = (text) => open.at(-1)?.children.push(text);
  parser.oncdata = parser.ontext;
  parser.onclosetag = () => open.pop();
  parser.write(decode(bytes)).close();
  const [root] = elementsOf(top);
  if (!root) throw unreadable('damaged');
  return root;
}

const escaped = (text: string, special: RegExp): string => text.replace(special, (one) => `&#${one.charCodeAt(0)};`);

export function writeXml(root: XmlElement): string {
  const write = (node: XmlNode): string => {
    if (typeof node === 'string') return escaped(node, /[&<>]/g);
    let xml = `<${node.written}`;
    for (const { written, value } of node.attributes) xml += ` ${written}="${escaped(value, /[&<"\n\t]/g)}"`;
    return node.children.length > 0 ? `${xml}>${node.children.map(write).join('')}</${node.written}>` : `${xml}/>`;
  };
  return `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n${write(root)}`;
}

export const elementsOf = (parent: XmlElement): XmlElement[] =>
  parent.children.filter((one) => typeof one !== 'string');

export function childOf(parent: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  return path.reduce(
    (at, name) => at?.children.find((one): one is XmlElement => typeof one !== 'string' && one.name === name),
    parent,
  );
}

export function attributeOf(element: XmlElement | undefined, name: string): string | undefined {
  return element?.attributes.find((one) => one.name === name)?.value;
}

/** In document order, and without `root` itself. */
export function descendantsOf(root: XmlElement, found: XmlElement[] = []): XmlElement[] {
  for (const child of root.children) {
    if (typeof child === 'string') continue;
    found.push(child);
    descendantsOf(child, found);
  }
  return found;
}

export const textOf = (node: XmlNode): string => (typeof node === 'string' ? node : node.children.map(textOf).join(''));

/** As `flatMap`, which is several times slower over a whole document. With undefined, the node stays. */
export function replaced(nodes: XmlNode[], change: (node: XmlNode) => XmlNode[] | undefined): XmlNode[] {
  const all: XmlNode[] = [];
  for (const node of nodes) {
    const others = change(node);
    if (!others) all.push(node);
    else for (const other of others) all.push(other);
  }
  return all;
}

/** Puts what `change` gives in each element's place, innermost first. With undefined, the element stays. */
export function rewrite(parent: XmlElement, change: (element: XmlElement) => XmlNode[] | undefined): void {
  if (parent.children.length === 0) return;
  parent.children = replaced(parent.children, (child) => {
    if (typeof child === 'string') return undefined;
    rewrite(child, change);
    return change(child);
  });
}

/** A new element in the namespace of `model`. */
export function elementLike(model: XmlElement, local: string, children: XmlNode[] = []): XmlElement {
  const renamed = (name: string): string => name.slice(0, name.indexOf(':') + 1) + local;
  const attributes = model.attributes.filter(({ name }) => name.startsWith('xmlns:'));
  return { name: renamed(model.name), written: renamed(model.written), attributes, children };
}

export function withAttribute(element: XmlElement, name: string, value: string): XmlElement {
  return { ...element, attributes: element.attributes.map((one) => (one.name === name ? { ...one, value } : one)) };
}
