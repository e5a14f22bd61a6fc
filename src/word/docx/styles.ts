import { attributeOf, childOf, elementsOf, type XmlElement } from '../xml.js';

const MAX_ANCESTORS = 50;

export interface Surroundings {
  paragraph?: XmlElement;
  table?: XmlElement;
}

export interface Styles {
  /**
   * The properties that reach a run, or a paragraph's mark, through styles: those of its character, paragraph and table
   * styles and the document's defaults, each as a list from the style itself to its furthest ancestor.
   */
  inheritedBy(properties: XmlElement | undefined, around: Surroundings): XmlElement[][];
}

export const isOn = (flag: XmlElement): boolean => !['0', 'false', 'off'].includes(attributeOf(flag, 'w:val') ?? '');

export function readStyles(root: XmlElement | undefined): Styles {
  const all = root ? elementsOf(root).filter(({ name }) => name === 'w:style') : [];
  const byId = new Map(all.map((style) => [attributeOf(style, 'w:styleId'), style]));
  const defaults = childOf(root, 'w:docDefaults', 'w:rPrDefault', 'w:rPr');
  const lines = new Map<string, XmlElement[]>();
  const namedBy = (choice: XmlElement | undefined): XmlElement | undefined =>
    choice && byId.get(attributeOf(choice, 'w:val'));
  const isDefault = (style: XmlElement): boolean => ['1', 'true', 'on'].includes(attributeOf(style, 'w:default') ?? '');

  function lineOf(type: string, choice: XmlElement | undefined): XmlElement[] {
    const key = `${type} ${attributeOf(choice, 'w:val')}`;
    const known = lines.get(key);
    if (known) return known;
    const line: XmlElement[] = [];
    let style = namedBy(choice) ?? all.find((one) => attributeOf(one, 'w:type') === type && isDefault(one));
    for (let step = 0; style && step < MAX_ANCESTORS; step++) {
      const properties = childOf(style, 'w:rPr');
      if (properties) line.push(properties);
      style = namedBy(childOf(style, 'w:basedOn'));
    }
    lines.set(key, line);
    return line;
  }

  return {
    inheritedBy: (properties, { paragraph, table }) => [
      lineOf('character', childOf(properties, 'w:rStyle')),
      lineOf('paragraph', childOf(paragraph, 'w:pPr', 'w:pStyle')),
      table ? lineOf('table', childOf(table, 'w:tblPr', 'w:tblStyle')) : [],
      defaults ? [defaults] : [],
    ],
  };
}

export function surroundingsIn(element: XmlElement, around: Surroundings): Surroundings {
  if (element.name === 'w:p') return { ...around, paragraph: element };
  return element.name === 'w:tbl' ? { table: element } : around;
}
