// A clean DOCX is built anew from the parts that draw its pages. Any part not listed here is left behind.
import { posix } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import { isPlainPicture, isPublicLink } from '../outside.js';
import { unreadable } from '../refusal.js';
import type { CleanWordFile } from '../types.js';
import { attributeOf, childOf, descendantsOf, elementLike, elementsOf, rewrite, type XmlElement } from '../xml.js';
import { type Entries, writeZip, type Zip } from '../zip.js';
import { cleanSettings, cleanStory, refuseRevisions } from './clean.js';
import { freezeLostReferences } from './fields.js';
import { fontsOf } from './fonts.js';
import { moveNotesIn, moveNotesOut } from './notes.js';
import { readStyles, type Styles } from './styles.js';

/** By the last word of a relationship's type, which strict and transitional files share. */
const STORIES = ['officeDocument', 'header', 'footer', 'footnotes', 'endnotes'];
const XML_PARTS = new Set([
  ...STORIES,
  ...['styles', 'numbering', 'settings', 'fontTable', 'theme', 'themeOverride', 'chart', 'chartUserShapes'],
  ...['diagramData', 'diagramLayout', 'diagramQuickStyle', 'diagramColors', 'diagramDrawing'],
]);
const CONTENT_TYPES = '[Content_Types].xml';
const MAIN_TYPE = 'application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml';

export interface Docx {
  entries: Entries;
  /** The body, then headers and footers. Each note is inside its reference until the file is saved. */
  stories: XmlElement[];
  notes: XmlElement[];
  /** The parts that hold the text of charts and SmartArt. */
  graphics: XmlElement[];
  styles: Styles;
  theme: XmlElement | undefined;
}

/** A target is a URL's path, which some programs decode to name the entry and some do not. */
function partAt(zip: Zip, folder: string, target: string): string {
  const name = posix.resolve('/', folder, target.replaceAll('\\', '/')).slice(1);
  return zip.has(name) ? name : percentDecoded(name);
}

/** Takes out whatever names a relationship that is gone, or a file by its path. */
function unlink(root: XmlElement, kept: Set<string>): void {
  rewrite(root, (element) => {
    if (/:(OLEObject|control|externalData|svgBlip|movie|objectLink|objectEmbed)$/.test(element.name)) return [];
    const isDrawing = element.name.startsWith('v:');
    element.attributes = element.attributes.filter(({ name, value }) => {
      if (name === 'r:link') return false;
      if (name.startsWith('r:') || name === 'v:relid') return kept.has(value);
      return !(isDrawing && /^(v:)?(src|href|althref)$/.test(name));
    });
    return undefined;
  });
}

/** Only a link that is clicked may use an outside address: a picture that named the same one would be fetched. */
function isOnlyClicked(users: XmlElement[] = []): boolean {
  return users.every(({ name }) => /^(w:hyperlink|a:hlinkClick)$/.test(name));
}

function usersByRelationship(root: XmlElement | undefined): Map<string, XmlElement[]> {
  const users = new Map<string, XmlElement[]>();
  for (const element of root ? descendantsOf(root) : []) {
    for (const { name, value } of element.attributes) {
      if (!name.startsWith('r:') && name !== 'v:relid') continue;
      if (!users.get(value)?.push(element)) users.set(value, [element]);
    }
  }
  return users;
}

/** The relationships of the pictures that are drawn, leaving out a form that only newer programs take. */
function picturesIn(element: XmlElement): string[] {
  if (element.name === 'mc:Choice') return [];
  const id = element.name === 'a:blip' ? attributeOf(element, 'r:embed') : undefined;
  const older = element.name === 'v:imagedata' ? attributeOf(element, 'r:id') : undefined;
  return [id ?? older ?? [], ...elementsOf(element).map(picturesIn)].flat();
}

