// A clean ODT is built anew from its text, styles, layout settings, pictures and fonts.
import { ODT_TYPE } from '../format.js';
import { isPlainPicture, isPublicLink } from '../outside.js';
import { unreadable } from '../refusal.js';
import type { CleanWordFile } from '../types.js';
import { attributeOf, childOf, descendantsOf, elementsOf, rewrite, type XmlElement } from '../xml.js';
import { type Entries, writeZip, type Zip } from '../zip.js';
import { cleanText } from './clean.js';

const MANIFEST = 'META-INF/manifest.xml';
const PRIVATE_SETTING = /Database|Printer(Name|Setup)|PrintFaxName|URL$|ProtectionKey|ModifyPassword/;

async function keepOwnFiles(root: XmlElement, zip: Zip, entries: Entries): Promise<void> {
  const unlinked = new Set<XmlElement>();
  const unusable = new Set<XmlElement>();
  for (const element of descendantsOf(root)) {
    const address = attributeOf(element, 'xlink:href');
    if (address === undefined || (/^(text|draw):a$/.test(element.name) && isPublicLink(address))) continue;
    const name = address.replace(/^\.\//, '');
    const isOwn = /^(Pictures|ObjectReplacements|Fonts|media)\/[^:/]+$/.test(name) && zip.names.includes(name);
    const bytes = isOwn ? (entries.get(name) ?? (await zip.bytes(name))) : undefined;
    const isKept = Buffer.isBuffer(bytes) && (element.name === 'svg:font-face-uri' || isPlainPicture(bytes));
    if (isKept) entries.set(name, bytes);
    else unlinked.add(element);
    if (!isKept && name.startsWith('Pictures/') && isOwn) unusable.add(element);
  }
  for (const frame of descendantsOf(root)) {
    const forms = elementsOf(frame).filter(({ name }) => name === 'draw:image');
    if (forms.length > 0 && forms.every((form) => unusable.has(form))) throw unreadable('picture_format');
  }
  rewrite(root, (element) => {
    if (!unlinked.has(element)) return undefined;
    if (/^(text|draw):a$/.test(element.name)) return element.children;
    if (element.name === 'draw:image') return [];
    element.attributes = element.attributes.filter(({ name }) => !name.startsWith('xlink:'));
    return undefined;
  });
}

export async function cleanOdt(zip: Zip): Promise<CleanWordFile> {
  const manifest = await zip.xml(MANIFEST);
  if (descendantsOf(manifest).some(({ name }) => name === 'manifest:encryption-data')) throw unreadable('protected');
  const content = await zip.xml('content.xml');
  if (!childOf(content, 'office:body', 'office:text')) throw unreadable('damaged');
  const styles = zip.has('styles.xml') ? await zip.xml('styles.xml') : undefined;
  const fonts = cleanText(content, styles);

  const entries: Entries = new Map();
  entries.set('mimetype', Buffer.from(ODT_TYPE)).set('content.xml', content);
  await keepOwnFiles(content, zip, entries);
  if (styles) await keepOwnFiles(styles, zip, entries.set('styles.xml', styles));
  if (zip.has('settings.xml')) {
    const settings = await zip.xml('settings.xml');
    rewrite(settings, (item) => (PRIVATE_SETTING.test(attributeOf(item, 'config:name') ?? '') ? [] : undefined));
    entries.set('settings.xml', settings);
  }
  if (zip.has('meta.xml')) {
    // Which program saved the file decides how some of it is drawn.
    const meta = await zip.xml('meta.xml');
    rewrite(meta, ({ name }) => (name === 'office:meta' || name === 'meta:generator' ? undefined : []));
    entries.set('meta.xml', meta);
  }
  manifest.children = elementsOf(manifest).filter((entry) => {
    const path = attributeOf(entry, 'manifest:full-path') ?? '';
    for (const one of entry.attributes) if (path === '/' && one.name === 'manifest:media-type') one.value = ODT_TYPE;
    return path === '/' || entries.has(path);
  });
  return { bytes: await writeZip(entries.set(MANIFEST, manifest)), format: 'odt', fonts };
}
