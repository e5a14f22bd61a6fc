import { isPlainPicture } from '../outside.js';
import { hasRevisions } from '../refusal.js';
import {
  attributeOf,
  childOf,
  descendantsOf,
  elementsOf,
  rewrite,
  textOf,
  type XmlElement,
  type XmlNode,
} from '../xml.js';

const MAX_ANCESTORS = 50;

const LEFT_OUT = new RegExp(
  '^(\\w+:annotation(-end)?|office:(scripts|event-listeners|dde-source|meta)|form:connection-resource|other:model' +
    '|text:(script|section-source|dde-connection-decls|tracked-changes|alphabetical-index-auto-mark-file)' +
    '|table:(table-source|cell-range-source|dde-links)|draw:(object|object-ole|plugin|applet|floating-frame))$',
);
/** Fields that read a database, another program or the document's properties. Each becomes the text it last showed. */
const FROZEN = new RegExp(
  '^text:(database-[\\w-]+|dde-connection|execute-macro|file-name|template-name|(author|sender)-\\w+|initial-creator' +
    '|creator|title|subject|description|keywords|user-defined|printed-by|(creation|modification|print)-(date|time))$',
);
const OUTSIDE_ATTRIBUTE = /^form:(image-data|datasource|command|list-source)$/;

/** The value that a style, or its nearest ancestor, gives to a property of text. */
type Lookup = (family: string, style: string | undefined, property: string) => string | undefined;

function lookupIn(...lists: (XmlElement | undefined)[]): Lookup {
  const styles = new Map<string, XmlElement>();
  for (const style of lists.flatMap((list) => (list ? elementsOf(list) : [])))
    styles.set(`${attributeOf(style, 'style:family')} ${attributeOf(style, 'style:name') ?? ''}`, style);
  return (family, name, property) => {
    let style = styles.get(`${family} ${name}`);
    for (let step = 0; style && step < MAX_ANCESTORS; step++) {
      const value = attributeOf(childOf(style, 'style:text-properties'), property);
      if (value) return value;
      style = styles.get(`${family} ${attributeOf(style, 'style:parent-style-name')}`);
    }
    return attributeOf(childOf(styles.get(`${family} `), 'style:text-properties'), property);
  };
}

function isHiddenItself(element: XmlElement): boolean {
  const isHidden = attributeOf(element, 'text:is-hidden') === 'true';
  if (element.name === 'text:section') return isHidden || attributeOf(element, 'text:display') === 'none';
  if (element.name === 'text:hidden-text') return isHidden;
  return elementsOf(element).some(
    (field) => field.name === 'text:hidden-paragraph' && attributeOf(field, 'text:is-hidden') === 'true',
  );
}

const FAMILIES: Record<string, string | undefined> = {
  'text:p': 'paragraph',
  'text:h': 'paragraph',
  'text:span': 'text',
};

/** Answers with the fonts of the text that is left. */
function dropHidden(root: XmlElement, lookup: Lookup): Set<string> {
  const fonts = new Set<string>();

  function shown(node: XmlNode, around: { isHidden: boolean; font?: string }): XmlNode[] {
    if (typeof node === 'string') {
      if (around.isHidden) return [];
      if (around.font && node.trim()) fonts.add(around.font);
      return [node];
    }
    if (isHiddenItself(node)) return [];
    const family = FAMILIES[node.name];
    if (around.isHidden && !family && node.name !== 'text:a') return [];
    const own = (property: string): string | undefined =>
      family && lookup(family, attributeOf(node, 'text:style-name'), property);
    const display = own('text:display');
    const isHidden = display ? display === 'none' : around.isHidden;
    const inside = { isHidden, font: own('style:font-name') ?? around.font };
    node.children = node.children.flatMap((child) => shown(child, inside));
    return isHidden && node.children.length === 0 ? [] : [node];
  }

  shown(root, { isHidden: false });
  return fonts;
}

function isInlineOddity(element: XmlElement): boolean {
  return element.name === 'office:binary-data' && !isPlainPicture(Buffer.from(textOf(element).slice(0, 200), 'base64'));
}

/** Cleans both parts in place, and answers with the families that their text is set in. */
export function cleanText(content: XmlElement, styles: XmlElement | undefined): string[] {
  const families = new Set<string>();
  for (const root of styles ? [content, styles] : [content]) {
    const all = descendantsOf(root);
    if (all.some(({ name }) => name === 'text:changed-region')) throw hasRevisions();
    rewrite(root, (element) => {
      if (LEFT_OUT.test(element.name) || isInlineOddity(element)) return [];
      element.attributes = element.attributes.filter(({ name }) => !OUTSIDE_ATTRIBUTE.test(name));
      return FROZEN.test(element.name) ? element.children : undefined;
    });
    const faces = new Map(
      all
        .filter(({ name }) => name === 'style:font-face')
        .map((face) => [attributeOf(face, 'style:name'), attributeOf(face, 'svg:font-family')]),
    );
    const lookup = lookupIn(childOf(styles, 'office:styles'), childOf(root, 'office:automatic-styles'));
    for (const font of dropHidden(root, lookup)) families.add((faces.get(font) ?? font).replace(/,.*|['"]/g, ''));
  }
  return [...families];
}