async function gatherParts(zip: Zip, entries: Entries): Promise<{ kind: string; name: string; root: XmlElement }[]> {
  const parts: { kind: string; name: string; root: XmlElement }[] = [];

  async function take(kind: string, name: string): Promise<boolean> {
    if (!zip.has(name)) {
      if (STORIES.includes(kind)) throw unreadable('damaged');
      return false;
    }
    if (XML_PARTS.has(kind)) {
      if (entries.has(name)) return parts.some((part) => part.name === name && part.kind === kind);
      const root = await zip.xml(name);
      entries.set(name, root);
      parts.push({ kind, name, root });
      return true;
    }
    if (kind !== 'image' && kind !== 'font') return false;
    const bytes = entries.get(name) ?? (await zip.bytes(name));
    if (!Buffer.isBuffer(bytes) || (kind === 'image' && !isPlainPicture(bytes))) return false;
    entries.set(name, bytes);
    return true;
  }

  async function follow(name: string, root?: XmlElement): Promise<void> {
    const { dir, base } = posix.parse(name);
    const listName = posix.join(dir, '_rels', `${base}.rels`);
    const kept = new Set<string>();
    if (zip.has(listName)) {
      const list = await zip.xml(listName);
      const users = usersByRelationship(root);
      const pictures = new Set(root && picturesIn(root));
      const relationships = elementsOf(list);
      list.children = [];
      for (const relationship of relationships) {
        const [id = '', type = '', target = '', mode] = ['Id', 'Type', 'Target', 'TargetMode'].map((one) =>
          attributeOf(relationship, one),
        );
        const kind = posix.basename(type);
        const part = (mode ?? 'Internal') === 'Internal' && !target.includes(':') ? partAt(zip, dir, target) : null;
        const isKept =
          kind === 'hyperlink'
            ? isPublicLink(target) && isOnlyClicked(users.get(id))
            : part !== null && (await take(kind, part));
        if (!isKept && part !== null && zip.has(part) && pictures.has(id)) throw unreadable('picture_format');
        if (!isKept || kept.has(id)) continue;
        kept.add(id);
        list.children.push({ ...relationship, children: [] });
      }
      entries.set(listName, list);
    }
    if (root) unlink(root, kept);
  }

  await follow('');
  for (const { name, root } of parts) await follow(name, root);
  return parts;
}

/** A template or a file with macros becomes an ordinary document. */
async function keepContentTypes(zip: Zip, entries: Entries, main: string): Promise<void> {
  const types = await zip.xml(CONTENT_TYPES);
  const others = new Set([...entries.keys()].filter((name) => name !== main).map((name) => `/${name.toLowerCase()}`));
  const attributes = Object.entries({ PartName: `/${main}`, ContentType: MAIN_TYPE });
  types.children = [
    ...elementsOf(types).filter((type) => {
      const part = attributeOf(type, 'PartName');
      return part ? others.has(part.toLowerCase()) : !/vba/i.test(attributeOf(type, 'ContentType') ?? '');
    }),
    {
      ...elementLike(types, 'Override'),
      attributes: attributes.map(([name, value]) => ({ name, written: name, value })),
    },
  ];
  entries.set(CONTENT_TYPES, types);
}

export async function openDocx(zip: Zip): Promise<Docx> {
  const entries: Entries = new Map();
  const parts = await gatherParts(zip, entries);
  const rootsOf = (...kinds: string[]): XmlElement[] =>
    parts.filter(({ kind }) => kinds.includes(kind)).map(({ root }) => root);
  const [main] = parts;
  if (main?.kind !== 'officeDocument' || !childOf(main.root, 'w:body')) throw unreadable('damaged');
  await keepContentTypes(zip, entries, main.name);
  const styles = readStyles(rootsOf('styles')[0]);
  for (const story of rootsOf(...STORIES)) {
    refuseRevisions(story);
    cleanStory(story, styles);
  }
  freezeLostReferences(rootsOf(...STORIES));
  rootsOf('settings').forEach(cleanSettings);
  const notes = rootsOf('footnotes', 'endnotes');
  moveNotesIn(main.root, notes);
  const graphics = rootsOf('chart', 'chartUserShapes', 'diagramData');
  return {
    entries,
    stories: rootsOf('officeDocument', 'header', 'footer'),
    notes,
    graphics,
    styles,
    theme: rootsOf('theme')[0],
  };
}

export async function saveDocx(docx: Docx): Promise<CleanWordFile> {
  const fonts = fontsOf(docx.stories, docx.styles, docx.theme);
  moveNotesOut(docx.stories[0] as XmlElement, docx.notes);
  return { bytes: await writeZip(docx.entries), format: 'docx', fonts };
}
